"""Reads table.bin: what perfect play still expects from any card, at the start of a turn.

tools/solve_yahtzee.py writes the file, and docs/yahtzee-computer.md describes it.
"""

from __future__ import annotations

import struct
import zlib
from binascii import crc32

from micropython import const

from firmware.games.yahtzee.rules import BONUS, BONUS_AT, DICE, UPPER_BOXES, YAHTZEE

PATH = __file__.rsplit(".", 1)[0] + ".bin"
HEADER = b"Z88 Yahtzee v3\r\n"

# Worth is counted in 51,000ths of a point, which makes all of the file's units whole.
POINT = 51_000
BASE_UNIT = POINT // 250
CELL_UNIT = BONUS * POINT // 255
CORRECTION_UNIT = POINT // 5

ROWS = const(16)  # sets of open boxes to a page
LOWER_SETS = const(128)
CORRECTIONS = const(512)  # the first of their pages
ORDER = const(608)  # the last page: the place of each set of lower boxes among the rows
_LONGEST_PAGE = const(300)
_REMEDY = ". Install Pocket Parlour again."
_DAMAGED = "table.bin is damaged" + _REMEDY


def in_play(open_boxes: int) -> range:
    """The upper totals at which the bonus is neither won nor out of reach."""
    to_make = 0
    for box in range(UPPER_BOXES):
        if open_boxes >> box & 1:
            to_make += DICE * (box + 1)
    most_made = DICE * 21 - to_make
    return range(max(BONUS_AT - to_make, 0), min(most_made + 1, BONUS_AT))


def correction_at(open_boxes: int, fifty: bool) -> int:
    """Its place among the 12,288: the Yahtzee box holds 0, holds 50, or is open."""
    state = 2 if open_boxes >> YAHTZEE & 1 else fifty
    return state << 12 | open_boxes >> YAHTZEE + 1 << YAHTZEE | open_boxes % (1 << YAHTZEE)


class Table:
    """The open file, for a `with`. Whatever is missing or damaged raises ValueError."""

    def __enter__(self) -> Table:
        try:
            self._file = open(PATH, "rb")
        except OSError:
            raise ValueError("table.bin is missing" + _REMEDY)
        size = struct.pack("<I", self._file.seek(0, 2))
        if (
            self._read(0, len(HEADER)) != HEADER
            or self._read(len(HEADER) + 4 * ORDER + 4, 4) != size
        ):
            self._file.close()
            raise ValueError(_DAMAGED)
        self._order = b""
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def _read(self, start: int, size: int) -> bytes:
        try:
            self._file.seek(start)
            return self._file.read(size)
        except OSError:  # a broken cluster chain: the checks refuse it like any other damage
            return b""

    def _page(self, number: int) -> bytes:
        start, end = struct.unpack_from("<II", self._read(len(HEADER) + 4 * number, 8) + bytes(8))
        page = self._read(start, end - start) if 0 < end - start <= _LONGEST_PAGE else b""
        # Seeded with its number, the checksum also refuses a sound page in the wrong place.
        if page[-4:] != struct.pack("<I", crc32(page[:-4], number)):
            raise ValueError(_DAMAGED)
        return page[:-4]

    def to_come(self, open_boxes: int, uppers: list[int]) -> list[int]:
        """The further worth by the Z88's rules, at each of these upper totals."""
        self._order = self._order or self._page(ORDER)
        lower, upper_set = divmod(open_boxes, 1 << UPPER_BOXES)
        number, row = divmod(upper_set * LOWER_SETS + self._order[lower], ROWS)
        page, totals = self._page(number), in_play(open_boxes)
        low, high = totals.start, min(totals.stop, max(uppers) + 1)
        cells, cell = [], 0
        if low < high and min(uppers) < high:
            steps = zlib.decompress(page[2 * ROWS :], -15)
            for at in range(0, (high - low) * ROWS, ROWS):
                cell += sum(steps[at : at + row + 1])
                cells.append(cell & 255)
        base = struct.unpack_from("<H", page, 2 * row)[0] * BASE_UNIT
        return [base + (cells[n - low] * CELL_UNIT if low <= n < high else 0) for n in uppers]

    def correction(self, open_boxes: int, fifty: bool) -> int:
        """What the modern rules add to that, whatever the upper total."""
        number, at = divmod(correction_at(open_boxes, fifty), LOWER_SETS)
        return self._page(CORRECTIONS + number)[at] * CORRECTION_UNIT
