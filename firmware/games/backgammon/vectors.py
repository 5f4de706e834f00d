"""The networks' arithmetic, twice over: with ulab, and in plain Python where there is none.

Both give the same integers. ulab multiplies in floats, so the trainer refuses weights that
could make a sum too large for a float to hold exactly. Weights arrive as signed bytes.
"""

from __future__ import annotations

import struct

try:
    from ulab import numpy
except ImportError:
    numpy = None

if False:  # for the type checker
    from typing import Any

    Vector = Any  # a ulab array or a list

WEIGHT_ONE = 128  # what a layer's totals are divided by
CEILING = 2047  # no unit's value goes above this
ROOT_CEILING, SQUARE_ONE = 1023, 512  # the limit before squaring, and the divisor after it


def _signed(weights: bytes | memoryview) -> Vector:
    if numpy:
        return numpy.frombuffer(weights, dtype=numpy.int8)
    return struct.unpack(f"{len(weights)}b", weights)


def zeros(units: int, small: bool = False) -> Vector:
    """Small numbers fit in 16 bits."""
    if numpy:
        return numpy.zeros(units, dtype=numpy.int16) if small else numpy.zeros(units)
    return [0] * units


def add_row(sums: Vector, weights: bytes | memoryview, sign: int) -> None:
    if not numpy:
        for unit, weight in enumerate(_signed(weights)):
            sums[unit] += sign * weight
    elif sign > 0:
        sums += _signed(weights)
    else:
        sums -= _signed(weights)


def add_rows(sums: Vector, weights: memoryview, values: list[int]) -> None:
    """Add each row of the weights, times its value."""
    units = len(sums)
    if numpy:
        sums += numpy.dot(numpy.array(values), _signed(weights).reshape((len(values), units)))
    else:
        for row, value in enumerate(values):
            add_row(sums, weights[row * units : (row + 1) * units], value)


def squares(sums: Vector, totals: Vector = None) -> Vector:
    """A first layer's values, from its sums of rows and any weighted features."""
    if numpy:
        if totals is not None:
            sums = numpy.floor(totals * (1 / WEIGHT_ONE)) + sums
        sums = numpy.clip(sums, 0, ROOT_CEILING)
        return numpy.floor(sums * (1 / SQUARE_ONE) * sums)
    if totals:
        sums = [value + total // WEIGHT_ONE for value, total in zip(sums, totals)]
    return [min(value, ROOT_CEILING) ** 2 // SQUARE_ONE if value > 0 else 0 for value in sums]


def as_values(totals: Vector) -> Vector:
    """A later layer's values."""
    if numpy:
        return numpy.clip(numpy.floor(totals * (1 / WEIGHT_ONE)), 0, CEILING)
    return [min(max(total // WEIGHT_ONE, 0), CEILING) for total in totals]


def dot(values: Vector, weights: bytes) -> int:
    """Exact up to 2**21, beyond which a board's float object drops bits."""
    if numpy:
        return int(numpy.dot(values, _signed(weights)))
    return sum([value * weight for value, weight in zip(values, _signed(weights))])
