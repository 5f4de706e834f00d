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
HEADER = b"Z88 Yahtzee v2\r\n"

# Worth is counted in 51,000ths of a point, which makes both of the file's units whole.
POINT = 51_000
BASE_UNIT = POINT // 250
CELL_UNIT = BONUS * POINT // 255

PAGES, PAGE_ROWS = 1024, 8  # a row for each set of open boxes, and a checksum for each page
CARRY = 15  # a half-byte that adds this much, and goes on into the next
_LONGEST_PAGE = 256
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


def opened() -> BinaryIO:
    """The file, if it is ours and whole. Each page is checked later, as it is read."""
    try:
        file = open(PATH, "rb")  # noqa: SIM115 (the caller closes it)
    except OSError:
        raise ValueError("table.bin is missing" + _REMEDY)
    size = struct.pack("<I", file.seek(0, 2))
    if _read(file, 0, len(HEADER)) != HEADER or _read(file, len(HEADER) + 4 * PAGES, 4) != size:
        file.close()
        raise ValueError(_DAMAGED)
    return file


def _read(file: BinaryIO, start: int, size: int) -> bytes:
    try:
        file.seek(start)
        return file.read(size)
    except OSError:  # a broken cluster chain: the checks refuse it like any other damage
        return b""


def _row(file: BinaryIO, open_boxes: int) -> bytes:
    number, row = divmod(open_boxes, PAGE_ROWS)
    start, end = struct.unpack_from("<II", _read(file, len(HEADER) + 4 * number, 8) + bytes(8))
    page = _read(file, start, end - start) if 0 < end - start <= _LONGEST_PAGE else b""
    # Seeded with its number, the checksum also refuses a sound page in the wrong place.
    if page[-4:] != struct.pack("<I", crc32(page[:-4], number)):
        raise ValueError(_DAMAGED)
    at = 0
    for _ in range(row):
        at += 1 + page[at]
    return page[at + 1 : at + 1 + page[at]]


def to_come(file: BinaryIO, open_boxes: int, uppers: list[int]) -> list[int]:
    """The expected further worth with these boxes open, at each of these upper totals."""
    row, totals = _row(file, open_boxes), in_play(open_boxes)
    low, high = totals.start, min(totals.stop, max(uppers) + 1)
    cells: list[int] = []
    cell = 0
    for byte in row[2:]:
        if len(cells) >= high - low:
            break
        for step in (byte >> 4, byte & 15):
            cell += step
            if step != CARRY:
                cells.append(cell)
    base = (row[0] | row[1] << 8) * BASE_UNIT
    return [
        base + (cells[upper - low] * CELL_UNIT if low <= upper < high else 0) for upper in uppers
    ]
