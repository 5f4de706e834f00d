"""Reads table.bin: what perfect play still expects from any card, at the start of a turn.

tools/solve_yahtzee.py writes the file, and docs/yahtzee-computer.md describes it.
"""

from __future__ import annotations

import struct
from binascii import crc32

from micropython import const

from .rules import BONUS, BONUS_AT, DICE, UPPER_BOXES, YAHTZEE

PATH = __file__.rsplit(".", 1)[0] + ".bin"
HEADER = b"Z88 Yahtzee v4\r\n"

# Worth is counted in 51,000ths of a point, which makes all of the file's units whole.
POINT = 51_000
BASE_UNIT = POINT // 250
CELL_UNIT = BONUS * POINT // 255
CORRECTION_UNIT = POINT // 5

PAGE_ROWS = const(16)  # sets of open boxes
CORRECTIONS = const(512)  # the first of their pages
PAGE_CORRECTIONS = const(256)
_PAGES = const(560)
_LONGEST_PAGE = const(400)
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
        size, whole = struct.pack("<I", self._file.seek(0, 2)), len(HEADER) + 4 * _PAGES
        if self._read(0, len(HEADER)) != HEADER or self._read(whole, 4) != size:
            self._file.close()
            raise ValueError(_DAMAGED)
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

    def _row(self, open_boxes: int) -> bytes:
        page, at = self._page(open_boxes // PAGE_ROWS), 0
        for _ in range(open_boxes % PAGE_ROWS):
            at += 1 + page[at]
        return page[at + 1 : at + 1 + page[at]]

    def _rises(self, open_boxes: int, row: bytes, count: int) -> list[int]:
        """Of the row's first cells, each over the one before."""
        model = row[2] << UPPER_BOXES | open_boxes % (1 << UPPER_BOXES)
        if model == open_boxes:
            return list(row[3 : 3 + count])
        rises, at, ones, sign = self._rises(model, self._row(model), count), 0, 0, 1
        for byte in row[3:]:
            for bit in (1, 2, 4, 8, 16, 32, 64, 128):
                if byte & bit:
                    ones += 1
                    continue
                if ones:  # an odd run turns the sign round, as most differences do
                    sign = -sign if ones & 1 else sign
                    rises[at] += sign * ((ones + 1) // 2)
                    ones = 0
                at += 1
                if at == count:
                    return rises
        return rises

    def to_come(self, open_boxes: int, uppers: list[int]) -> list[int]:
        """The further worth by the Z88's rules, at each of these upper totals."""
        row, totals = self._row(open_boxes), in_play(open_boxes)
        base = (row[0] | row[1] << 8) * BASE_UNIT
        counts = [
            upper - totals.start + 1 if totals.start <= upper < totals.stop else 0
            for upper in uppers
        ]
        rises = self._rises(open_boxes, row, max(counts)) if max(counts) else []
        return [base + sum(rises[:count]) * CELL_UNIT for count in counts]

    def correction(self, open_boxes: int, fifty: bool) -> int:
        """What the modern rules add to that, whatever the upper total."""
        number, at = divmod(correction_at(open_boxes, fifty), PAGE_CORRECTIONS)
        return self._page(CORRECTIONS + number)[at] * CORRECTION_UNIT
