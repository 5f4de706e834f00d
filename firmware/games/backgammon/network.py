"""The networks, which rate a position for the side that has just played.

A sieve, or in a race the racer, is small enough to rate every play; the judge is for the
few that pass. Weights are read from the drive as they are needed, so they take no heap.
"""

from __future__ import annotations

from binascii import crc32

from micropython import const

from firmware.games.backgammon import vectors
from firmware.games.backgammon.features import FEATURES, features
from firmware.games.backgammon.rules import BAR, HOME, borne_off, flipped

if False:  # for the type checker
    from collections.abc import Generator, Iterator
    from io import BufferedReader

    from firmware.games.backgammon.vectors import Vector

    # Of a win; of a gammon in those wins, and a backgammon in those gammons; the same for losses.
    Chances = list[int]

FOLDER = __file__[: __file__.rfind("network.")]
RACER_UNITS = const(32)
SIEVE_UNITS = const(48)
JUDGE_UNITS = (192, 72, 48, 5)
ONE = const(256)  # log-odds of 1.0, in a sieve's ratings
PIP = const(64)  # in the racer's
TWICE = const(8192)  # what doubles the odds, in the judge's outputs
SURE = const(30000)  # the greatest chance: a product of two is still a small integer on a board

_DEPTH = const(4)  # the fourth checker on a point and all after it share a row of weights
ROWS = const(208)  # for each point and bar, each side and each depth
BIAS_ROW = const(0)  # free, since the mover has no checkers at index 0

_SIEVE_AT = const((ROWS // 2 + 1) * RACER_UNITS)
_SIEVE_SIZE = const((ROWS + 1) * SIEVE_UNITS)
_JUDGE_AT = const(_SIEVE_AT + 2 * _SIEVE_SIZE)
_BLOCK_SIZE = const(1024)
_BLOCK = memoryview(bytearray(_BLOCK_SIZE))  # shared, so nothing in it outlasts a slice
_REMEDY = ". Install Pocket Parlour again."
_SOUND = 0x2144DF1C  # the CRC of any bytes that end with their own CRC


def row_of(point: int, count: int, sides: int = 2) -> int:
    """The row of weights for the checker that brings a point to this count."""
    if count > 0:
        return point * sides * _DEPTH + min(count, _DEPTH) - 1
    return point * sides * _DEPTH + _DEPTH + min(-count, _DEPTH) - 1


def opened(name: str = "weights.bin") -> BufferedReader:
    try:
        return open(FOLDER + name, "rb")
    except OSError:
        raise ValueError(name + " is missing" + _REMEDY)


def check(file: BufferedReader, name: str = "weights.bin") -> Iterator[None]:
    crc = 0
    while size := file.readinto(_BLOCK):
        crc = crc32(_BLOCK[:size], crc)
        if file.tell() % (16 * _BLOCK_SIZE) == 0:
            yield
    if crc != _SOUND:
        raise ValueError(name + " is damaged" + _REMEDY)


class _FirstLayer:
    """The sum of one row of weights for each checker. A play changes only a few of them."""

    def __init__(self, file: BufferedReader, start: int, units: int, sides: int = 2) -> None:
        self._file, self._start, self._sides = file, start, sides
        self._seen = [0] * (BAR + 1)
        self.sums = vectors.zeros(units, True)
        vectors.add_row(self.sums, self._row(BIAS_ROW), 1)

    def _row(self, row: int) -> bytes:
        units = len(self.sums)
        self._file.seek(self._start + row * units)
        return self._file.read(units)

    def follow(self, position: list[int]) -> None:
        seen = self._seen
        for point in range(BAR + 1):
            while seen[point] != position[point]:
                before = seen[point]
                seen[point] = after = before + 1 if position[point] > before else before - 1
                sign = abs(after) - abs(before)
                row = row_of(point, after if sign > 0 else before, self._sides)
                vectors.add_row(self.sums, self._row(row), sign)


class Sieve(_FirstLayer):
    """Rates roughly, for wins or else for points. As the racer it sees the mover's checkers
    alone, and rates by the pips left to play and those likely to be wasted."""

    def __init__(self, file: BufferedReader, racing: bool, gammons: bool = False) -> None:
        if racing:
            super().__init__(file, 0, RACER_UNITS, 1)
        else:
            super().__init__(file, _SIEVE_AT + gammons * _SIEVE_SIZE, SIEVE_UNITS)
        self._weights = self._row(ROWS // 2 * self._sides)

    def rate(self, position: list[int]) -> int:
        pips = 0
        if self._sides == 1:
            position = [max(count, 0) for count in position]
            pips = sum([point * position[point] for point in range(BAR)])
        self.follow(position)
        return vectors.dot(vectors.squares(self.sums), self._weights) - PIP * pips


class Judge:
    """Gives the chances. One first layer serves for both sides' views of the board."""

    def __init__(self, file: BufferedReader) -> None:
        self._file = file
        self._views = [_FirstLayer(file, _JUDGE_AT, JUDGE_UNITS[0]) for _ in range(2)]
        self._seen = [0] * (2 * FEATURES)  # the features in the totals: only changes are added
        self._totals = [vectors.zeros(JUDGE_UNITS[0]) for _ in range(2)]

    def rate(self, position: list[int]) -> Generator[None, None, Chances]:
        other = flipped(position)
        can_win, can_lose = not borne_off(other), not borne_off(position)  # a gammon
        if max(position) <= 0:
            return [SURE, can_win * SURE, any(position[: HOME + 1]) * SURE, 0, 0]
        counted: list[int] = []
        for view, board in zip(self._views, (position, other)):
            yield
            view.follow(board)
            yield
            counted += features(board)
        changes = [after - before for after, before in zip(counted, self._seen)]
        self._seen = counted

        first, second, third, last = JUDGE_UNITS
        start = _JUDGE_AT + (ROWS + 2 * FEATURES) * first
        sums = vectors.zeros(second)
        for view, totals in zip(self._views, self._totals):
            yield from self._add(totals, _JUDGE_AT + ROWS * first, changes)
            yield from self._add(sums, start, vectors.squares(view.sums, totals))
            changes = changes[FEATURES:] + changes[:FEATURES]
            start += first * second
        for units in (third, last):
            values, sums = vectors.as_values(sums), vectors.zeros(units)
            yield from self._add(sums, start, values)
            start += len(values) * units
        chances = [chance_of(int(total)) for total in sums]
        chances[1] *= can_win
        chances[3] *= can_lose
        return chances

    def _add(self, sums: Vector, start: int, values: Vector) -> Iterator[None]:
        """Add a row of weights for each value. Most values are 0, and their rows are not read."""
        file, units = self._file, len(sums)
        size, used = 0, []
        yield
        for value in values:
            if value:
                file.seek(start)
                size += file.readinto(_BLOCK[size : size + units])
                used.append(value)
                if size + units > _BLOCK_SIZE:
                    vectors.add_rows(sums, _BLOCK[:size], used)
                    size, used = 0, []
                    yield
            start += units
        if used:
            vectors.add_rows(sums, _BLOCK[:size], used)


def chance_of(log_odds: int) -> int:
    """Never quite sure. In integers, since a board's floats differ from a PC's."""
    halvings, part = divmod(min(abs(log_odds), 14 * TWICE), TWICE)
    # A parabola stands in for the part of a halving.
    odds = 32768 - part * (22007 - 5623 * part // TWICE) // TWICE >> halvings
    chance = SURE * 32768 // (32768 + odds)
    return chance if log_odds >= 0 else SURE - chance
