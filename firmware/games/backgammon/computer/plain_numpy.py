"""The little of ulab's numpy that the networks use, in plain Python, for a board without it."""

from __future__ import annotations

from array import array

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

int8 = None  # a buffer here knows its own type


class Array:
    """A view of a row of numbers, which changes as they do."""

    def __init__(self, values: Any) -> None:
        self.values = memoryview(values)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[float]:
        return iter(self.values)

    def __getitem__(self, part: slice) -> Array:
        return Array(self.values[part])

    def add(self, other: Array, times: float) -> Array:
        values, others = self.values, other.values
        for index in range(len(values)):
            values[index] += times * others[index]
        return self

    def __iadd__(self, other: Array) -> Array:
        return self.add(other, 1)

    def __isub__(self, other: Array) -> Array:
        return self.add(other, -1)

    def reshape(self, shape: tuple[int, int]) -> list[Array]:
        width = shape[1]
        return [self[at : at + width] for at in range(0, len(self), width)]


def zeros(size: int) -> Array:
    return Array(array("f", [0] * size))


def frombuffer(data: Any, dtype: None = None) -> Array:
    return Array(data)


def dot(factors: Array, rows: list[Array]) -> Array:
    sums = zeros(len(rows[0]))
    for factor, row in zip(factors, rows):
        sums.add(row, factor)
    return sums
