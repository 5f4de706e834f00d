"""How well the Yahtzee computer plays: exactly at the top level, and by playing at each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from firmware.games.chance import Chance, seeded
from firmware.games.yahtzee import hands, table
from firmware.games.yahtzee.computer import PERFECT, Player
from firmware.games.yahtzee.hands import HANDS, HOLDS
from firmware.games.yahtzee.rules import BONUS, BONUS_AT, BOXES, THROWS, UPPER_BOXES, Game
from host_sim.advice.thinking import finish

_FULL_SIZE = 2000
_ALL_OPEN = (1 << BOXES) - 1
_UPPERS = list(range(BONUS_AT + 1))
_FIRST_OF_SIZE = (0, 1, 7, 28, 84, HOLDS, HANDS)
STICK = 511  # in place of a hand's number; above them all, so that sticking wins ties


class Policy(NamedTuple):
    """The firmware's choices for one set of open boxes, by [throw, upper total]."""

    box: np.ndarray
    holds: list[np.ndarray]  # by throws left - 1: a hand's number, or STICK


class _Hands(NamedTuple):
    more: np.ndarray  # [face, hold]: the hand with one die more
    fewer: np.ndarray  # [face, hand]: with one die fewer, or with none where it lacks that face
    gain: np.ndarray  # [box, throw, upper total]: the points, with any bonus that they win
    upper_after: np.ndarray  # likewise


@cache
def _hands() -> _Hands:
    more = np.array(list(hands.STEPS)).reshape(HOLDS, 6).T + np.arange(HOLDS)
    fewer = np.zeros((6, HANDS), dtype=int)
    np.put_along_axis(fewer, more, np.arange(HOLDS)[None], axis=1)
    points = np.array([list(hands.points(box)) for box in range(BOXES)])[:, :, None]
    is_upper = (np.arange(BOXES) < UPPER_BOXES)[:, None, None]
    after = np.minimum(_UPPERS + points * is_upper, BONUS_AT)
    wins_bonus = (np.array(_UPPERS) < BONUS_AT) & (after == BONUS_AT)
    return _Hands(more, fewer, points + BONUS * wins_bonus, after)


def _average(throws: np.ndarray) -> np.ndarray:
    """`hands.average` for many columns at once. Integers round down, as they do there."""
    worth = np.empty((HANDS, throws.shape[1]), throws.dtype)
    worth[HOLDS:] = throws
    for size in range(4, -1, -1):
        group = slice(*_FIRST_OF_SIZE[size : size + 2])
        total = worth[_hands().more[:, group]].sum(axis=0)
        worth[group] = total / 6 if throws.dtype == float else total // 6
    return worth[:HOLDS]


def policy(open_boxes: int, uppers: list[int]) -> Policy:
    """What `Player(3)` does with every throw. Each worth carries its tie rule in its low bits."""
    _, fewer, gain, upper_after = _hands()
    ranked = np.zeros((HANDS - HOLDS, len(uppers)), dtype=np.int64)
    with table.Table() as figures:
        for box in range(BOXES):
            if open_boxes >> box & 1:
                rest = np.array(figures.to_come(open_boxes ^ 1 << box, _UPPERS))
                worth = gain[box][:, uppers] * table.POINT + rest[upper_after[box][:, uppers]]
                np.maximum(ranked, worth << 4 | 15 - box, out=ranked)
    chosen = Policy(15 - (ranked & 15), [])
    stick = worth = ranked >> 4
    for _ in range(THROWS - 1):
        ranked = np.concatenate(
            [_average(worth) << 9 | np.arange(HOLDS)[:, None], stick << 9 | STICK]
        )
        for size in range(1, 6):
            group = slice(*_FIRST_OF_SIZE[size : size + 2])
            np.maximum(ranked[group], ranked[fewer[:, group]].max(axis=0), out=ranked[group])
        chosen.holds.append(ranked[HOLDS:] & 511)
        worth = ranked[HOLDS:] >> 9
    return chosen


def expected_score(boxes: int = _ALL_OPEN, upper: int = 0) -> float:
    """The further points that `Player(3)` really averages, whatever its table believes."""
    _, _, gain, upper_after = _hands()
    throws = np.arange(HANDS - HOLDS)[:, None]
    to_come = np.zeros((boxes + 1, len(_UPPERS)))
    for open_boxes in range(1, boxes + 1):
        if open_boxes & ~boxes:
            continue
        # A bonus that is out of reach is played like one that is won.
        uppers = [*table.in_play(open_boxes), BONUS_AT]
        box, holds = policy(open_boxes, uppers)
        ending = (box, throws, np.array(uppers))
        stick = worth = gain[ending] + to_come[open_boxes ^ 1 << box, upper_after[ending]]
        for hold in holds:
            thrown = np.take_along_axis(_average(worth), np.minimum(hold, HOLDS - 1), axis=0)
            worth = np.where(hold == STICK, stick, thrown)
        expected = _average(worth)[0]
        to_come[open_boxes] = expected[-1]
        to_come[open_boxes, uppers] = expected
    return float(to_come[boxes, min(upper, BONUS_AT)])


def play(level: int, seed: bytes) -> Game:
    """One whole game of patience by the computer."""
    return play_on(Game(seeded(b"dice" + seed).state(), 1), Player(level), seeded(b"slips" + seed))


def play_on(game: Game, player: Player, slips: Chance) -> Game:
    """Play to the end, starting with a throw."""
    while not game.over:
        game.throw()
        box, held = finish(player.choose(game.card, game.dice, THROWS - game.throws, slips))
        if box is None:
            game.hold(held)
        else:
            game.stick()
            game.fill(box)
    return game


def report(games: int | None, seed: int) -> Iterator[str]:
    """The exact figure visits every card, so only a full-size run includes it."""
    if games is None:
        yield f"Yahtzee level {PERFECT}: exact expected score {expected_score():.4f}"
    count = _FULL_SIZE if games is None else games
    for level in range(1, PERFECT + 1):
        totals = [play(level, f"{seed} {n}".encode()).cards[0].total() for n in range(count)]
        line = f"Yahtzee level {level}: mean {fmean(totals):.1f}"
        if count > 1:
            line += f" +/- {1.96 * stdev(totals) / count**0.5:.1f} (95%, {count:,} games)"
        yield line
