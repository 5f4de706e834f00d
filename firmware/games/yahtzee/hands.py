"""Dice without their order: the 462 hands of up to five, and sums over all of them.

Hands are numbered by size, then in dictionary order. The first 210 can be held; the other
252 are whole throws. Every generator here yields between slices of work.
"""

from __future__ import annotations

from firmware.games.yahtzee.rules import BOXES, scores

if False:  # for the type checker
    from collections.abc import Iterator

HOLDS, HANDS = 210, 462

# One more die, showing `face`, makes `hand` into hand + STEPS[6 * hand + face - 1].
STEPS = bytearray(6 * HOLDS)
# POINTS[box][hand - HOLDS] is what a throw scores there.
POINTS = [bytearray(HANDS - HOLDS) for _ in range(BOXES)]
_prepared = False


def number(dice: list[int]) -> int:
    hand = 0
    for die in dice:
        hand += STEPS[6 * hand + die - 1]
    return hand


def _advance(dice: list[int]) -> list[int]:
    """The next hand's dice, in rising order."""
    place = len(dice) - dice.count(6) - 1
    if place < 0:
        return [1] * (len(dice) + 1)
    return dice[:place] + [dice[place] + 1] * (len(dice) - place)


def prepare() -> Iterator[None]:
    """Fill STEPS and POINTS, once. Done at import, it would freeze the screen."""
    global _prepared
    if _prepared:
        return
    dice: list[int] = []
    unused = 1
    for hand in range(HOLDS):
        top, rest = max([1] + dice), number(dice[:-1])
        for face in range(1, 7):
            if face >= top:
                grown = unused
                unused += 1
            else:  # numbered already, with the last two dice the other way round
                grown = rest + STEPS[6 * rest + face - 1]
                grown += STEPS[6 * grown + top - 1]
            STEPS[6 * hand + face - 1] = grown - hand
        dice = _advance(dice)
        if hand % 16 == 15:
            yield
    for throw in range(HANDS - HOLDS):
        for column, points in zip(POINTS, scores(dice)):
            column[throw] = points
        dice = _advance(dice)
        if throw % 9 == 0:
            yield
    _prepared = True


def average(worth: list[int]) -> Iterator[None]:
    """From the worth of each throw, work out that of each hold, one die at a time."""
    for hand in range(HOLDS - 1, -1, -1):
        total = 0
        for step in STEPS[6 * hand : 6 * hand + 6]:
            total += worth[hand + step]
        worth[hand] = total // 6
        if hand % 53 == 0:
            yield


def best_within(worth: list[int]) -> Iterator[None]:
    """Raise each hand's worth to that of the best hold among its dice."""
    for hand in range(HOLDS):
        held = worth[hand]
        for step in STEPS[6 * hand : 6 * hand + 6]:
            if worth[hand + step] < held:
                worth[hand + step] = held
        if hand % 42 == 41:
            yield
