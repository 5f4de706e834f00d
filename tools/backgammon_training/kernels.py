"""The inner loops of self-play, compiled by numba. A position is a row of 26 int8."""

from __future__ import annotations

from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from firmware.games.backgammon.computer import features as firmware_features
from firmware.games.backgammon.computer.features import FEATURES, features
from firmware.games.backgammon.computer.network import row_of
from firmware.games.backgammon.rules import BAR, HOME, OFF, move, unmove
from tools.backgammon_training.layout import BIAS_ROW, ONE, ROWS, SIEVE_UNITS

Array = NDArray[Any]

INPUTS = ROWS + 2 * FEATURES
ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
ROLL_CHANCES = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2) / 36

_compiled = njit(fastmath=True, error_model="numpy", nogil=True)
# These allocate nothing, and counting references to their arrays would cost more than their work.
_INNER: dict[str, Any] = {"forceinline": True, "_nrt": False}
_inner = njit(fastmath=True, error_model="numpy", **_INNER)

# The network must learn from the very inputs that the firmware will give it.
_SHARED = (*vars(firmware_features).values(), row_of, move, unmove)
for _function in set(filter(callable, _SHARED)):
    register_jitable(**_INNER)(_function)


@_inner
def _write_features(position: Any, mirror: Any, out: Array) -> None:
    for point in range(BAR + 1):
        mirror[point] = -position[BAR - point]
    own, other = features(position), features(mirror)
    for index in range(FEATURES):
        out[index] = own[index] / ONE
        out[FEATURES + index] = other[index] / ONE


@_compiled
def encode(positions: Array) -> Array:
    """The network's inputs: how often each row of weights counts, then the features."""
    inputs = np.zeros((len(positions), INPUTS), np.float32)
    mirror = np.empty(BAR + 1, np.int8)
    for index, position in enumerate(positions):
        inputs[index, BIAS_ROW] = 1
        for point in range(BAR + 1):
            sign = 1 if position[point] > 0 else -1
            for count in range(1, abs(position[point]) + 1):
                inputs[index, row_of(point, sign * count)] += 1
        _write_features(position, mirror, inputs[index, ROWS:])
    return inputs


@_inner
def _follow(rows: Array, sums: Array, seen: Array, position: Array) -> None:
    """Bring `sums`, the sum of the rows for the position `seen`, up to `position`."""
    for point in range(BAR + 1):
        while seen[point] != position[point]:
            before = seen[point]
            after = before + (1 if position[point] > before else -1)
            grows = abs(after) > abs(before)
            row = row_of(point, after if grows else before)
            sign = np.float32(1 if grows else -1)
            for unit in range(len(sums)):
                sums[unit] += sign * rows[row, unit]
            seen[point] = after


@_compiled
def first_layer(positions: Array, rows: Array) -> tuple[Array, Array]:
    """Each position's sum of rows, and its features. Quickest when neighbours are alike."""
    all_sums = np.empty((len(positions), rows.shape[1]), np.float32)
    all_features = np.empty((len(positions), 2 * FEATURES), np.float32)
    sums = rows[BIAS_ROW].copy()
    seen, mirror = np.zeros(BAR + 1, np.int8), np.empty(BAR + 1, np.int8)
    for index, position in enumerate(positions):
        _follow(rows, sums, seen, position)
        for unit in range(len(sums)):
            all_sums[index, unit] = sums[unit]
        _write_features(position, mirror, all_features[index])
    return all_sums, all_features


@_compiled
def squared(sums: Array, more: Array) -> Array:
    """The values of the judge's first layer, written over `sums`."""
    for index in range(len(sums)):
        for unit in range(sums.shape[1]):
            sums[index, unit] = max(sums[index, unit] + more[index, unit], np.float32(0)) ** 2
    return sums


@_inner
def _next_source(board: Array, highest: int, die: int) -> int:
    """The first point from `highest` down that can play `die`, or OFF."""
    for source in range(highest, BAR - 1 if board[BAR] else OFF, -1):
        if board[source] <= 0:
            continue
        if source <= die:
            for behind in range((HOME if source == die else source) + 1, BAR):
                if board[behind] > 0:
                    return OFF
            return source
        if board[source - die] >= -1:
            return source
    return OFF


@_inner
def _step_sums(rows: Array, sums: Array, depth: int, board: Array, source: int, die: int) -> None:
    """Fill `sums[depth + 1]` for a step that is about to be made."""
    before, after = sums[depth], sums[depth + 1]
    left, target = rows[row_of(source, board[source])], source - die
    if target <= OFF:
        for unit in range(SIEVE_UNITS):
            after[unit] = before[unit] - left[unit]
        return
    joined = rows[row_of(target, max(board[target], 0) + 1)]
    for unit in range(SIEVE_UNITS):
        after[unit] = before[unit] - left[unit] + joined[unit]
    if board[target] < 0:
        blot, barred = rows[row_of(target, -1)], rows[row_of(0, board[0] - 1)]
        for unit in range(SIEVE_UNITS):
            after[unit] += barred[unit] - blot[unit]


