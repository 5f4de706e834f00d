"""Sends the changed columns of the changed pages, three times sooner than displayio does.

A page is eight rows of pixels, with a byte for each column.
"""

from __future__ import annotations

from bitops import bit_transpose
from micropython import const

if False:  # for the type checker
    from collections.abc import Callable

    from displayio import Bitmap

_PAGES = const(8)
_COLUMNS = const(128)
_PAIRS = const(_COLUMNS // 2)
_ROOM = const(4)  # before a page, for a bus's own header; bit_transpose needs whole words
_SH1106_MARGIN = const(2)  # its memory is wider than the glass


class Pages:
    """Keeps a copy of what the panel has, and sends the difference."""

    def __init__(
        self, bitmap: Bitmap, sh1106: bool, write: Callable[[bytes, bytearray, int, int], None]
    ) -> None:
        """`write(commands, buffer, start, end)` may overwrite the byte before `start`."""
        self._sh1106 = sh1106
        self._write = write
        self._buffer = bytearray(_ROOM + _COLUMNS)
        # Views are made once, and of pairs of columns, as each step costs 10 µs.
        self._page = memoryview(self._buffer)[_ROOM:].cast("H")
        rows, shown = memoryview(bitmap), memoryview(bytearray(_PAGES * _COLUMNS))
        self._views = [
            (page, rows[at : at + _COLUMNS], shown[at : at + _COLUMNS].cast("H"))
            for page, at in enumerate(range(0, _PAGES * _COLUMNS, _COLUMNS))
        ]
        self._known = False  # what the panel has

    def send(self) -> None:
        known, self._known = self._known, False  # until all has gone
        fresh = self._page
        for page, rows, shown in self._views:
            bit_transpose(rows, fresh, 8)
            first, last = 0, _PAIRS - 1
            if known:
                if fresh == shown:
                    continue
                while fresh[first] == shown[first]:
                    first += 1
                while fresh[last] == shown[last]:
                    last -= 1
            shown[:] = fresh
            self._send_columns(page, 2 * first, 2 * last + 2)
        self._known = True

    def _send_columns(self, page: int, start: int, end: int) -> None:
        if self._sh1106:
            column = start + _SH1106_MARGIN
            commands = bytes((0xB0 | page, 0x10 | column >> 4, column & 15))
        else:
            commands = bytes((0x21, start, end - 1, 0x22, page, page))
        self._write(commands, self._buffer, _ROOM + start, _ROOM + end)
