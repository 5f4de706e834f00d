"""The networks in floating point, and how they learn."""

from __future__ import annotations

import numpy as np

from firmware.games.backgammon.network import ROWS
from firmware.games.backgammon.vectors import CEILING, ROW_ONE, WEIGHT_ONE
from tools.backgammon_training.kernels import WON, Array, first_layer

_CEILING = np.float32(CEILING)
_AVERAGING = 0.01  # the newest step's share of the averaged weights
_DECAY = 0.03  # also keeps the units below their ceiling


def chance_of(log_odds: Array) -> Array:
    return 1 / (1 + np.exp(-np.clip(log_odds, -WON, WON)))


class Model:
    """Clipped ReLU layers without biases (one input is constant), giving log-odds of a win."""

    def __init__(self, widths: tuple[int, ...], random: np.random.Generator) -> None:
        self._layers = [
            (random.standard_normal(shape) * shape[0] ** -0.5).astype(np.float32)
            for shape in zip(widths, widths[1:], strict=False)
        ]
        self._optimisers = [_Soap(*layer.shape) for layer in self._layers]
        # The running average is steadier than the latest weights: it plays, and it is shipped.
        self.layers = [layer.copy() for layer in self._layers]

    def log_odds(self, positions: Array) -> Array:
        """For the side that has just played. Only for a model that takes the features."""
        answers = []
        for start in range(0, len(positions), 512):  # pieces that fit the processor's cache
            values, features = first_layer(positions[start : start + 512], self.layers[0])
            values += features @ self.layers[0][ROWS:]
            for layer in self.layers[1:]:
                values = np.clip(values, 0, _CEILING, out=values) @ layer
            answers.append(values[:, 0])
        return np.where(positions.max(axis=1) > 0, np.concatenate(answers), WON)

    def learn(self, inputs: Array, wins: Array, rate: float, contrast: float) -> float:
        """One step on a batch. Returns the mean squared error before the step.

        `contrast` weighs the error in the difference between each even row and the next.
        """
        values = [inputs[:, : len(self._layers[0])]]
        for layer in self._layers[:-1]:
            values.append(np.clip(values[-1] @ layer, 0, _CEILING))
        errors = (chance_of(values[-1] @ self._layers[-1])[:, 0] - wins).reshape(-1, 2)
        slope = (errors + contrast * (errors - errors[:, ::-1])).reshape(-1, 1)

        for index in reversed(range(len(self._layers))):
            layer, below = self._layers[index], values[index]
            gradient = below.T @ slope
            if index:
                slope = (slope @ layer.T) * ((below > 0) & (below < _CEILING))
            layer -= rate * (self._optimisers[index].direction(gradient) + _DECAY * layer)
            limit = 127 / scales(index, len(layer))
            np.clip(layer, -limit, limit, out=layer)
            self.layers[index] += _AVERAGING * (layer - self.layers[index])
        return float(np.mean(errors**2))


def scales(layer: int, inputs: int) -> Array:
    """What a weight of 1.0 is stored as, for each input of a layer."""
    column = np.full((inputs, 1), WEIGHT_ONE, np.float32)
    if layer == 0:
        column[:ROWS] = ROW_ONE
    return column


class _Soap:
    """SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of the gradient's covariance.

    Board inputs are strongly correlated, which slows plain Adam.
    """

    _MOMENTUM, _MEMORY, _REFRESH = 0.9, 0.99, 40

    def __init__(self, inputs: int, outputs: int) -> None:
        self._steps = 0
        self._mean = np.zeros((inputs, outputs), np.float32)
        self._square = np.zeros((inputs, outputs), np.float32)
        self._covariances = [np.zeros((size, size), np.float32) for size in (inputs, outputs)]
        self._bases: list[Array] = []

    def direction(self, gradient: Array) -> Array:
        if self._steps % 2 == 0:
            for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance += (1 - self._MEMORY) * (side @ side.T - covariance)
        if self._steps % self._REFRESH == 0:
            self._bases = [
                np.linalg.eigh(covariance + 1e-6 * np.eye(len(covariance)))[1].astype(np.float32)
                for covariance in self._covariances
            ]
            # Inputs that never occur leave denormal numbers, which are very slow.
            for basis in self._bases:
                basis[abs(basis) < 1e-9] = 0
            self._mean[abs(self._mean) < 1e-12] = 0
        self._steps += 1
        left, right = self._bases
        self._mean += (1 - self._MOMENTUM) * (gradient - self._mean)
        self._square += (1 - self._MEMORY) * (
            (left.T @ gradient @ right) ** 2 + 1e-12 - self._square
        )
        spread = np.sqrt(self._square / (1 - self._MEMORY**self._steps))
        return left @ np.clip(left.T @ self._mean @ right / spread, -1, 1) @ right.T