@_inner
def _offer(board: Array, score: float, best: Array, scores: Array, count: int) -> int:
    """Put a position in its place among the `count` best so far, unless it is there already."""
    place = 0
    for index in range(count):
        if abs(scores[index] - score) < 1e-3:
            differences = 0
            for point in range(BAR + 1):
                differences += best[index, point] != board[point]
            if not differences:
                return count
        place += scores[index] >= score
    count = min(count + 1, len(scores))
    for index in range(count - 1, place, -1):
        scores[index] = scores[index - 1]
        for point in range(BAR + 1):
            best[index, point] = best[index - 1, point]
    scores[place] = score
    for point in range(BAR + 1):
        best[place, point] = board[point]
    return count


@_compiled
def shortlists(
    positions: Array, rolls: Array, rows: Array, output: Array, size: int, margin: float
) -> tuple[Array, Array, Array]:
    """For each position and roll, the results of the sieve's favourite plays, best first.

    Keeps up to `size` within `margin` of the best; with no move, the position itself.
    Returns them in one array, their scores, and where each list starts (then where all end).
    """
    results = np.empty((len(positions) * size, BAR + 1), np.int8)
    ratings = np.empty(len(results), np.float32)
    starts = np.zeros(len(positions) + 1, np.int64)
    best, scores = np.empty((size, BAR + 1), np.int8), np.empty(size, np.float32)
    board: Any = np.zeros(BAR + 1, np.int8)
    sums = np.empty((5, SIEVE_UNITS), np.float32)  # one for each depth of the search
    sums[0] = rows[BIAS_ROW]
    sources, bumps = np.empty(4, np.int64), np.empty(4, np.bool_)

    for index in range(len(positions)):
        _follow(rows, sums[0], board, positions[index])
        high, low = max(rolls[index, 0], rolls[index, 1]), min(rolls[index, 0], rolls[index, 1])
        count = 0
        # Try the longest plays first, and the higher die before the lower.
        for length in range(4 if high == low else 2, 0, -1):
            for order in range(1 if high == low else 2):
                if length == 1 and count:
                    break
                depth, highest = 0, BAR
                while True:
                    die = low if (depth + order) % 2 else high
                    source = _next_source(board, highest, die) if depth < length else OFF
                    if source != OFF:
                        _step_sums(rows, sums, depth, board, source, die)
                        sources[depth], bumps[depth] = source, move(board, source, die)
                        depth, highest = depth + 1, source
                        continue
                    if depth == length:
                        score = np.float32(0)
                        for unit in range(SIEVE_UNITS):
                            value = max(sums[depth, unit], np.float32(0))
                            score += value * value * output[unit]
                        if count < size or score > scores[size - 1]:
                            count = _offer(board, score, best, scores, count)
                    if not depth:
                        break
                    depth -= 1
                    die = low if (depth + order) % 2 else high
                    unmove(board, sources[depth], die, bumps[depth])
                    highest = sources[depth] - 1
            if count:
                break
        if not count:
            count = _offer(board, 0.0, best, scores, 0)

        end = starts[index]
        for place in range(count):
            if scores[place] >= scores[0] - margin:
                for point in range(BAR + 1):
                    results[end, point] = best[place, point]
                ratings[end] = scores[place]
                end += 1
        starts[index + 1] = end
    return results[: starts[-1]], ratings[: starts[-1]], starts


@_compiled
def merged(first: Array, starts: Array, second: Array, others: Array) -> tuple[Array, Array]:
    """Two sets of shortlists as one, with no result twice in a list."""
    results = np.empty((len(first) + len(second), BAR + 1), np.int8)
    ends = np.zeros(len(starts), np.int64)
    end = 0
    for index in range(len(starts) - 1):
        for place in range(starts[index], starts[index + 1]):
            for point in range(BAR + 1):
                results[end, point] = first[place, point]
            end += 1
        for other in range(others[index], others[index + 1]):
            fresh = True
            for place in range(starts[index], starts[index + 1]):
                differences = 0
                for point in range(BAR + 1):
                    differences += first[place, point] != second[other, point]
                fresh &= differences > 0
            if fresh:
                for point in range(BAR + 1):
                    results[end, point] = second[other, point]
                end += 1
        ends[index + 1] = end
    return results[:end], ends


@_compiled
def favourites(scores: Array, starts: Array) -> Array:
    """Where each list has its highest score."""
    places = starts[:-1].copy()
    for index in range(len(places)):
        for place in range(starts[index], starts[index + 1]):
            if scores[place] > scores[places[index]]:
                places[index] = place
    return places
