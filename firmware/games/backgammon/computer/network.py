"""The networks, which rate a position for the side that has just played.

Weights are read from the drive as they are needed, so they take no heap. ulab works in floats,
but the trainer keeps every sum small enough to be exact.
"""

from __future__ import annotations

from binascii import crc32

from micropython import const

from firmware.games.backgammon.computer.features import FEATURES, features
from firmware.games.backgammon.rules import BAR, HOME, borne_off, flipped

try:
    from ulab import numpy
except ImportError:
    from firmware.games.backgammon.computer import plain_numpy as numpy

if False:  # for the type checker
    from collections.abc import Generator, Iterator
    from io import BufferedReader
    from typing import Any

    Vector = Any
    # Of a win; of a gammon in those wins, and a backgammon in those gammons; the same for losses.
    Chances = list[int]

FOLDER = __file__[: __file__.rfind("network.")]
SURE = const(30000)  # the greatest chance: a product of two is still a small integer on a board

# The trainer has these too, in tools/backgammon_training/layout.py. Here they take no heap.
_RACER_UNITS = const(32)
_SIEVE_UNITS = const(48)
_FIRST_UNITS = const(192)
_SECOND_UNITS = const(72)
_THIRD_UNITS = const(48)
_OUTPUTS = const(5)
_DEPTH = const(4)  # the fourth checker on a point and all after it share a row of weights
_ROWS = const(208)  # for each point and bar, side and depth; the first is the bias
_WEIGHT_ONE = const(128)
_CEILING = const(2047)
_ROOT_CEILING = const(1023)
_SQUARE_ONE = const(512)
_PIP = const(64)  # in the racer's ratings
_TWICE = const(8192)  # what doubles the odds, in the judge's outputs

