"""The networks in floating point, and how they learn."""

from __future__ import annotations

import numpy as np

from firmware.games.backgammon.computer.features import FEATURES
from firmware.games.backgammon.rules import BAR
from tools.backgammon_training.kernels import INPUTS, Array, first_layer, squared
from tools.backgammon_training.layout import BIAS_ROW, JUDGE_UNITS, ROWS, SIEVE_UNITS
from tools.backgammon_training.optimiser import Soap
from tools.backgammon_training.outcomes import chance_of, chances_of

_AVERAGING = 0.01  # the newest step's share of the averaged weights
_DECAY = 0.03
# Outliers would take up the range of a byte. So a weight stays within some times the usual size
# of its unit's weights, and log-odds are drawn back once they are sure.
_SPREAD = 4
_SURE, _RESTRAINT = 8, 3e-4


def _mirror() -> Array:
    """For each input, the same input as the opponent sees it."""
    rows = np.arange(ROWS).reshape(BAR + 1, 2, -1)[::-1, ::-1].flatten()
    rows[[BIAS_ROW, rows[BIAS_ROW]]] = BIAS_ROW, rows[BIAS_ROW]
    return np.concatenate((rows, np.roll(np.arange(ROWS, INPUTS), FEATURES)))


MIRROR = _mirror()


class Model:
    """ReLU layers, the first squared, giving log-odds. A constant input is the bias."""

    def __init__(self, shapes: list[tuple[int, int]], random: np.random.Generator) -> None:
        self._latest = [
            (random.standard_normal(shape) * shape[0] ** -0.5).astype(np.float32)
            for shape in shapes
        ]
        self._optimisers = [Soap(*shape) for shape in shapes]
        self._average = [layer.copy() for layer in self._latest]
        self._inherited = [0] * len(shapes)  # units of each layer
        self.inherited_pace = 0.0  # their share of the rate of learning
        self.publish()

    def inherit(self, layers: list[Array]) -> None:
        """Take a narrower network's units as the first of each layer."""
        for latest, average, layer in zip(self._latest, self._average, layers, strict=True):
            latest[:, : layer.shape[1]] = average[:, : layer.shape[1]] = layer
        self._inherited = [layer.shape[1] for layer in layers]
        self.publish()

    def publish(self) -> None:
        """Give play the running average, which is steadier than the latest weights."""
        self.layers = [layer.copy() for layer in self._average]

    def learn(
        self,
        inputs: Array,
        wanted: Array,
        rate: float,
        contrast: Array,
        cap: float,
        whole: Array | float = 1,
    ) -> Array:
        """One step on a batch of pairs. Returns each output's mean squared error before it.

        An output's chance is a share of `whole`. `contrast` weighs each pair's error in its
        difference, which counts for `cap` at most.
        """
        inputs = inputs[:, : len(self._latest[0])]
        sums = inputs @ self.widened(self._latest[0])
        np.maximum(sums, 0, out=sums)
        values = [sums * sums]
        for layer in self._latest[1:-1]:
            values.append(np.maximum(values[-1] @ layer, 0))
        log_odds = values[-1] @ self._latest[-1]
        errors = whole * chance_of(log_odds).reshape(wanted.shape) - wanted
        slope = errors + contrast * np.clip(errors - errors[:, ::-1], -cap, cap)
        slope = slope.reshape(log_odds.shape)
        slope += _RESTRAINT * (log_odds - np.clip(log_odds, -_SURE, _SURE))

        for index in range(len(values), 0, -1):
            below = values[index - 1]
            gradient = below.T @ slope
            slope = np.dot(slope, self._latest[index].T)
            # The square's slope lacks its factor of 2, which the optimiser would ignore.
            slope *= below > 0 if index > 1 else sums
            self._step(index, gradient, rate)
        self._step(0, self._folded(inputs.T @ slope), rate)
        return np.mean(errors**2, axis=(0, 1))

    def widened(self, layer: Array) -> Array:
        """The first layer, with a column for each of its values."""
        return layer

    def _folded(self, gradient: Array) -> Array:
        return gradient

    def _step(self, index: int, gradient: Array, rate: float) -> None:
        layer, inherited = self._latest[index], self._inherited[index]
        gradient[:, :inherited] *= self.inherited_pace > 0
        step = rate * (self._optimisers[index].direction(gradient) + _DECAY * layer)
        step[:, :inherited] *= self.inherited_pace
        layer -= step
        layer = layer[:, inherited:]  # a view
        limit = _SPREAD * np.sqrt(np.einsum("iu,iu->u", layer, layer) / len(layer))
        np.clip(layer, -limit, limit, out=layer)
        self._average[index] += _AVERAGING * (self._latest[index] - self._average[index])


class Sieve(Model):
    """One layer, and one output."""

    def __init__(self, random: np.random.Generator, units: int = SIEVE_UNITS) -> None:
        super().__init__([(ROWS, units), (units, 1)], random)


class Judge(Model):
    """Its first layer looks at the board from both sides, with the same weights."""

    def __init__(self, random: np.random.Generator) -> None:
        widths = (INPUTS, 2 * JUDGE_UNITS[0], *JUDGE_UNITS[1:-1])
        super().__init__(list(zip(widths, JUDGE_UNITS, strict=True)), random)

    def chances(self, positions: Array) -> Array:
        """For the side that has just played."""
        first, second, *later = self.layers
        first, answers = self.widened(first), []
        for start in range(0, len(positions), 128):  # pieces that fit the processor's cache
            sums, features = first_layer(positions[start : start + 128], first)
            values = squared(sums, features @ first[ROWS:]) @ second
            for layer in later:
                values = np.maximum(values, 0, out=values) @ layer
            answers.append(values)
        return chances_of(positions, np.concatenate(answers))

    def widened(self, layer: Array) -> Array:
        return np.hstack((layer, layer[MIRROR]))

    def _folded(self, gradient: Array) -> Array:
        own, other = np.hsplit(gradient, 2)
        return own + other[MIRROR]
