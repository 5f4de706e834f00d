"""Work out backgammon's match equity table, and write equities.bin.

    python -m tools.make_equities

A score is worth the mean of what the opening rolls lead to, as our own judge and cube model
rate them. That needs only the scores nearer the end, so those come first. Run it after training.
"""

from __future__ import annotations

import struct
from binascii import crc32
from itertools import combinations, product
from pathlib import Path
from statistics import mean

from firmware.games.backgammon.computer import choice, network
from firmware.games.backgammon.computer.judge import Judge
from firmware.games.backgammon.computer.network import SURE
from firmware.games.backgammon.computer.score import LONGEST, Score
from firmware.games.backgammon.computer.stakes import CENTRED, Stakes
from firmware.games.backgammon.legal_plays import played
from firmware.games.backgammon.rules import opening
from host_sim.advice.thinking import finish

_SIDE = LONGEST + 1


def sealed(body: bytes) -> bytes:
    """With the CRC that the firmware checks."""
    return body + crc32(body).to_bytes(4, "little")


def equities_file() -> bytes:
    openings = []
    with network.opened() as file:
        for roll in combinations(range(1, 7), 2):
            play = finish(choice.choose(opening(), roll, None, choice.TOP_LEVEL, b""))
            after = played(opening(), play)
            openings.append((after, finish(Judge(file).rate(after))))

    table = [SURE // 2] * _SIDE**2

    def packed() -> bytes:
        return struct.pack(f"<{len(table)}H", *table)

    def worth_of_starting(row: int, column: int) -> float:
        stakes = Stakes(row or 1, column or 1, 1, CENTRED, crawford=1 in (row, column))
        score = Score(stakes, packed())
        return mean(score.after_play(after, chances) for after, chances in openings)

    for row, column in product(range(_SIDE), repeat=2):
        if row < column:
            worth = round(
                mean((worth_of_starting(row, column), SURE - worth_of_starting(column, row)))
            )
            table[row * _SIDE + column], table[column * _SIDE + row] = worth, SURE - worth
    return sealed(packed())


if __name__ == "__main__":
    Path(network.FOLDER, "equities.bin").write_bytes(equities_file())
