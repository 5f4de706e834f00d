"""Two networks that rate a position for the side that has just played, as log-odds of a win.

The sieve is small enough to rate every play; the judge is for the few that pass. Weights
are read from the drive as they are needed, so they take no heap.
"""

from __future__ import annotations

from binascii import crc32

from firmware.games.backgammon import vectors
from firmware.games.backgammon.features import features
from firmware.games.backgammon.rules import BAR, flipped
from firmware.games.backgammon.vectors import CEILING, ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import BinaryIO

PATH = __file__[: -len("network.py")] + "weights.bin"
SIEVE_UNITS = 48
JUDGE_UNITS = (192, 64, 32, 1)
WON = 30 * ONE

_DEPTH = 4  # the fourth checker on a point and all after it share a row of weights
ROWS = (BAR + 1) * 2 * _DEPTH
BIAS_ROW = 0  # free, since the mover has no checkers at index 0

_JUDGE_AT = (ROWS + 1) * SIEVE_UNITS
_BLOCK = 2304  # weights read and multiplied in one slice
_SOUND = 0x2144DF1C  # the CRC of any bytes that end with their own CRC
# In thousandths, at log-odds of 0, 0.5, 1 and so on.
_CHANCES = (500, 622, 731, 818, 881, 924, 953, 971, 982, 989, 993, 996, 998, 999)


def row_of(point: int, count: int) -> int:
    """The row of weights for the checker that brings a point to this count."""
    if count > 0:
        return point * 2 * _DEPTH + min(count, _DEPTH) - 1
    return point * 2 * _DEPTH + _DEPTH + min(-count, _DEPTH) - 1


def opened() -> BinaryIO:
    try:
        return open(PATH, "rb")
    except OSError:
        raise ValueError("weights.bin is missing")


def check(file: BinaryIO) -> Iterator[None]:
    crc = blocks = 0
    while block := file.read(_BLOCK):
        crc = crc32(block, crc)
        blocks += 1
        if blocks % 8 == 0:
            yield
    if crc != _SOUND:
        raise ValueError("weights.bin is damaged")


class _FirstLayer:
    """The sum of one row of weights for each checker. A play changes only a few of them."""

    def __init__(self, file: BinaryIO, start: int, units: int) -> None:
        self._file, self._start, self._units = file, start, units
        self._seen = [0] * (BAR + 1)
        file.seek(start + BIAS_ROW * units)
        self._sums = vectors.row_sums(file.read(units))

    def follow(self, position: list[int]) -> None:
        file, units, seen = self._file, self._units, self._seen
        for point in range(BAR + 1):
            while seen[point] != position[point]:
                before = seen[point]
                seen[point] = after = before + 1 if position[point] > before else before - 1
                sign = abs(after) - abs(before)
                file.seek(self._start + row_of(point, after if sign > 0 else before) * units)
                vectors.add_row(self._sums, file.read(units), sign)


class Sieve(_FirstLayer):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, 0, SIEVE_UNITS)
        file.seek(ROWS * SIEVE_UNITS)
        self._output = file.read(SIEVE_UNITS)

    def rate(self, position: list[int]) -> int:
        self.follow(position)
        return vectors.output(self._sums, self._output)


class Judge(_FirstLayer):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, _JUDGE_AT, JUDGE_UNITS[0])

    def rate(self, position: list[int]) -> Generator[None, None, int]:
        if max(position) <= 0:
            return WON
        self.follow(position)
        yield
        counted = features(position)
        yield
        values = vectors.vector(counted + features(flipped(position)))
        totals = vectors.as_totals(self._sums)
        self._file.seek(_JUDGE_AT + ROWS * JUDGE_UNITS[0])
        for layer, units in enumerate(JUDGE_UNITS):
            if layer:
                values = vectors.as_values(totals, 0, CEILING * ONE)
                totals = vectors.vector([0] * units)
            at_once = _BLOCK // len(values)
            for unit in range(0, units, at_once):
                yield
                weights = self._file.read(min(at_once, units - unit) * len(values))
                vectors.add_products(totals, unit, weights, values)
        return int(vectors.as_values(totals, -WON, WON - 1)[0])


def thousandths(log_odds: int) -> int:
    """The chance of winning. From a table, since a board's floats differ from a PC's."""
    if log_odds == WON:
        return 1000
    index, part = divmod(abs(log_odds), ONE // 2)
    chance = _CHANCES[-1]
    if index + 1 < len(_CHANCES):
        chance = _CHANCES[index] + (_CHANCES[index + 1] - _CHANCES[index]) * 2 * part // ONE
    return chance if log_odds >= 0 else 1000 - chance
