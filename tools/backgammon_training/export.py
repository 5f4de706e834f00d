"""From floating point to the bytes that the firmware reads.

A ReLU unit can be scaled freely if the next layer undoes it, so each is stretched to fill a
byte. Layers are rounded in turn, and each makes up for the errors of those before it.
"""

from __future__ import annotations

import numpy as np

from firmware.games.backgammon.rules import BAR
from tools.backgammon_training.kernels import Array, encode
from tools.backgammon_training.layout import (
    CEILING,
    ONE,
    ROOT_CEILING,
    ROWS,
    SQUARE_ONE,
    TWICE,
    WEIGHT_ONE,
)
from tools.backgammon_training.model import MIRROR, Model
from tools.backgammon_training.selfplay import Trainer
from tools.make_equities import sealed

_BYTE = 127
_EXACT = 2**24  # in ulab's 32-bit floats
_MATCH_ONE = 2 * ONE  # so that a mistake looks about as large to both sieves
_SAMPLE_ROUNDS = 50
_LEAST_CARE = 0.02
_LEAST_SNAP = 0.5  # a unit that hardly serves the first output must stay fine enough for the rest
_OUTLIERS = 1e-4  # the share of samples for which a unit may meet its ceiling


def weights_file(trainer: Trainer, racer: Model, races: Array) -> bytes:
    """`races` holds the inputs of some positions that the racer has met."""
    positions, chances = trainer.samples(_SAMPLE_ROUNDS)
    inputs = encode(positions).astype(float)
    doubts = 4 * chances * (1 - chances) @ (1, 0.5, 0, 0.5, 0)
    care = (doubts + _LEAST_CARE)[:, None]  # errors matter most in an open game
    rows, output = _rounded(racer, races[:, :ROWS].astype(float), np.ones((1, 1)), ONE)
    own_rows = rows.reshape(BAR + 1, 2, -1)[:, 0]
    parts = [
        own_rows,
        output,
        *_rounded(trainer.sieve, inputs[:, :ROWS], care, ONE),
        *_rounded(trainer.match_sieve, inputs[:, :ROWS], care, _MATCH_ONE),
        *_rounded(trainer.judge, np.hstack((inputs, inputs[:, MIRROR])), care, TWICE / np.log(2)),
    ]
    return sealed(b"".join(part.astype(np.int8).tobytes() for part in parts))


def _rounded(model: Model, views: Array, care: Array, one: float) -> list[Array]:
    """The model's layers in whole numbers. `views` has each sample's inputs from every side.

    `one` is the output for log-odds of 1.
    `wanted` follows the model's own values through the layers, and `values` the firmware's.
    """
    first, *hidden, output = model.layers
    output = output * one
    inputs, sides = views.reshape(-1, len(first)), views.shape[1] // len(first)
    units = np.where(np.arange(len(first)) < ROWS, 1, ONE / WEIGHT_ONE)
    wanted = np.maximum(inputs @ first, 0)
    weights = first / units[:, None]
    scale = _stretch(weights, wanted, ROOT_CEILING)
    if not hidden:
        scale = np.sqrt(SQUARE_ONE * _snapped(scale**2 / SQUARE_ONE, output))
    layers = [_fit(inputs * units, weights * scale, inputs @ first * scale, care)]

    roots = np.clip(np.floor(inputs * units @ layers[0]), 0, ROOT_CEILING)
    values = np.floor(roots**2 / SQUARE_ONE).reshape(len(views), -1)
    wanted, scale = wanted.reshape(len(views), -1) ** 2, np.tile(scale**2 / SQUARE_ONE, sides)
    for layer in hidden:
        totals, weights = wanted @ layer, layer * WEIGHT_ONE / scale[:, None]
        wanted = np.maximum(totals, 0)
        scale = _stretch(weights, wanted, CEILING)
        if layer is hidden[-1]:
            scale = np.maximum(_snapped(scale, output), scale * _LEAST_SNAP)
        layers.append(_fit(values, weights * scale, totals * scale * WEIGHT_ONE, care))
        values = np.clip(np.floor(values @ layers[-1] / WEIGHT_ONE), 0, CEILING)
    layers.append(_fit(values, output / scale[:, None], wanted @ output, care))

    # The first layer cannot reach the limit. Later inputs are never negative, so a sum is
    # greatest with only the weights of one sign.
    for layer in layers[1:]:
        greatest = max(np.maximum(sign * layer, 0).sum(axis=0).max() for sign in (1, -1))
        if greatest * CEILING >= _EXACT:
            raise ValueError("these weights are too large for ulab to add up exactly")
    return layers


def _stretch(weights: Array, values: Array, ceiling: int) -> Array:
    """The greatest scale for each unit at which its weights and its values still fit."""
    highest = np.quantile(values, 1 - _OUTLIERS, axis=0)
    return 1 / np.maximum(abs(weights).max(axis=0) / _BYTE, highest / ceiling)


def _snapped(scale: Array, output: Array) -> Array:
    """A little less than `scale`, so that the first output's few weights need no rounding."""
    sizes = abs(output[:, 0]) + 1e-9
    return sizes / np.ceil(sizes / scale)


def _fit(inputs: Array, weights: Array, totals: Array, care: Array) -> Array:
    """Bytes near `weights` that turn `inputs` into `totals` as closely as may be.

    As in GPTQ (Frantar and others, 2022), inputs not yet rounded take up each rounding error.
    """
    care = np.repeat(care, len(inputs) // len(care), axis=0)
    inputs, totals = inputs * care, totals * care
    products = inputs.T @ inputs
    products += np.eye(len(products)) * (1e-5 * products.diagonal().mean() + 0.01)
    weights = weights + np.linalg.solve(products, inputs.T @ (totals - inputs @ weights))
    order = np.argsort(-abs(weights).max(axis=1))  # any that overflow go first
    shares = np.linalg.cholesky(np.linalg.inv(products[order][:, order]))
    weights = weights[order]
    for row in range(len(weights)):
        whole = np.clip(np.rint(weights[row]), -_BYTE, _BYTE)
        weights[row:] -= np.outer(shares[row:, row] / shares[row, row], weights[row] - whole)
    return np.rint(weights[np.argsort(order)])
