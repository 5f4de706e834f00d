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

# How 1.0 is written: in a unit's value, in a checker's row, and in every other weight.
ONE, ROW_ONE, WEIGHT_ONE = 256, 64, 128
CEILING = 8  # no unit's value goes above this


def _signed(weights: bytes) -> Vector:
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


def output(sums: Vector, weights: bytes) -> int:
    """Row sums straight to log-odds, for a network with no other layer."""
    top = CEILING * ROW_ONE
    if numpy:
        total = int(numpy.dot(numpy.clip(sums, 0, top), _signed(weights)))
    else:
        total = sum([min(max(value, 0), top) * w for value, w in zip(sums, _signed(weights))])
    return total // (ROW_ONE * WEIGHT_ONE // ONE)


def as_totals(sums: Vector) -> Vector:
    """Row sums, on the scale of a value times a weight."""
    scale = ONE * WEIGHT_ONE // ROW_ONE
    return sums * float(scale) if numpy else [value * scale for value in sums]


def add_products(totals: Vector, first: int, weights: bytes, values: Vector) -> None:
    """Add the weighted values to as many units, from `first` on, as there are weights for."""
    matrix, width = _signed(weights), len(values)
    units = len(weights) // width
    if numpy:
        part = totals[first : first + units]  # a view
        part += numpy.dot(matrix.reshape((units, width)), values)
        return
    for unit in range(units):
        row = matrix[unit * width : (unit + 1) * width]
        totals[first + unit] += sum([value * w for value, w in zip(values, row) if value])


def as_values(totals: Vector, lowest: int, highest: int) -> Vector:
    if numpy:
        return numpy.clip(numpy.floor(totals * (1 / WEIGHT_ONE)), lowest, highest)
    return [min(max(total // WEIGHT_ONE, lowest), highest) for total in totals]
