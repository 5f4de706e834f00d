"""Teaches the racer how many pips one side will waste on its way home and off."""

from __future__ import annotations

import numpy as np

from firmware.games.backgammon.rules import BAR, CHECKERS, HOME
from tools.backgammon_training.kernels import ROLL_CHANCES, ROLLS, Array, encode, shortlists
from tools.backgammon_training.layout import ONE, PIP, RACER_UNITS, SIEVE_UNITS
from tools.backgammon_training.model import Sieve
from tools.backgammon_training.outcomes import chance_of

_TABLES, _ROUNDS, _STEPS, _RATE = 256, 1000, 32, 0.004
_MEMORY = 100  # rounds of examples kept
_CONTRAST = np.array(8, np.float32)
_EXPLORING = 0.2
_PIPS_A_ROLL = 49 / 6
_USUAL_WASTE = 10  # what an output of nothing stands for


def trained_racer(seed: int) -> tuple[Sieve, Array]:
    """The network, by value iteration on races with no opponent; and some of its inputs."""
    random = np.random.default_rng(seed)
    racer, tables = Sieve(random, RACER_UNITS), _starts(random, _TABLES)
    memory: list[tuple[Array, Array]] = []
    for done in range(_ROUNDS):
        results, costs, starts = _plays(racer, tables, random.integers(1, 7, (_TABLES, 2)))
        best = np.lexsort((costs, np.repeat(np.arange(_TABLES), np.diff(starts))))[starts[:-1]]
        pairs = results[np.stack((best, random.integers(starts[:-1], starts[1:])), axis=1)]
        tables = pairs[np.arange(_TABLES), 1 * (random.random(_TABLES) < _EXPLORING)]
        over = ~tables.any(axis=1)
        tables[over] = _starts(random, over.sum())

        positions = pairs[pairs.max(axis=2).min(axis=1) > 0].reshape(-1, BAR + 1)
        outputs = (_USUAL_WASTE + _pips(positions) - _look_ahead(racer, positions)) * PIP / ONE
        # Models learn chances, so the outputs are dressed as log-odds.
        memory = [*memory[-_MEMORY:], (encode(positions), chance_of(outputs).astype(np.float32))]
        for pick in random.integers(len(memory), size=_STEPS):
            inputs, wanted = memory[pick]
            racer.learn(inputs, wanted.reshape(-1, 2), _RATE * (1 - done / _ROUNDS), _CONTRAST, 1)
        racer.publish()
    return racer, np.concatenate([inputs for inputs, _ in memory])


def _starts(random: np.random.Generator, count: int) -> Array:
    """Positions as races begin: home boards even or lumpy, and some checkers still outside."""
    points = np.arange(BAR + 1)
    home = (points > 0) & (points <= HOME)
    outside = (points > HOME) & (points <= random.integers(HOME, BAR, (count, 1)))
    shares = random.gamma(2, size=(count, BAR + 1)) * (
        home * (points + random.exponential(3, (count, 1)))
        + outside * random.exponential(40, (count, 1)) / np.maximum(points, 1)
    )
    return random.multinomial(CHECKERS, shares / shares.sum(axis=1)[:, None]).astype(np.int8)


def _look_ahead(racer: Sieve, positions: Array) -> Array:
    """The pips that must be rolled to finish, over the best play of each roll."""
    rolls = np.tile(ROLLS, (len(positions), 1))
    _, costs, starts = _plays(racer, np.repeat(positions, len(ROLLS), axis=0), rolls)
    best = np.minimum.reduceat(costs, starts[:-1])
    return _PIPS_A_ROLL + best.reshape(-1, len(ROLLS)) @ ROLL_CHANCES


def _plays(racer: Sieve, positions: Array, rolls: Array) -> tuple[Array, Array, Array]:
    """The results that waste least, the pips that each still needs, and where each list starts."""
    rows, output = racer.layers
    spare = SIEVE_UNITS - RACER_UNITS  # the search is compiled for the sieve's width
    rows, output = np.pad(rows, ((0, 0), (0, spare))), np.pad(output[:, 0], (0, spare))
    results, outputs, starts = shortlists(positions, rolls, rows, output, 6, np.inf)
    costs = _pips(results) + _USUAL_WASTE - outputs * ONE / PIP
    return results, np.where(results.any(axis=1), costs, 0), starts


def _pips(positions: Array) -> Array:
    return positions @ np.arange(BAR + 1, dtype=np.float32)
