"""Self-play in two stages: learning from how games go on, then from looking one roll ahead."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from firmware.games.backgammon.rules import BAR, opening
from tools.backgammon_training.kernels import ROLL_CHANCES, ROLLS, Array, encode, shortlists
from tools.backgammon_training.model import Judge, Sieve, chance_of

_TABLES = 1024  # games in progress

_SKETCH_TURNS = 32
_LAMBDA = 0.6

_POLISH_TURNS = 2  # between examples: positions from consecutive turns are too alike
_MEMORY = 1024  # rounds of examples kept
_STEPS, _BATCH_PAIRS = 22, 512
_EXPLORING = 0.05
# Choosing a play needs the difference between two results more than either, and most of all
# when they are close. The cap keeps the few hard pairs from drowning the rest.
_CONTRAST, _CLOSE, _CAP = 8, 0.04, 0.005
_SIEVE_CONTRAST, _SIEVE_CAP = 12, 0.02
_REPLIES, _REPLY_MARGIN = 4, 0.12

_LEARNER = ThreadPoolExecutor(1)


class Trainer:
    """Each kind of round returns the mean squared errors of the sieve and of the judge."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self.sieve = Sieve(self._random)
        self.judge = Judge(self._random)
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
        return self._end_round(errors)

    def polish(self, rate: float) -> Array:
        """A round of value iteration on best plays and their rivals: slow, but free of luck.

        One thread learns from earlier rounds while another makes examples. They share nothing
        that changes until the round ends, so their timing cannot alter the result.
        """
        # Old examples go stale, and soonest while the networks still change quickly.
        made = self._examples // _TABLES
        recent = min(made, 16 + made // 10, _MEMORY) * _TABLES
        ages = self._random.integers(recent or 1, size=(_STEPS, _BATCH_PAIRS))
        learning = _LEARNER.submit(
            lambda: [
                self._learn(self._pairs[picks], self._wins[picks], rate, 1)
                for picks in (self._examples - 1 - ages) % len(self._pairs)
                if made >= 16  # fewer would be learnt by heart
            ]
        )
        pairs, wins = self._new_examples()
        errors = learning.result()
        start = self._examples % len(self._pairs)
        self._pairs[start : start + _TABLES], self._wins[start : start + _TABLES] = pairs, wins
        self._examples += _TABLES
        return self._end_round(errors or [[0.0, 0.0]])

    def _new_examples(self) -> tuple[Array, Array]:
        for _ in range(_POLISH_TURNS):
            ranked, _, first, counts = self._ranked_plays(8, np.inf)
            rival = np.minimum(self._random.geometric(0.4, _TABLES), counts - 1)
            exploring = self._random.random(_TABLES) < _EXPLORING
            self._move_to(ranked[first + rival * exploring])
        pairs = np.stack((ranked[first], ranked[first + rival]), axis=1)
        wins = np.repeat(self.look_ahead(pairs[:, 0])[:, None], 2, axis=1)
        wins[rival > 0, 1] = self.look_ahead(pairs[rival > 0, 1])
        return pairs, wins

    def _end_round(self, errors: list[list[float]]) -> Array:
        self.sieve.publish()
        self.judge.publish()
        self.rounds += 1
        return np.mean(errors, axis=0)

    def samples(self, rounds: int) -> tuple[Array, Array]:
        """Fresh positions from some more rounds of play, and their chances."""
        pairs, wins = zip(*(self._new_examples() for _ in range(rounds)), strict=True)
        return np.concatenate(pairs).reshape(-1, BAR + 1), np.concatenate(wins).ravel()

    def look_ahead(self, positions: Array) -> Array:
        """The chances of the side that has just played, over the best reply to each roll."""
        turned = np.repeat(-positions[:, ::-1], len(ROLLS), axis=0)
        rolls = np.tile(ROLLS, (len(positions), 1))
        replies, starts = self._shortlists(turned, rolls, _REPLIES, _REPLY_MARGIN)
        best = np.maximum.reduceat(self.judge.log_odds(replies), starts[:-1])
        wins = 1 - chance_of(best).reshape(-1, len(ROLLS)) @ ROLL_CHANCES
        return np.where(_over(positions), 1, wins)

    def _shortlists(self, at: Array, rolls: Array, size: int, margin: float) -> tuple[Array, Array]:
        rows, output = self.sieve.layers
        results, _, starts = shortlists(at, rolls, rows, output[:, 0].copy(), size, margin)
        return results, starts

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
        wins = wins.reshape(-1, 2)
        closeness = np.exp(-abs(np.diff(wins)) / _CLOSE)
        return [
            self.sieve.learn(
                inputs, wins, rate, contrast * _SIEVE_CONTRAST * closeness**0.5, _SIEVE_CAP
            ),
            self.judge.learn(inputs, wins, rate, contrast * _CONTRAST * closeness, _CAP),
        ]


def _over(results: Array) -> Array:
    return results.max(axis=1) <= 0
