"""Self-play in two stages: learning from how games go on, then from looking one roll ahead."""

from __future__ import annotations

import numpy as np

from firmware.games.backgammon.network import JUDGE_UNITS, ROWS, SIEVE_UNITS
from firmware.games.backgammon.rules import BAR, opening
from tools.backgammon_training.kernels import INPUTS, Array, encode, shortlists
from tools.backgammon_training.model import Model, chance_of

_TABLES = 1024  # games in progress

_SKETCH_TURNS = 32
_LAMBDA = 0.6

_POLISH_TURNS = 3  # between examples: positions from consecutive turns are too alike
_MEMORY = 256  # rounds of examples kept
_STEPS, _BATCH_PAIRS = 18, 512
_CONTRAST = 3  # choosing a play needs the difference between two results, more than either
_EXPLORING = 0.05

_ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
_ROLL_CHANCES = np.where(_ROLLS[:, 0] == _ROLLS[:, 1], 1, 2) / 36


class Trainer:
    """Each kind of round returns the mean squared errors of the sieve and of the judge."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self.sieve = Model((ROWS, SIEVE_UNITS, 1), self._random)
        self.judge = Model((INPUTS, *JUDGE_UNITS), self._random)
        self.rounds = self.games = 0
        self._tables = np.tile(np.array(opening(), np.int8), (_TABLES, 1))
        self._pairs = np.zeros((_MEMORY * _TABLES, 2, BAR + 1), np.int8)
        self._wins = np.zeros((_MEMORY * _TABLES, 2), np.float32)
        self._examples = 0

    def sketch(self, rate: float) -> Array:
        """A round of TD(lambda): quick to spread the results of games, but noisy with dice."""
        positions = np.empty((_SKETCH_TURNS + 1, _TABLES, BAR + 1), np.int8)
        values = np.empty((_SKETCH_TURNS + 1, _TABLES), np.float32)
        for turn in range(_SKETCH_TURNS + 1):
            ranked, log_odds, first, _ = self._ranked_plays(3, 0.1)
            positions[turn], values[turn] = ranked[first], chance_of(log_odds[first])
            self._move_to(positions[turn])

        wins = values.copy()
        for turn in reversed(range(_SKETCH_TURNS)):
            reply = _LAMBDA * wins[turn + 1] + (1 - _LAMBDA) * values[turn + 1]
            wins[turn] = np.where(_over(positions[turn]), 1, 1 - reply)
        batches = self._random.permutation(_SKETCH_TURNS * _TABLES).reshape(-1, 2 * _BATCH_PAIRS)
        examples = positions.reshape(-1, BAR + 1)
        errors = [self._learn(examples[picks], wins.ravel()[picks], rate, 0) for picks in batches]
        self.rounds += 1
        return np.mean(errors, axis=0)

    def polish(self, rate: float) -> Array:
        """A round of value iteration on best plays and their rivals: slow, but free of luck."""
        for _ in range(_POLISH_TURNS):
            ranked, _, first, counts = self._ranked_plays(8, np.inf)
            rival = np.minimum(self._random.geometric(0.4, _TABLES), counts - 1)
            exploring = self._random.random(_TABLES) < _EXPLORING
            self._move_to(ranked[first + rival * exploring])

        pairs = np.stack((ranked[first], ranked[first + rival]), axis=1)
        wins = np.repeat(self.look_ahead(pairs[:, 0])[:, None], 2, axis=1)
        wins[rival > 0, 1] = self.look_ahead(pairs[rival > 0, 1])
        start = self._examples % len(self._pairs)
        self._pairs[start : start + _TABLES], self._wins[start : start + _TABLES] = pairs, wins
        self._examples += _TABLES

        kept = min(self._examples, len(self._pairs))
        errors = [
            self._learn(self._pairs[picks], self._wins[picks], rate, _CONTRAST)
            for picks in self._random.integers(kept, size=(_STEPS, _BATCH_PAIRS))
            if kept >= 16 * _TABLES  # fewer would be learnt by heart
        ]
        self.rounds += 1
        return np.mean(errors or [[0.0, 0.0]], axis=0)

    def look_ahead(self, positions: Array) -> Array:
        """The chances of the side that has just played, over the best reply to each roll."""
        turned = np.repeat(-positions[:, ::-1], len(_ROLLS), axis=0)
        replies, starts = self._shortlists(turned, np.tile(_ROLLS, (len(positions), 1)), 3, 0.1)
        best = np.maximum.reduceat(self.judge.log_odds(replies), starts[:-1])
        wins = 1 - chance_of(best).reshape(-1, len(_ROLLS)) @ _ROLL_CHANCES
        return np.where(_over(positions), 1, wins)

    def _shortlists(self, at: Array, rolls: Array, size: int, margin: float) -> tuple[Array, Array]:
        rows, output = self.sieve.layers
        return shortlists(at, rolls, rows, output[:, 0].copy(), size, margin)

    def _ranked_plays(self, size: int, margin: float) -> tuple[Array, Array, Array, Array]:
        """Roll at every table. Returns results and their log-odds, table by table and best
        first; then where each table's begin, and how many it has."""
        rolls = self._random.integers(1, 7, (_TABLES, 2))
        results, starts = self._shortlists(self._tables, rolls, size, margin)
        log_odds, counts = self.judge.log_odds(results), np.diff(starts)
        order = np.lexsort((-log_odds, np.repeat(np.arange(_TABLES), counts)))
        return results[order], log_odds[order], starts[:-1], counts

    def _move_to(self, results: Array) -> None:
        over = _over(results)
        self._tables = -results[:, ::-1]
        self._tables[over] = opening()
        self.games += int(over.sum())

    def _learn(self, positions: Array, wins: Array, rate: float, contrast: float) -> list[float]:
        inputs = encode(positions.reshape(-1, BAR + 1))
        models = (self.sieve, self.judge)
        return [model.learn(inputs, wins.ravel(), rate, contrast) for model in models]


def _over(results: Array) -> Array:
    return results.max(axis=1) <= 0
