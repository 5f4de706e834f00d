"""The computer player. Level 3 is perfect; 1 and 2 go by rules of thumb, and slip."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from firmware.games.yahtzee import table
from firmware.games.yahtzee.rules import (
    ALL_HELD,
    BONUS,
    BONUS_AT,
    BOXES,
    DICE,
    UPPER_BOXES,
    kept,
    scores,
)
from firmware.games.yahtzee.table import POINT
from firmware.games.yahtzee.turn import Turn

if False:  # for the type checker
    from collections.abc import Generator

    from firmware.games.chance import Chance
    from firmware.games.yahtzee.rules import Card, Game
    from firmware.games.yahtzee.turn import Move

PERFECT = 3
HUNDREDTH = POINT // 100
_ROUNDING = const(14)  # hundredths of a point: the table cannot tell closer moves apart

Mistake = namedtuple("Mistake", ("loss", "round", "throw", "dice", "made", "best"))

# Roughly what each box makes in a good game, and so what using it up now gives away.
_USUAL = (2, 5, 8, 11, 14, 17, 20, 12, 20, 27, 28, 14, 22)
# By level: percent heed paid to _USUAL, percent heed paid to the bonus (a beginner squanders
# the upper boxes), and by how many hundredths of a point a hold and a box can be misjudged.
_HABITS = {1: (0, -40, 6000, 2000), 2: (55, 35, 520, 400)}


def perfect_turn(card: Card) -> Turn:
    """The card's next turn by the table. Raises ValueError if that cannot be read."""
    upper = card.upper()
    after: list[list[int]] = [[] for _ in range(BOXES)]
    with table.Table() as figures:
        for box in range(BOXES):
            if card.is_open(box):
                counts = range(DICE + 1 if box < UPPER_BOXES else 1)
                totals = [upper + count * (box + 1) for count in counts]
                after[box] = figures.to_come(card.open ^ 1 << box, totals)
                for count in counts:
                    if upper < BONUS_AT <= totals[count]:
                        after[box][count] += BONUS * POINT
    return Turn(after)


def judge(turn: Turn, game: Game, made: Move) -> Mistake | None:
    """What a move that is about to be made would lose, by `perfect_turn`."""
    worth, best = turn.best(game.dice, game.throws_left())
    gap = worth - turn.worth(game.dice, game.throws_left(), made)
    if gap < _ROUNDING * HUNDREDTH:
        return None
    loss = (gap + HUNDREDTH // 2) // HUNDREDTH
    return Mistake(loss, game.round(), game.throws, game.dice, made, best)


def _guessed_turn(card: Card, level: int) -> Turn:
    thrift, ambition, _, _ = _HABITS[level]
    if card.bonus() is not None:
        ambition = 0
    after: list[list[int]] = [[] for _ in range(BOXES)]
    for box in range(BOXES):
        if card.is_open(box):
            left = (50 * 100 - thrift * _USUAL[box]) * HUNDREDTH  # 50 keeps every worth positive
            after[box] = [left]
            if box < UPPER_BOXES:  # three of each face is just enough for the bonus
                die = ambition * (box + 1) * HUNDREDTH
                after[box] = [left + (count - 3) * die for count in range(DICE + 1)]
    return Turn(after)


def _is_natural(hold: list[int], dice: list[int]) -> bool:
    """Would it tempt a person: the makings of a run, every die of a number, or high dice?"""
    faces = set(hold)
    if len(faces) == len(hold) >= 3 and max(hold) - min(hold) <= len(hold):
        return True
    if not hold or sum([dice.count(face) for face in faces]) != len(hold):
        return False
    return len(hold) >= 2 * len(faces) or (min(hold) >= 5 and len(set(dice)) >= 4)


def _slip(ranked: list[tuple[int, int]], blur: int, chance: Chance) -> int:
    """The choice that looks best when each worth is overrated by up to `blur` hundredths."""
    return max([(worth + chance.below(blur) * HUNDREDTH, choice) for worth, choice in ranked])[1]


class Player:
    """Chooses moves at one level, and keeps its working for the rest of the turn."""

    def __init__(self, level: int) -> None:
        self.level = level
        self.to_come = 0  # hundredths of a point, as of the last choice at level 3
        self._card_state = (0, 0)
        self._turn = Turn([])

    def study(self, card: Card, throws_left: int) -> Generator[None, None, Turn]:
        """Work out the card's turn in slices. It is safe to drop the generator part way."""
        card_state = (card.open, card.upper())
        if card_state != self._card_state:
            if self.level == PERFECT:
                self._turn = perfect_turn(card)
            else:
                self._turn = _guessed_turn(card, self.level)
            self._card_state = card_state
            yield
        if throws_left:
            yield from self._turn.think()
        return self._turn

    def choose(
        self, card: Card, dice: list[int], throws_left: int, chance: Chance
    ) -> Generator[None, None, Move]:
        turn = yield from self.study(card, throws_left)
        worth, move = turn.best(dice, throws_left)
        if self.level == PERFECT:
            self.to_come = (worth + HUNDREDTH // 2) // HUNDREDTH
            return move

        yield
        _, _, hold_blur, box_blur = _HABITS[self.level]
        boxes, points = turn.boxes(dice), scores(dice)
        if not throws_left:  # nobody takes a nought by accident
            tempting = [(worth, box) for worth, box in boxes if box == move[0] or points[box]]
            return _slip(tempting, box_blur, chance), ALL_HELD
        if move[0] is not None:
            return move
        holds = turn.holds(dice, throws_left)
        yield
        tempting = [
            (worth, held)
            for worth, _, held in holds
            if held == move[1] or _is_natural(kept(dice, held), dice)
        ]
        worth, box = boxes[0]
        if 2 * points[box] >= _USUAL[box]:  # good enough to settle for
            tempting.append((worth, ALL_HELD))
        held = _slip(tempting, hold_blur, chance)
        return (box if held == ALL_HELD else None), held
