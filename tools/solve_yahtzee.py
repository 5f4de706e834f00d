"""Solve solitaire Z88 Yahtzee exactly, and write the two tables that the firmware reads.

    python -m tools.solve_yahtzee

It works in floats with whole-throw probabilities, sharing no arithmetic with the firmware.
"""

from __future__ import annotations

import struct
from binascii import crc32
from itertools import accumulate, combinations, combinations_with_replacement, product, zip_longest
from pathlib import Path

import numpy as np

from firmware.games.yahtzee import table
from firmware.games.yahtzee.rules import BONUS, BONUS_AT, BOXES, DICE, THROWS, UPPER_BOXES, scores

_FACES = range(1, 7)
_THROWS = list(combinations_with_replacement(_FACES, DICE))
_HOLDS = [hold for size in range(DICE) for hold in combinations_with_replacement(_FACES, size)]


def _odds() -> np.ndarray:
    """[hold, throw]: the chance of ending with that throw."""
    column = {throw: index for index, throw in enumerate(_THROWS)}
    odds = np.zeros((len(_HOLDS), len(_THROWS)))
    for row, hold in enumerate(_HOLDS):
        for thrown in product(_FACES, repeat=DICE - len(hold)):
            odds[row, column[tuple(sorted(hold + thrown))]] += 6.0 ** -len(thrown)
    return odds


def _choices() -> np.ndarray:
    """[way, throw]: the hold made by each of the 31 ways to keep some dice."""
    row = {hold: index for index, hold in enumerate(_HOLDS)}
    return np.array(
        [
            [row[hold] for size in range(DICE) for hold in combinations(throw, size)]
            for throw in _THROWS
        ]
    ).T


def solve(boxes: int = (1 << BOXES) - 1) -> np.ndarray:
    """[open boxes, upper total up to 63]: expected further points, for all within `boxes`."""
    odds, choices = _odds(), _choices()
    points = np.array([scores(list(throw)) for throw in _THROWS]).T[:, :, None]
    uppers = np.arange(BONUS_AT + 1)
    upper_after = np.minimum(uppers + points[:UPPER_BOXES], BONUS_AT)
    gains = points[:UPPER_BOXES] + BONUS * ((uppers < BONUS_AT) & (upper_after == BONUS_AT))

    to_come = np.zeros((1 << BOXES, len(uppers)))
    for open_boxes in range(1, boxes + 1):
        if open_boxes & ~boxes:
            continue
        stick = np.zeros((len(_THROWS), len(uppers)))
        for box in range(BOXES):
            if open_boxes >> box & 1:
                rest = to_come[open_boxes ^ 1 << box]
                if box < UPPER_BOXES:
                    np.maximum(stick, gains[box] + rest[upper_after[box]], out=stick)
                else:
                    np.maximum(stick, points[box] + rest, out=stick)
        worth = stick
        for _ in range(THROWS - 1):
            worth = np.maximum(stick, (odds @ worth)[choices].max(axis=0))
        to_come[open_boxes] = odds[0] @ worth
    return to_come


def _row(to_come: np.ndarray, open_boxes: int) -> bytes:
    worth = to_come[open_boxes] * table.POINT
    base = round(worth[BONUS_AT] / table.BASE_UNIT)
    cells = (worth[table.in_play(open_boxes)] - base * table.BASE_UNIT) / table.CELL_UNIT
    halves: list[int] = []
    for step in np.diff(cells.round().astype(int), prepend=0).tolist():
        assert step >= 0, "a higher upper total never makes the bonus less likely"
        halves += [table.CARRY] * (step // table.CARRY) + [step % table.CARRY]
    pairs = zip_longest(halves[::2], halves[1::2], fillvalue=0)
    row = struct.pack("<H", base) + bytes(high << 4 | low for high, low in pairs)
    return bytes([len(row)]) + row


def encode(to_come: np.ndarray) -> bytes:
    pages = []
    for number in range(table.PAGES):
        first = number * table.PAGE_ROWS
        page = b"".join(_row(to_come, boxes) for boxes in range(first, first + table.PAGE_ROWS))
        pages.append(page + struct.pack("<I", crc32(page, number)))
    starts = accumulate(map(len, pages), initial=len(table.HEADER) + 4 * (table.PAGES + 1))
    return table.HEADER + struct.pack(f"<{table.PAGES + 1}I", *starts) + b"".join(pages)


def encode_hands() -> bytes:
    """For hands.py: how far each die moves each hold's number on, then each box's points."""
    numbers = {hand: number for number, hand in enumerate(_HOLDS + _THROWS)}
    steps = [
        numbers[tuple(sorted((*hold, face)))] - numbers[hold] for hold in _HOLDS for face in _FACES
    ]
    return bytes(steps + [scores(list(throw))[box] for box in range(BOXES) for throw in _THROWS])


def main() -> None:
    Path(table.PATH).with_name("hands.bin").write_bytes(encode_hands())
    to_come = solve()
    size = Path(table.PATH).write_bytes(encode(to_come))
    print(f"Perfect play averages {to_come[-1, 0]:.4f}. Wrote {size:,} bytes to {table.PATH}")


if __name__ == "__main__":
    main()
