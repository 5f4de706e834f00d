"""Turns a layer's gradient into the direction of its next step."""

from __future__ import annotations

import numpy as np

from tools.backgammon_training.kernels import Array


class Soap:
    """SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of the gradient's covariance.

    Board inputs are strongly correlated, which slows plain Adam.
    """

    _MOMENTUM, _MEMORY, _REFRESH = 0.9, 0.99, 100

    def __init__(self, inputs: int, outputs: int) -> None:
        self._steps = 0
        self._mean = np.zeros((inputs, outputs), np.float32)
        self._square = np.zeros((inputs, outputs), np.float32)
        self._covariances = [np.zeros((size, size), np.float32) for size in (inputs, outputs)]
        self._bases: list[Array] = []

    def direction(self, gradient: Array) -> Array:
        if self._steps % 4 == 0:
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
