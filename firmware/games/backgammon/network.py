"""Three networks that rate a position for the side that has just played.

The sieve, or in a race the racer, is small enough to rate every play; the judge is for the
few that pass. Weights are read from the drive as they are needed, so they take no heap.
"""

from __future__ import annotations

from binascii import crc32

from firmware.games.backgammon import vectors
from firmware.games.backgammon.features import features
from firmware.games.backgammon.rules import BAR, flipped
from firmware.games.backgammon.vectors import ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from io import BufferedReader

    from firmware.games.backgammon.vectors import Vector

PATH = __file__[: -len("network.py")] + "weights.bin"
RACER_UNITS, SIEVE_UNITS = 32, 48
JUDGE_UNITS = (176, 64, 32, 1)
WON = 30 * ONE
PIP = 64  # in the racer's ratings

_DEPTH = 4  # the fourth checker on a point and all after it share a row of weights
ROWS = (BAR + 1) * 2 * _DEPTH
BIAS_ROW = 0  # free, since the mover has no checkers at index 0

_SIEVE_AT = (ROWS // 2 + 1) * RACER_UNITS
_JUDGE_AT = _SIEVE_AT + (ROWS + 1) * SIEVE_UNITS
# The weights for one slice. Made once, as a well-used heap may have no gap this large.
_BLOCK = memoryview(bytearray(2304))
_SOUND = 0x2144DF1C  # the CRC of any bytes that end with their own CRC
# In thousandths, at log-odds of 0, 0.5, 1 and so on.
_CHANCES = (500, 622, 731, 818, 881, 924, 953, 971, 982, 989, 993, 996, 998, 999)


def row_of(point: int, count: int, sides: int = 2) -> int:
    """The row of weights for the checker that brings a point to this count."""
    if count > 0:
        return point * sides * _DEPTH + min(count, _DEPTH) - 1
    return point * sides * _DEPTH + _DEPTH + min(-count, _DEPTH) - 1


def opened() -> BufferedReader:
    try:
        return open(PATH, "rb")
    except OSError:
        raise ValueError("weights.bin is missing")


def check(file: BufferedReader) -> Iterator[None]:
    crc = blocks = 0
    while size := file.readinto(_BLOCK):
        crc = crc32(_BLOCK[:size], crc)
        blocks += 1
        if blocks % 8 == 0:
            yield
    if crc != _SOUND:
        raise ValueError("weights.bin is damaged")


class _FirstLayer:
    """The sum of one row of weights for each checker. A play changes only a few of them."""

    _SIDES = 2  # whose checkers have rows in the file

    def __init__(self, file: BufferedReader, start: int, units: int) -> None:
        self._file, self._start, self._units = file, start, units
        self._seen = [0] * (BAR + 1)
        file.seek(start + BIAS_ROW * units)
        self.sums = vectors.row_sums(file.read(units))

    def follow(self, position: list[int]) -> None:
        file, units, seen = self._file, self._units, self._seen
        for point in range(BAR + 1):
            while seen[point] != position[point]:
                before = seen[point]
                seen[point] = after = before + 1 if position[point] > before else before - 1
                sign = abs(after) - abs(before)
                row = row_of(point, after if sign > 0 else before, self._SIDES)
                file.seek(self._start + row * units)
                vectors.add_row(self.sums, file.read(units), sign)


class Sieve(_FirstLayer):
    """Rates as log-odds of a win."""

    def __init__(
        self, file: BufferedReader, start: int = _SIEVE_AT, units: int = SIEVE_UNITS
    ) -> None:
        super().__init__(file, start, units)
        file.seek(start + row_of(BAR + 1, 1, self._SIDES) * units)
        self._output = file.read(units)

    def rate(self, position: list[int]) -> int:
        self.follow(position)
        return _log_odds(vectors.squares(self.sums), self._output)


class Racer(Sieve):
    """Rates one side's checkers alone: by the pips left to play, and those likely to be wasted."""

    _SIDES = 1

    def __init__(self, file: BufferedReader) -> None:
        super().__init__(file, 0, RACER_UNITS)

    def rate(self, position: list[int]) -> int:
        own = [max(count, 0) for count in position]
        return super().rate(own) - PIP * sum([point * own[point] for point in range(BAR)])


class Judge:
    """Rates as log-odds of a win. One first layer serves for both sides' views of the board."""

    def __init__(self, file: BufferedReader) -> None:
        self._file = file
        self._views = [_FirstLayer(file, _JUDGE_AT, JUDGE_UNITS[0]) for _ in range(2)]

    def rate(self, position: list[int]) -> Generator[None, None, int]:
        if max(position) <= 0:
            return WON
        counted = []
        for view, board in zip(self._views, (position, flipped(position))):
            view.follow(board)
            yield
            counted.append(features(board))
            yield
        parts = []
        for view, inputs in zip(self._views, (counted[0] + counted[1], counted[1] + counted[0])):
            self._file.seek(_JUDGE_AT + ROWS * JUDGE_UNITS[0])
            roots = yield from self._layer([vectors.vector(inputs)], vectors.as_totals(view.sums))
            parts.append(vectors.squares(roots))
        for units in JUDGE_UNITS[1:-1]:
            parts = [(yield from self._layer(parts, vectors.vector([0] * units)))]
        return _log_odds(parts[0], self._file.read(len(parts[0])))

    def _layer(self, parts: list[Vector], totals: Vector) -> Generator[None, None, Vector]:
        """The next layer's values, by the weights at the file's present place."""
        width = len(parts) * len(parts[0])
        at_once = len(_BLOCK) // width
        for unit in range(0, len(totals), at_once):
            yield
            weights = _BLOCK[: min(at_once, len(totals) - unit) * width]
            self._file.readinto(weights)
            vectors.add_products(totals, unit, weights, parts)
        return vectors.as_values(totals)


def _log_odds(values: Vector, weights: bytes) -> int:
    return max(-WON, min(vectors.dot(values, weights), WON - 1))


def thousandths(log_odds: int) -> int:
    """The chance of winning. From a table, since a board's floats differ from a PC's."""
    if log_odds == WON:
        return 1000
    index, part = divmod(abs(log_odds), ONE // 2)
    chance = _CHANCES[-1]
    if index + 1 < len(_CHANCES):
        chance = _CHANCES[index] + (_CHANCES[index + 1] - _CHANCES[index]) * 2 * part // ONE
    return chance if log_odds >= 0 else 1000 - chance
