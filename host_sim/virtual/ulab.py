"""A stand-in for CircuitPython's ulab: the parts that the firmware uses, on real numpy.

As on a board, arrays are 32-bit floats unless told otherwise, and `dot` always is.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np


def _zeros(shape: Any, *, dtype: Any = np.float32) -> np.ndarray:
    return np.zeros(shape, dtype)


def _frombuffer(buffer: Any, *, dtype: Any = np.float32) -> np.ndarray:
    return np.frombuffer(buffer, dtype)


def _dot(left: np.ndarray, right: np.ndarray) -> Any:
    return left.astype(np.float32).dot(right.astype(np.float32))


numpy = SimpleNamespace(
    dot=_dot, frombuffer=_frombuffer, int8=np.int8, uint8=np.uint8, zeros=_zeros
)
