"""A stand-in for CircuitPython's ulab: the parts that the firmware uses, on real numpy.

As on a board, arrays are 32-bit floats unless told otherwise, and `dot` always is.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np


def _array(values: Any, *, dtype: Any = np.float32) -> np.ndarray:
    return np.array(values, dtype)


def _zeros(shape: Any, *, dtype: Any = np.float32) -> np.ndarray:
    return np.zeros(shape, dtype)


def _clip(values: np.ndarray, lowest: int, highest: int) -> np.ndarray:
    # np.clip takes several times as long over arrays this small.
    return np.maximum(np.minimum(values, highest), lowest)


def _dot(left: np.ndarray, right: np.ndarray) -> Any:
    return left.astype(np.float32).dot(right.astype(np.float32))


numpy = SimpleNamespace(
    array=_array,
    clip=_clip,
    dot=_dot,
    floor=np.floor,
    frombuffer=np.frombuffer,
    int8=np.int8,
    int16=np.int16,
    uint8=np.uint8,
    zeros=_zeros,
)
