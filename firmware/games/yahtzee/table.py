"""Reads table.bin: what perfect play still expects from any card, at the start of a turn.

tools/solve_yahtzee.py writes the file, and docs/yahtzee-computer.md describes it.
"""

from __future__ import annotations

import struct
from binascii import crc32

from firmware.games.yahtzee.rules import BONUS, BONUS_AT, DICE, UPPER_BOXES

if False:  # for the type checker
    from typing import BinaryIO

PATH = __file__.rsplit(".", 1)[0] + ".bin"
HEADER = b"Z88 Yahtzee v1\r\n"

# Worth is counted in 51,000ths of a point, which makes both of the file's units whole.
POINT = 51_000
BASE_UNIT = POINT // 250
CELL_UNIT = BONUS * POINT // 255

UPPER_SETS, LOWER_SETS = 64, 128
PAGE_ROWS = 8  # rows under one checksum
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


def _page_size(cells: int) -> int:
    return PAGE_ROWS * (2 + cells) + 4


_starts = [len(HEADER)]  # of each set of upper boxes, then the end of the file
for _boxes in range(UPPER_SETS):
    _starts.append(_starts[-1] + LOWER_SETS // PAGE_ROWS * _page_size(len(in_play(_boxes))))


def opened() -> BinaryIO:
    """The file, if it is ours and whole. Each page is checked later, as it is read."""
    try:
        file = open(PATH, "rb")  # noqa: SIM115 (the caller closes it)
    except OSError:
        raise ValueError("table.bin is missing" + _REMEDY)
    if _read(file, 0, len(HEADER)) != HEADER or file.seek(0, 2) != _starts[-1]:
        file.close()
        raise ValueError(_DAMAGED)
    return file


def _read(file: BinaryIO, start: int, size: int) -> bytes:
    try:
        file.seek(start)
        return file.read(size)
    except OSError:  # a broken cluster chain: the checks refuse it like any other damage
        return b""


def to_come(file: BinaryIO, open_boxes: int, uppers: list[int]) -> list[int]:
    """The expected further worth with these boxes open, at each of these upper totals."""
    totals = in_play(open_boxes)
    size = _page_size(len(totals))
    page_number, row = divmod(open_boxes >> UPPER_BOXES, PAGE_ROWS)
    start = _starts[open_boxes % UPPER_SETS] + page_number * size
    page = _read(file, start, size)
    # Seeded with its place, the checksum also refuses a sound page in the wrong place.
    if page[-4:] != struct.pack("<I", crc32(page[:-4], start)):
        raise ValueError(_DAMAGED)
    at = row * (2 + len(totals))
    base = (page[at] | page[at + 1] << 8) * BASE_UNIT
    low, high = totals.start, totals.stop
    return [
        base + page[at + 2 + upper - low] * CELL_UNIT if low <= upper < high else base
        for upper in uppers
    ]
