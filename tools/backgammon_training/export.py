"""From floating point to the bytes that the firmware reads."""

from __future__ import annotations

from binascii import crc32

import numpy as np

from firmware.games.backgammon.network import ROWS
from firmware.games.backgammon.vectors import CEILING, ONE, ROW_ONE
from tools.backgammon_training.kernels import Array
from tools.backgammon_training.model import Model, scales

_EXACT_IN_ARRAY = 2**24  # a 32-bit float
_EXACT_IN_PYTHON = 2**21  # a board's float object


def weights_file(sieve: Model, judge: Model) -> bytes:
    sieve_rows, sieve_output = _rounded(sieve)
    first, *later = _rounded(judge)
    _check_exact(sieve_output, CEILING * ROW_ONE, _EXACT_IN_PYTHON)
    # The first layer needs no check: 31 rows and 30 features cannot reach the limit.
    for layer in later:
        _check_exact(layer, CEILING * ONE, _EXACT_IN_ARRAY)
    parts = [sieve_rows, sieve_output, first[:ROWS], first[ROWS:].T, *(each.T for each in later)]
    body = b"".join(part.astype(np.int8).tobytes() for part in parts)
    return body + crc32(body).to_bytes(4, "little")


def _rounded(model: Model) -> list[Array]:
    return [np.rint(layer * scales(index, len(layer))) for index, layer in enumerate(model.layers)]


def _check_exact(layer: Array, highest_input: int, limit: int) -> None:
    """Inputs are never negative, so a sum is greatest with only the weights of one sign."""
    greatest = max(np.maximum(sign * layer, 0).sum(axis=0).max() for sign in (1, -1))
    if greatest * highest_input >= limit:
        raise ValueError("these weights are too large for ulab to add up exactly")
