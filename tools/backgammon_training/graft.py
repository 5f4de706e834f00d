"""Starts training from the weights of release 1fa346d, which rate wins alone."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from tools.backgammon_training.kernels import Array
from tools.backgammon_training.layout import JUDGE_UNITS, ROWS
from tools.backgammon_training.selfplay import Trainer

# That file's parts after the racer, and before the CRC.
_SHAPES = ((ROWS, 48), (48, 1), (ROWS, 176), (176, 56), (64, 352), (32, 64), (1, 32))
_FIRST_PART, _FILE_BYTES = 3360, 84468


def graft(trainer: Trainer, path: Path) -> None:
    """Give the trainer the file's sieve, and its judge as a part of the wider one."""
    data = np.fromfile(path, np.int8).astype(np.float32)
    if len(data) != _FILE_BYTES:
        raise ValueError(f"{path} is not the weights.bin of release 1fa346d")
    ends = np.cumsum([_FIRST_PART, *map(np.prod, _SHAPES)])
    rows, output, first, counted, second, third, last = (
        part.reshape(shape) for part, shape in zip(np.split(data, ends)[1:], _SHAPES, strict=False)
    )
    alive = third.any(axis=1)
    third, last = third[alive], last[:, alive]
    trainer.sieve.inherit(_balanced([rows, output / 512 / 256]))
    first, second, third, last = _balanced(
        [np.vstack((first, 2 * counted.T)), second.T / 512 / 128, third.T / 128, last.T / 256]
    )
    views = [_padded(view, JUDGE_UNITS[0]) for view in np.vsplit(second, 2)]
    trainer.judge.inherit(
        [first, np.vstack(views), _padded(third, JUDGE_UNITS[1]), _padded(last, JUDGE_UNITS[2])]
    )


def _padded(layer: Array, inputs: int) -> Array:
    return np.pad(layer, ((0, inputs - len(layer)), (0, 0)))


def _balanced(layers: list[Array]) -> list[Array]:
    """The same network, with each unit's weights in and out alike in size, as training has them."""
    for _ in range(50):
        for index in range(len(layers) - 1):
            before, after = layers[index], layers[index + 1]
            power = 1 if index else 2  # the first layer is squared
            outgoing = after.reshape(-1, before.shape[1], after.shape[1])  # a view, side by side
            spread = (outgoing**2).mean(axis=(0, 2)) + 1e-5  # an unused unit stays small
            scale = (spread / (before**2).mean(axis=0)) ** (1 / (2 + 2 * power))
            before *= scale
            layers[index + 1] = (outgoing / scale[:, None] ** power).reshape(after.shape)
    return layers
