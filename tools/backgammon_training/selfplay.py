"""Self-play in two stages: learning from how games go on, then from looking one roll ahead.

Half the tables play to win, and half for points, with gammons and backgammons.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from firmware.games.backgammon.rules import BAR, opening
from tools.backgammon_training.kernels import (
    ROLL_CHANCES,
    ROLLS,
    Array,
    encode,
    favourites,
    merged,
    shortlists,
)
from tools.backgammon_training.model import Judge, Sieve
from tools.backgammon_training.outcomes import conditions, over, points, turned

_TABLES = 1024  # games in progress
_FOR_POINTS = np.arange(_TABLES) % 2 == 1

_SKETCH_TURNS = 32
_LAMBDA = 0.88  # with less, news of gammons takes too long to reach the opening

_POLISH_TURNS = 2  # between examples: positions from consecutive turns are too alike
_MEMORY = 1024  # rounds of examples kept
_STEPS, _BATCH_PAIRS = 22, 512
_EXPLORING = 0.05
_INHERITED_PACE = 0.03  # any faster would undo their long training
# Choosing a play needs the difference between two results more than either, and most of all
# when they are close. The cap keeps the few hard pairs from drowning the rest.
_CONTRAST, _CLOSE, _CAP = np.array((8, 4, 2, 4, 2), np.float32), 0.04, 0.005
_SIEVE_CONTRAST, _SIEVE_CAP = 12, 0.02
_REPLIES, _REPLY_MARGIN = 3, 0.1
# The sieve for matches learns points as if they were a chance, with these from 0 to 1.
_POINTS_SPAN = 5

_LEARNER = ThreadPoolExecutor(1)


class Trainer:
    """Each kind of round returns mean squared errors: the two sieves', then the judge's five."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self.sieve, self.match_sieve = Sieve(self._random), Sieve(self._random)
        self.judge = Judge(self._random)
        self.rounds = self.games = 0
        self._tables = np.tile(np.array(opening(), np.int8), (_TABLES, 1))
        self._pairs = np.zeros((_MEMORY * _TABLES, 2, BAR + 1), np.int8)
        self._chances = np.zeros((_MEMORY * _TABLES, 2, 5), np.float32)
        self._examples = 0

    def sketch(self, rate: float) -> Array:
        """A round of TD(lambda): quick to spread the results of games, but noisy with dice."""
        positions = np.empty((_SKETCH_TURNS + 1, _TABLES, BAR + 1), np.int8)
        values = np.empty((_SKETCH_TURNS + 1, _TABLES, 5), np.float32)
        for turn in range(_SKETCH_TURNS + 1):
            ranked, chances, first, _ = self._ranked_plays(5, np.inf, np.ones(_TABLES, bool))
            positions[turn], values[turn] = ranked[first], chances[first]
            self._move_to(positions[turn])

        wanted = values.copy()
        for turn in reversed(range(_SKETCH_TURNS)):
            reply = _LAMBDA * wanted[turn + 1] + (1 - _LAMBDA) * values[turn + 1]
            wanted[turn] = np.where(over(positions[turn])[:, None], values[turn], turned(reply))
        batches = self._random.permutation(_SKETCH_TURNS * _TABLES).reshape(-1, _BATCH_PAIRS, 2)
        examples, targets = positions.reshape(-1, BAR + 1), wanted.reshape(-1, 5)
        return self._end_round(
            [self._learn(examples[picks], targets[picks], rate, 0) for picks in batches]
        )

    def polish(self, rate: float) -> Array:
        """A round of value iteration on best plays and their rivals: slow, but free of luck.

        One thread learns from earlier rounds while another makes examples. They share nothing
        that changes until the round ends, so their timing cannot alter the result.
        """
        for model in (self.sieve, self.judge):
            model.inherited_pace = _INHERITED_PACE
        # Old examples go stale, and soonest while the networks still change quickly.
        made = self._examples // _TABLES
        recent = min(made, 16 + made // 10, _MEMORY) * _TABLES
        ages = self._random.integers(recent or 1, size=(_STEPS, _BATCH_PAIRS))
        learning = _LEARNER.submit(
            lambda: [
                self._learn(self._pairs[picks], self._chances[picks], rate, 1)
                for picks in (self._examples - 1 - ages) % len(self._pairs)
                if made >= 16  # fewer would be learnt by heart
            ]
        )
        pairs, chances = self._new_examples()
        errors = learning.result()
        start = self._examples % len(self._pairs)
        self._pairs[start : start + _TABLES] = pairs
        self._chances[start : start + _TABLES] = chances
        self._examples += _TABLES
        return self._end_round(errors or [np.zeros(7)])

    def _new_examples(self) -> tuple[Array, Array]:
        for _ in range(_POLISH_TURNS):
            ranked, _, first, counts = self._ranked_plays(6, np.inf, _FOR_POINTS)
            rival = np.minimum(self._random.geometric(0.4, _TABLES), counts - 1)
            exploring = self._random.random(_TABLES) < _EXPLORING
            self._move_to(ranked[first + rival * exploring])
        pairs = np.stack((ranked[first], ranked[first + rival]), axis=1)
        chances = np.repeat(self.look_ahead(pairs[:, 0])[:, None], 2, axis=1)
        chances[rival > 0, 1] = self.look_ahead(pairs[rival > 0, 1])
        return pairs, chances

    def _end_round(self, errors: list[Array]) -> Array:
        for model in (self.sieve, self.match_sieve, self.judge):
            model.publish()
        self.rounds += 1
        return np.mean(errors, axis=0)

    def samples(self, rounds: int) -> tuple[Array, Array]:
        """Fresh positions from some more rounds of play, and their chances."""
        pairs, chances = zip(*(self._new_examples() for _ in range(rounds)), strict=True)
        return np.concatenate(pairs).reshape(-1, BAR + 1), np.concatenate(chances).reshape(-1, 5)

    def look_ahead(self, positions: Array) -> Array:
        """The chances of the side that has just played, over the best reply to each roll.

        The reply that wins most often may not score most. The first gives the chance of winning,
        and the gammons lie between the two replies', where they give the second's score.
        """
        boards = np.repeat(-positions[:, ::-1], len(ROLLS), axis=0)
        rolls = np.tile(ROLLS, (len(positions), 1))
        replies, starts = self._shortlists(boards, rolls, _REPLIES, _REPLY_MARGIN)
        chances = self.judge.chances(replies)
        safest = chances[favourites(chances[:, 0].copy(), starts)]
        richest = chances[favourites(points(chances), starts)]
        given_up, gained = 2 * (safest - richest)[:, 0], points(richest) - points(safest)
        share = gained / (gained + given_up + 1e-9)
        safest[:, 1:] += share[:, None] * (richest - safest)[:, 1:]
        ahead = turned(ROLL_CHANCES @ safest.reshape(-1, len(ROLLS), 5))
        ended = over(positions)
        if ended.any():
            ahead[ended] = self.judge.chances(positions[ended])
        return ahead

    def _shortlists(self, at: Array, rolls: Array, size: int, margin: float) -> tuple[Array, Array]:
        """The favourites of both sieves."""
        lists: list[Array] = []
        for sieve, scale in ((self.sieve, 1), (self.match_sieve, 2 / _POINTS_SPAN)):
            rows, output = sieve.layers
            lists += shortlists(at, rolls, rows, output[:, 0].copy(), size, margin * scale)[::2]
        return merged(*lists)

    def _ranked_plays(
        self, size: int, margin: float, for_points: Array
    ) -> tuple[Array, Array, Array, Array]:
        """Roll at every table. Returns results and their chances, table by table and best
        first; then where each table's begin, and how many it has."""
        rolls = self._random.integers(1, 7, (_TABLES, 2))
        results, starts = self._shortlists(self._tables, rolls, size, margin)
        chances, counts = self.judge.chances(results), np.diff(starts)
        scores = np.where(np.repeat(for_points, counts), points(chances), chances[:, 0])
        order = np.lexsort((-scores, np.repeat(np.arange(_TABLES), counts)))
        return results[order], chances[order], starts[:-1], counts

    def _move_to(self, results: Array) -> None:
        ended = over(results)
        self._tables = -results[:, ::-1]
        self._tables[ended] = opening()
        self.games += int(ended.sum())

    def _learn(self, pairs: Array, chances: Array, rate: float, contrast: float) -> Array:
        inputs = encode(pairs.reshape(-1, BAR + 1))
        wins, scores = chances[..., :1], points(chances)[..., None]
        close_wins = np.exp(-abs(np.diff(wins, axis=1)) / _CLOSE)
        close_scores = np.exp(-abs(np.diff(scores, axis=1)) / (2.5 * _CLOSE))
        scores = np.clip(0.5 + scores / _POINTS_SPAN, 0, 1)
        sieving = contrast * _SIEVE_CONTRAST
        judging = contrast * _CONTRAST * np.maximum(close_wins, close_scores)
        errors = (
            self.sieve.learn(inputs, wins, rate, sieving * close_wins**0.5, _SIEVE_CAP),
            self.match_sieve.learn(
                inputs, scores, rate, sieving * close_scores**0.5, _SIEVE_CAP / 2
            ),
            self.judge.learn(inputs, chances, rate, judging, _CAP, conditions(pairs, chances)),
        )
        return np.concatenate(errors)
