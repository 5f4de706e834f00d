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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Vector = Any  # a ulab array or a list

ONE = 256  # log-odds of 1.0
WEIGHT_ONE = 128  # what a layer's totals are divided by
CEILING = 2047  # no unit's value goes above this
ROOT_CEILING, SQUARE_ONE = 1023, 512  # the limit before squaring, and the divisor after it


def _signed(weights: bytes | memoryview) -> Vector:
    if numpy:
        return numpy.frombuffer(weights, dtype=numpy.int8)
    return struct.unpack(f"{len(weights)}b", weights)


def vector(values: Sequence[int]) -> Vector:
    return numpy.array(values) if numpy else list(values)


def row_sums(row: bytes) -> Vector:
    return numpy.array(_signed(row), dtype=numpy.int16) if numpy else list(_signed(row))


def add_row(sums: Vector, row: bytes, sign: int) -> None:
    if not numpy:
        for unit, weight in enumerate(_signed(row)):
            sums[unit] += sign * weight
    elif sign > 0:
        sums += _signed(row)
    else:
        sums -= _signed(row)


def squares(sums: Vector) -> Vector:
    """A first layer's values."""
    if numpy:
        roots = numpy.clip(sums, 0, ROOT_CEILING)
        return numpy.floor(roots * (1 / SQUARE_ONE) * roots)
    return [min(value, ROOT_CEILING) ** 2 // SQUARE_ONE if value > 0 else 0 for value in sums]


def dot(values: Vector, weights: bytes) -> int:
    """Exact up to 2**21, beyond which a board's float object drops bits."""
    if numpy:
        return int(numpy.dot(values, _signed(weights)))
    return sum([value * w for value, w in zip(values, _signed(weights))])


def as_totals(sums: Vector) -> Vector:
    """Row sums, on the scale of a value times a weight."""
    return sums * float(WEIGHT_ONE) if numpy else [value * WEIGHT_ONE for value in sums]


def add_products(totals: Vector, first: int, weights: memoryview, parts: list[Vector]) -> None:
    """Add weighted values to as many units, from `first` on, as there are weights for.

    The values come in parts of one size, so that no array need be large.
    """
    size = len(parts[0])
    width = size * len(parts)
    units = len(weights) // width
    for index, values in enumerate(parts):
        if numpy:
            columns = _signed(weights).reshape((units, width))[:, index * size : (index + 1) * size]
            some = totals[first : first + units]  # a view
            some += numpy.dot(columns, values)
            continue
        for unit in range(units):
            start = unit * width + index * size
            row = _signed(weights[start : start + size])
            totals[first + unit] += sum([value * w for value, w in zip(values, row) if value])


def as_values(totals: Vector) -> Vector:
    if numpy:
        return numpy.clip(numpy.floor(totals * (1 / WEIGHT_ONE)), 0, CEILING)
    return [min(max(total // WEIGHT_ONE, 0), CEILING) for total in totals]