_SIEVE_AT = const((_ROWS // 2 + 1) * _RACER_UNITS)
_SIEVE_SIZE = const((_ROWS + 1) * _SIEVE_UNITS)
_JUDGE_AT = const(_SIEVE_AT + 2 * _SIEVE_SIZE)
_BLOCK_SIZE = const(768)
_BLOCK = memoryview(bytearray(_BLOCK_SIZE))  # shared, so nothing in it outlasts a slice


def row_of(point: int, count: int, sides: int = 2) -> int:
    """The row of weights for the checker that brings a point to this count."""
    return (point * sides + (count < 0)) * _DEPTH + min(abs(count), _DEPTH) - 1


def opened(name: str = "weights.bin") -> BufferedReader:
    try:
        return open(FOLDER + name, "rb")
    except OSError:
        raise ValueError(name + " is missing. Install Pocket Parlour again.")


def check(file: BufferedReader, name: str = "weights.bin") -> Iterator[None]:
    crc = 0
    while size := file.readinto(_BLOCK):
        crc = crc32(_BLOCK[:size], crc)
        if file.tell() % (20 * _BLOCK_SIZE) == 0:
            yield
    if crc != 0x2144DF1C:  # the CRC of any bytes that end with their own CRC
        raise ValueError(name + " is damaged. Install Pocket Parlour again.")


class Layer:
    """A first layer: a row of weights for each checker, summed. A play changes only a few."""

    def __init__(self, file: BufferedReader, start: int, units: int, sides: int = 2) -> None:
        self._file, self._start, self._sides = file, start, sides
        self._seen = [0] * (BAR + 1)
        self.sums = numpy.zeros(units, dtype=numpy.int16)
        self.sums += self._row(0)

    def _row(self, row: int) -> Vector:
        units = len(self.sums)
        self._file.seek(self._start + row * units)
        return numpy.frombuffer(self._file.read(units), dtype=numpy.int8)

    def follow(self, position: list[int]) -> None:
        seen = self._seen
        for point in range(BAR + 1):
            while (before := seen[point]) != position[point]:
                seen[point] = after = before + 1 if position[point] > before else before - 1
                if abs(after) > abs(before):
                    self.sums += self._row(row_of(point, after, self._sides))
                else:
                    self.sums -= self._row(row_of(point, before, self._sides))

    def rate(self, position: list[int]) -> int:
        """As a sieve. The racer sees only the mover's checkers, and counts their pips too."""
        pips = 0
        if self._sides == 1:
            position = list(position)
            for point in range(BAR + 1):
                position[point] = count = max(position[point], 0)
                pips += point * count
        self.follow(position)
        values = _squares(numpy.array(self.sums))
        return int(numpy.dot(values, self._row(_ROWS // 2 * self._sides))) - _PIP * pips


def sieve(file: BufferedReader, racing: bool, gammons: bool = False) -> Layer:
    """A network small enough to rate every play: the racer, or one for wins or for points."""
    if racing:
        return Layer(file, 0, _RACER_UNITS, 1)
    return Layer(file, _SIEVE_AT + gammons * _SIEVE_SIZE, _SIEVE_UNITS)


def _squares(sums: Vector) -> Vector:
    sums = numpy.clip(sums, 0, _ROOT_CEILING)
    sums *= sums
    return sums // _SQUARE_ONE


class Judge:
    """Gives the chances. One first layer serves for both sides' views of the board."""

    def __init__(self, file: BufferedReader) -> None:
        self._file = file
        self._views = Layer(file, _JUDGE_AT, _FIRST_UNITS), Layer(file, _JUDGE_AT, _FIRST_UNITS)

    def rate(self, position: list[int]) -> Generator[None, None, Chances]:
        other = flipped(position)
        can_win, can_lose = not borne_off(other), not borne_off(position)  # a gammon
        if max(position) <= 0:
            return [SURE, can_win * SURE, any(position[: HOME + 1]) * SURE, 0, 0]
        counted: tuple[int, ...] = ()
        for view, board in zip(self._views, (position, other)):
            yield
            view.follow(board)
            yield
            counted += features(board)

        start = _JUDGE_AT + (_ROWS + 2 * FEATURES) * _FIRST_UNITS
        sums = numpy.zeros(_SECOND_UNITS)
        for view in self._views:
            at = _JUDGE_AT + _ROWS * _FIRST_UNITS
            values = yield from self._add(numpy.zeros(_FIRST_UNITS), at, counted)
            values = _squares(values // _WEIGHT_ONE + view.sums)
            sums = yield from self._add(sums, start, values)
            counted, values = counted[FEATURES:] + counted[:FEATURES], None
            start += _FIRST_UNITS * _SECOND_UNITS
        for units in (_THIRD_UNITS, _OUTPUTS):
            values = numpy.clip(sums // _WEIGHT_ONE, 0, _CEILING)
            sums = yield from self._add(numpy.zeros(units), start, values)
            start += len(values) * units
        chances = list(map(chance_of, sums))
        chances[1] *= can_win
        chances[3] *= can_lose
        return chances

    def _add(self, sums: Vector, start: int, values: Vector) -> Generator[None, None, Vector]:
        """Add a row of weights for each value. Most values are 0, and their rows are not read."""
        file, units = self._file, len(sums)
        size, used, end = 0, [], start + units * len(values)
        for value in values:
            if value:
                file.seek(start)
                size += file.readinto(_BLOCK[size : size + units])
                used.append(value)
            start += units
            if size + units > _BLOCK_SIZE or (size and start == end):
                rows = numpy.frombuffer(_BLOCK[:size], dtype=numpy.int8)
                sums += numpy.dot(numpy.array(used), rows.reshape((len(used), units)))
                size, used = 0, []
                yield
        return sums


def chance_of(log_odds: float) -> int:
    """Never quite sure. In integers, since a board's floats differ from a PC's."""
    halvings, part = divmod(min(abs(int(log_odds)), 14 * _TWICE), _TWICE)
    # A parabola stands in for the part of a halving.
    odds = (32768 - part * (22007 - 5623 * part // _TWICE) // _TWICE) >> halvings
    chance = SURE * 32768 // (32768 + odds)
    return chance if log_odds >= 0 else SURE - chance
