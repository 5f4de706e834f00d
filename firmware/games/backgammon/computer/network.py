"""The networks, which rate a position for the side that has just played.

Weights are read from the drive as they are needed, so they take no heap. ulab works in floats,
but the trainer keeps every sum small enough to be exact.
"""

from __future__ import annotations

from array import array
from binascii import crc32

from micropython import const

from firmware.games.backgammon.computer import checked
from firmware.games.backgammon.computer.features import FEATURES, features
from firmware.games.backgammon.rules import BAR, HOME, borne_off, flipped

try:
    from ulab import numpy
except ImportError:
    from firmware.games.backgammon.computer import plain_numpy as numpy

if False:  # for the type checker
    from collections.abc import Generator, Iterable, Iterator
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
_LEAST_ROOT = const(23)  # below it, a square rounds down to 0
_PIP = const(64)  # in the racer's ratings
_TWICE = const(8192)  # what doubles the odds, in the judge's outputs

_SIEVE_AT = const((_ROWS // 2 + 1) * _RACER_UNITS)
_SIEVE_SIZE = const((_ROWS + 1) * _SIEVE_UNITS)
_JUDGE_AT = const(_SIEVE_AT + 2 * _SIEVE_SIZE)
_FEATURES_AT = const(_JUDGE_AT + _ROWS * _FIRST_UNITS)
_PART = const(_FIRST_UNITS // 2)  # a used heap may have no gap for a whole layer of floats

_BLOCK_SIZE = const(768)
_BATCH = const(10)  # the most rows in the block
_ROWS_A_SLICE = const(10)
_BLOCKS_A_SLICE = const(2)
# Rows of weights, and what to multiply each by. They are shared: nothing in them outlasts a slice.
_BLOCK = memoryview(bytearray(_BLOCK_SIZE))
_FACTORS = array("f", [0] * _BATCH)


def row_of(point: int, count: int, sides: int = 2) -> int:
    """The row of weights for the checker that brings a point to this count."""
    return (point * sides + (count < 0)) * _DEPTH + min(abs(count), _DEPTH) - 1


def opened(name: str = "weights.bin") -> BufferedReader:
    try:
        return open(FOLDER + name, "rb")
    except OSError:
        raise ValueError(name + " is missing. Install Pocket Parlour again.")


def check(file: BufferedReader, name: str = "weights.bin") -> Iterator[None]:
    if FOLDER + name in checked:
        return
    crc = 0
    while size := file.readinto(_BLOCK):
        crc = crc32(_BLOCK[:size], crc)
        if file.tell() % (20 * _BLOCK_SIZE) == 0:
            yield
    if crc != 0x2144DF1C:  # the CRC of any bytes that end with their own CRC
        raise ValueError(name + " is damaged. Install Pocket Parlour again.")
    checked.add(FOLDER + name)


class Layer:
    """A first layer: a row of weights for each checker, summed. A play changes only a few."""

    def __init__(self, file: BufferedReader, start: int, units: int, sides: int = 2) -> None:
        self._file, self._start, self._sides = file, start, sides
        self._seen = [0] * (BAR + 1)
        self._row = _BLOCK[:units]
        self.parts = []  # some units' sums, and their weights in the row last read
        for unit in range(0, units, _PART):
            weights = numpy.frombuffer(self._row[unit : unit + _PART], dtype=numpy.int8)
            self.parts.append((numpy.zeros(len(weights)), weights))
        self._count(0, True)  # the bias

    def _read(self, row: int) -> None:
        self._file.seek(self._start + row * len(self._row))
        self._file.readinto(self._row)

    def _count(self, row: int, added: bool) -> None:
        self._read(row)
        for sums, weights in self.parts:
            if added:
                sums += weights
            else:
                sums -= weights

    def follow(self, position: list[int]) -> Iterator[None]:
        seen, rows = self._seen, 0
        for point in range(BAR + 1):
            while (before := seen[point]) != position[point]:
                seen[point] = after = before + 1 if position[point] > before else before - 1
                added = abs(after) > abs(before)
                self._count(row_of(point, after if added else before, self._sides), added)
                rows += 1
                if rows % _ROWS_A_SLICE == 0:
                    yield

    def rate(self, position: list[int]) -> Generator[None, None, int]:
        """As a sieve. The racer sees only the mover's checkers, and counts their pips too."""
        rating = 0
        if self._sides == 1:
            position = list(position)
            for point in range(BAR + 1):
                position[point] = count = max(position[point], 0)
                rating -= _PIP * point * count
        yield from self.follow(position)
        self._read(_ROWS // 2 * self._sides)
        sums, weights = self.parts[0]
        roots = iter(sums)  # zip would allocate at every unit
        for weight in weights:
            if (root := next(roots)) >= _LEAST_ROOT:
                rating += _square(root) * int(weight)
        return rating


def sieve(file: BufferedReader, racing: bool, gammons: bool = False) -> Layer:
    """A network small enough to rate every play: the racer, or one for wins or for points."""
    if racing:
        return Layer(file, 0, _RACER_UNITS, 1)
    return Layer(file, _SIEVE_AT + gammons * _SIEVE_SIZE, _SIEVE_UNITS)


def _square(root: float) -> int:
    whole = int(root) if root < _ROOT_CEILING else _ROOT_CEILING
    return whole * whole // _SQUARE_ONE


class _Adder:
    """Adds weighted rows of one width to a layer's sums, a block of rows at a time."""

    def __init__(self, file: BufferedReader, units: int) -> None:
        self._file = file
        count = min(_BLOCK_SIZE // units, _BATCH)
        self._rows = [_BLOCK[row * units : (row + 1) * units] for row in range(count)]
        weights = numpy.frombuffer(_BLOCK[: count * units], dtype=numpy.int8)
        self._weights = weights.reshape((count, units))
        self._factors = numpy.frombuffer(_FACTORS)[:count]

    def add(self, sums: Vector, at: int, stride: int, values: Iterable[int]) -> Iterator[None]:
        """Most values are 0, and their rows are not read."""
        file, rows, count, blocks = self._file, self._rows, 0, 0
        for value in values:
            if value:
                file.seek(at)
                file.readinto(rows[count])
                _FACTORS[count] = value / _WEIGHT_ONE
                count += 1
                if count == len(rows):
                    sums += numpy.dot(self._factors, self._weights)
                    count, blocks = 0, blocks + 1
                    if blocks % _BLOCKS_A_SLICE == 0:
                        yield
            at += stride
        if count:
            sums += numpy.dot(self._factors[:count], self._weights[:count])
        yield


class Judge:
    """Gives the chances. One first layer serves for both sides' views of the board.

    Only what differs from the last position is added to it.
    """

    def __init__(self, file: BufferedReader) -> None:
        self._file = file
        self._views = [Layer(file, _JUDGE_AT, _FIRST_UNITS) for _ in range(2)]
        self._counted = [0] * 2 * FEATURES
        self._first = _Adder(file, _PART)

    def rate(self, position: list[int]) -> Generator[None, None, Chances]:
        other = flipped(position)
        can_win, can_lose = not borne_off(other), not borne_off(position)  # a gammon
        if max(position) <= 0:
            return [SURE, can_win * SURE, any(position[: HOME + 1]) * SURE, 0, 0]
        counted: list[int] = []
        for view, board in zip(self._views, (position, other)):
            yield from view.follow(board)
            yield
            counted += features(board)
            yield
        changes, self._counted = self._counted, counted
        for index in range(2 * FEATURES):
            changes[index] = counted[index] - changes[index]
        for view in self._views:
            for part, (sums, _) in enumerate(view.parts):
                yield from self._first.add(sums, _FEATURES_AT + part * _PART, _FIRST_UNITS, changes)
            changes = changes[FEATURES:] + changes[:FEATURES]

        at, inputs = _FEATURES_AT + 2 * FEATURES * _FIRST_UNITS, 2 * _FIRST_UNITS
        values = (
            _square(root) if root >= _LEAST_ROOT else 0
            for view in self._views
            for roots, _ in view.parts
            for root in roots
        )
        for units in (_SECOND_UNITS, _THIRD_UNITS, _OUTPUTS):
            sums = numpy.zeros(units)
            yield from _Adder(self._file, units).add(sums, at, units, values)
            values = (min(int(total), _CEILING) if total >= 1 else 0 for total in sums)
            at, inputs = at + inputs * units, units
        chances = [chance_of(total * _WEIGHT_ONE) for total in sums]
        chances[1] *= can_win
        chances[3] *= can_lose
        return chances


def chance_of(log_odds: float) -> int:
    """Never quite sure. In integers, since a board's floats differ from a PC's."""
    halvings, part = divmod(min(abs(int(log_odds)), 14 * _TWICE), _TWICE)
    # A parabola stands in for the part of a halving.
    odds = (32768 - part * (22007 - 5623 * part // _TWICE) // _TWICE) >> halvings
    chance = SURE * 32768 // (32768 + odds)
    return chance if log_odds >= 0 else SURE - chance
