"""How games end. A position's five chances, for the side that has just played, are those of a
win, a gammon, a backgammon, a lost gammon and a lost backgammon. Each includes the greater ones.
"""

from __future__ import annotations

import numpy as np

from firmware.games.backgammon.rules import CHECKERS, HOME
from tools.backgammon_training.kernels import Array

_POINTS = np.array((2, 1, 1, -1, -1), np.float32)


def chance_of(log_odds: Array) -> Array:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def points(chances: Array) -> Array:
    """The mean score of a game without a cube."""
    return chances @ _POINTS - 1


def turned(chances: Array) -> Array:
    """The same chances, for the other side."""
    other = chances[..., [0, 3, 4, 1, 2]]
    other[..., 0] = 1 - other[..., 0]
    return other


def over(positions: Array) -> Array:
    return positions.max(axis=-1) <= 0


def _gammons_possible(positions: Array) -> tuple[Array, Array]:
    """To be won, and to be lost."""
    own = np.maximum(positions, 0).sum(axis=-1, dtype=np.int8)
    return own - positions.sum(axis=-1, dtype=np.int8) == CHECKERS, own == CHECKERS


def conditions(positions: Array, chances: Array) -> Array:
    """The judge rates each outcome as a share of a wider one. These are the wider ones' chances."""
    can_win, can_lose = _gammons_possible(positions)
    win, gammon, _, lose_gammon, _ = np.moveaxis(chances, -1, 0)
    wider = (np.ones_like(win), win * can_win, gammon, (1 - win) * can_lose, lose_gammon)
    return np.stack(wider, axis=-1)


def chances_of(positions: Array, log_odds: Array) -> Array:
    """From the judge's outputs, or from the rules where the game is over."""
    can_win, can_lose = _gammons_possible(positions)
    shares = chance_of(log_odds)
    ended = over(positions)
    shares[ended, :2] = 1
    shares[ended, 2] = positions[ended, : HOME + 1].any(axis=1)
    shares[:, 1] *= shares[:, 0] * can_win
    shares[:, 2] *= shares[:, 1]
    shares[:, 3] *= (1 - shares[:, 0]) * can_lose
    shares[:, 4] *= shares[:, 3]
    return shares
