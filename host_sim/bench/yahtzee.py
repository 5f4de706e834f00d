"""How well the Yahtzee computer plays: exactly at the top level, and by playing at each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from firmware.games.chance import Chance, seeded
from firmware.games.yahtzee import hands, table
from firmware.games.yahtzee.computer import PERFECT, Player
from firmware.games.yahtzee.hands import HANDS, HOLDS
from firmware.games.yahtzee.rules import (
    BONUS,
    BONUS_AT,
    BOXES,
    DICE,
    FIFTY,
    THROWS,
    UPPER_BOXES,
    YAHTZEE,
    Card,
    Game,
)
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
    points: np.ndarray  # [box, throw]


@cache
def _hands() -> _Hands:
    more = np.array(list(hands.STEPS)).reshape(HOLDS, 6).T + np.arange(HOLDS)
    fewer = np.zeros((6, HANDS), dtype=int)
    np.put_along_axis(fewer, more, np.arange(HOLDS)[None], axis=1)
    return _Hands(more, fewer, np.array([list(hands.points(box)) for box in range(BOXES)]))


def _endings(card: Card, uppers: list[int], to_come: np.ndarray, unit: int) -> np.ndarray:
    """[box, throw, upper total]: the worth of filling that box, or -1 where that is refused.

    `to_come` is by [Yahtzee box holds 50, open boxes, upper total], in `unit`s to a point.
    """
    points, extra = _hands().points.copy(), np.zeros((HANDS - HOLDS, 1), dtype=int)
    refused = np.zeros(points.shape, dtype=bool)
    for dice in filter(card.is_joker, ([face] * DICE for face in range(1, 7))):
        throw = hands.number(dice) - HOLDS
        points[:, throw], extra[throw] = card.scores(dice), card.extra_for(dice)
        refused[:, throw] = [box not in card.allowed(dice) for box in range(BOXES)]
    before = np.array(uppers)
    worth = np.full((BOXES, HANDS - HOLDS, len(uppers)), -1, to_come.dtype)
    for box in filter(card.is_open, range(BOXES)):
        gain = points[box][:, None]
        after = np.minimum(before + gain, BONUS_AT) if box < UPPER_BOXES else before
        fifty = (gain if box == YAHTZEE else card.points[YAHTZEE]) // FIFTY * card.modern
        gain = gain + extra + BONUS * ((before < BONUS_AT) & (after == BONUS_AT))
        worth[box] = gain * unit + to_come[fifty, card.open ^ 1 << box, after]
    worth[refused] = -1
    return worth


def _cards(boxes: int, modern: bool) -> Iterator[Card]:
    """Every state of the boxes within `boxes`, each after those that it can lead to."""
    for open_boxes in range(boxes + 1):
        if not open_boxes & ~boxes:
            for points in (0, FIFTY) if modern and not open_boxes >> YAHTZEE & 1 else (0,):
                card = Card(modern)
                card.open, card.points[YAHTZEE] = open_boxes, points
                yield card


def beliefs(cards: Iterable[Card]) -> np.ndarray:
    """What the firmware reads from its table for these cards, laid out for `_endings`."""
    to_come = np.zeros((2, _ALL_OPEN + 1, len(_UPPERS)), dtype=np.int64)
    with table.Table() as figures:
        for card in cards:
            fifty = card.points[YAHTZEE] > 0
            to_come[int(fifty), card.open] = figures.to_come(card.open, _UPPERS)
            to_come[int(fifty), card.open] += card.modern * figures.correction(card.open, fifty)
    return to_come


def _average(throws: np.ndarray) -> np.ndarray:
    """`hands.average` for many columns at once. Integers round down, as they do there."""
    worth = np.empty((HANDS, throws.shape[1]), throws.dtype)
    worth[HOLDS:] = throws
    for size in range(4, -1, -1):
        group = slice(*_FIRST_OF_SIZE[size : size + 2])
        total = worth[_hands().more[:, group]].sum(axis=0)
        worth[group] = total / 6 if throws.dtype == float else total // 6
    return worth[:HOLDS]


def policy(card: Card, uppers: list[int], believed: np.ndarray) -> Policy:
    """What `Player(3)` does with every throw. Each worth carries its tie rule in its low bits."""
    fewer = _hands().fewer
    endings = _endings(card, uppers, believed, table.POINT)
    ranked = (endings << 4 | 15 - np.arange(BOXES)[:, None, None]).max(axis=0)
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


def expected_score(boxes: int = _ALL_OPEN, upper: int = 0, modern: bool = False) -> float:
    """The further points that `Player(3)` really averages, whatever its table believes."""
    cards = list(_cards(boxes, modern))
    believed = beliefs(cards)
    to_come = np.zeros(believed.shape)
    for card in filter(lambda card: card.open, cards):
        # A bonus that is out of reach is played like one that is won.
        uppers = [*table.in_play(card.open), BONUS_AT]
        box, holds = policy(card, uppers, believed)
        stick = worth = np.take_along_axis(_endings(card, uppers, to_come, 1), box[None], 0)[0]
        for hold in holds:
            thrown = np.take_along_axis(_average(worth), np.minimum(hold, HOLDS - 1), axis=0)
            worth = np.where(hold == STICK, stick, thrown)
        expected = _average(worth)[0]
        row = to_come[card.points[YAHTZEE] // FIFTY, card.open]
        row[:] = expected[-1]
        row[uppers] = expected
    return float(to_come[0, boxes, min(upper, BONUS_AT)])


def play(level: int, seed: bytes, modern: bool = False) -> Game:
    """One whole game of patience by the computer."""
    game = Game(seeded(b"dice" + seed).state(), 1, modern)
    return play_on(game, Player(level), seeded(b"slips" + seed))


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
        for rules, modern in (("Z88", False), ("modern", True)):
            exact = expected_score(modern=modern)
            yield f"Yahtzee level {PERFECT}: exact expected score {exact:.4f} by {rules} rules"
    count = _FULL_SIZE if games is None else games
    for level in range(1, PERFECT + 1):
        totals = [play(level, f"{seed} {n}".encode()).cards[0].total() for n in range(count)]
        line = f"Yahtzee level {level}: mean {fmean(totals):.1f}"
        if count > 1:
            line += f" +/- {1.96 * stdev(totals) / count**0.5:.1f} (95%, {count:,} games)"
        yield line
