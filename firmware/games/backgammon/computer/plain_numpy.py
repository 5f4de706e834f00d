"""The little of ulab's numpy that the networks use, in plain integers, for a board without it."""

from __future__ import annotations

from array import array as packed

if False:  # for the type checker
    from collections.abc import Iterable, Iterator, Sequence

int8 = int16 = None


class Array:
    """A row of numbers; or several rows, once it has been given a shape."""

    def __init__(self, values: Iterable[int], code: str = "i") -> None:
        self.values = packed(code, values)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[int]:
        return iter(self.values)

    def __add__(self, other: Array) -> Array:
        return Array(left + right for left, right in zip(self, other))

    def __sub__(self, other: Array) -> Array:
        return Array(left - right for left, right in zip(self, other))

    def __mul__(self, other: Array) -> Array:
        return Array(left * right for left, right in zip(self, other))

    def __floordiv__(self, divisor: int) -> Array:
        return Array(value // divisor for value in self)

    def reshape(self, shape: tuple[int, int]) -> list[Sequence[int]]:
        width = shape[1]
        return [self.values[at : at + width] for at in range(0, len(self), width)]


array = Array


def zeros(size: int, dtype: None = None) -> Array:
    return Array([0] * size)


def frombuffer(data: bytes, dtype: None) -> Array:
    return Array(bytes(data), "b")


def clip(values: Array, lowest: int, highest: int) -> Array:
    return Array(min(max(value, lowest), highest) for value in values)


def dot(values: Array, weights: Array | list[Sequence[int]]) -> Array | int:
    if isinstance(weights, Array):
        return sum(values * weights)
    sums = [0] * len(weights[0])
    for value, row in zip(values, weights):
        for unit, weight in enumerate(row):
            sums[unit] += value * weight
    return Array(sums)
