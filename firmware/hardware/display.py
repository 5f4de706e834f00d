"""The panel: one bitmap, sent when asked. A page is eight rows, with a byte for each column."""

from __future__ import annotations

from displayio import Bitmap, release_displays
from micropython import const

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

_PAGES = const(8)
_COLUMNS = const(128)
_PAIRS = const(_COLUMNS // 2)
_END_PAIRS = const(5)
_ROOM = const(4)  # before a page, for a bus's own header; bit_transpose needs whole words
_SH1106_MARGIN = const(2)  # its memory is wider than the glass
_CONTRAST = const(0x81)
_OFF = const(0xAE)
_ON = const(0xAF)


class Display:
    """Screens draw on `bitmap`, and `refresh` sends what has changed."""

    def __init__(self, bus: Any, port: Any, address: int, reset: Any) -> None:
        """`port` is I2C if there is an `address`, else SPI."""
        self.bitmap = Bitmap(128, 64, 2)
        self._bus = bus
        self._port = port
        self._address = address
        self._reset = reset  # kept, or the collector might let the line go
        self._first = True

    def send_by_pages(self, pages: Any) -> None:
        self._send, self.by_pages = pages.send, True

    def send_by_displayio(self, panel: Any) -> None:
        self._send, self.by_pages = panel.refresh, False

    def refresh(self) -> None:
        try:
            self._send()
        except OSError:
            self.check()
        if self._first:  # until now, the panel's memory held noise
            self._first = False
            self.power(True)

    def write(self, commands: bytes, buffer: bytearray, start: int, end: int) -> None:
        """Commands, then the pixels in part of a buffer."""
        port = self._port
        if not self._address:
            self.command(commands[:-1])
            self._bus.send(commands[-1], memoryview(buffer)[start:end])
            return
        buffer[start - 1] = 0x40  # pixels follow; a zero means commands
        port.try_lock()
        try:
            port.writeto(self._address, b"\0" + commands)
            port.writeto(self._address, buffer, start=start - 1, end=end)
        finally:
            port.unlock()

    def command(self, commands: bytes) -> None:
        """These controllers take a command's arguments as more commands."""
        for byte in commands:
            self._bus.send(byte, b"")

    def set_contrast(self, percent: int) -> None:
        self.command(bytes((_CONTRAST, 255 * percent // 100)))

    def power(self, on: bool) -> None:
        self._bus.send(_ON if on else _OFF, b"")

    def release(self) -> None:
        """The panel keeps its picture. CircuitPython 9 would keep the port's pins, too."""
        release_displays()
        self._port.deinit()

    def check(self) -> None:
        """displayio hides write errors, so only a probe notices a display that has gone."""
        if self._address and not answers(self._port, self._address):
            from firmware.hardware.display_errors import gone

            raise gone(lambda: answers(self._port, self._address))


class Pages:
    """Sends the changed columns of the changed pages, three times sooner than displayio does."""

    def __init__(
        self, bitmap: Bitmap, sh1106: bool, write: Callable[[bytes, bytearray, int, int], None]
    ) -> None:
        """`write(commands, buffer, start, end)` may overwrite the byte before `start`."""
        from bitops import bit_transpose  # not every chip has it

        self._transpose = bit_transpose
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
            self._transpose(rows, fresh, 8)
            first, last = 0, _PAIRS - 1
            if known:
                if fresh == shown:
                    continue
                while fresh[first] == shown[first]:
                    first += 1
                while fresh[last] == shown[last]:
                    last -= 1
                # A cursor that jumps changes both ends of a long span, and nothing between.
                start, end = first + _END_PAIRS, last + 1 - _END_PAIRS
                if end - start > _END_PAIRS and fresh[start:end] == shown[start:end]:
                    shown[:] = fresh
                    self._send_columns(page, 2 * first, 2 * start)
                    first = end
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


def answers(i2c: Any, address: int) -> bool:
    i2c.try_lock()
    try:
        i2c.writeto(address, b"\x80\xe3")  # the controllers' no-operation command
    except OSError:
        return False
    finally:
        i2c.unlock()
    return True
