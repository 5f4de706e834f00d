"""Positions for the tests of the rules and of the computer."""

import json
import random
from pathlib import Path

from firmware.games.backgammon.rules import BAR, dice_of, flipped, move, opening, steps

_FILE = json.loads((Path(__file__).parents[1] / "cases" / "backgammon.json").read_text())
CASES, WIDEST = _FILE["cases"], _FILE["widest"]


def position_of(mover, opponent):
    """From each side's {point: checkers}, both numbered as the mover sees them."""
    return [mover.get(point, 0) - opponent.get(point, 0) for point in range(BAR + 1)]


def random_turns(count, seed):
    """(position, roll) from whole games of random steps, which bump and block a great deal."""
    dice = random.Random(seed)
    position = opening()
    for _ in range(count):
        roll = dice.randint(1, 6), dice.randint(1, 6)
        yield list(position), roll
        left = dice_of(roll)
        while choices := steps(position, left):
            source, die = dice.choice(choices)
            move(position, source, die)
            left.remove(die)
        position = flipped(position) if max(position) > 0 else opening()


def reached_by_steps(position, roll):
    """Every position in which a turn can end when it is played one checker at a time."""
    ends, seen = set(), set()
    waiting = [(tuple(position), tuple(dice_of(roll)))]
    while waiting:
        board, dice = waiting.pop()
        choices = steps(list(board), list(dice))
        if not choices:
            ends.add(board)
        for source, die in choices:
            after, left = list(board), list(dice)
            move(after, source, die)
            left.remove(die)
            state = tuple(after), tuple(left)
            if state not in seen:
                seen.add(state)
                waiting.append(state)
    return ends
