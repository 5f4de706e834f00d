"""The computer's part in a place, the same for both faces."""

from __future__ import annotations

from firmware.games.backgammon.computer import choice
from firmware.games.backgammon.computer.tutor import stakes
from firmware.games.backgammon.match import DOUBLED

if False:  # for the type checker
    from firmware.games.backgammon.computer.tutor import Thought, Tutor
    from firmware.games.backgammon.match import Match


def consider(match: Match, tutor: Tutor) -> Thought[None]:
    """What comes before its roll: it rates the person's turn, then doubles or answers a double."""
    answering = match.phase == DOUBLED
    if match.unrated and not answering:
        yield from tutor.rate_last_turn()
    doubler = 1 - match.side if answering else match.side
    score = stakes(match, doubler)
    if not score or not (answering or match.may_double()):
        return
    from firmware.games.backgammon.computer import cube

    verdict = yield from cube.judge(match.seen_by(doubler), score)
    level, seed = match.level(), match.chance.state()
    if answering:
        if match.unrated:
            match.note_cube(cube.double_loss(verdict, True))
            match.unrated = False
        match.answer(cube.takes(verdict, level, seed))
    elif cube.doubles(verdict, level, seed):
        # Saved with the offer, so that the person's answer is rated without a wait.
        match.take_loss = cube.take_loss(verdict, True) - cube.take_loss(verdict, False)
        match.double()


def play(match: Match) -> Thought[list[tuple[int, int]]]:
    """Its steps for the roll that is down."""
    assert match.roll
    side, seed = match.side, match.chance.state()  # so its slips are the same after a restart
    position, score = match.seen_by(side), stakes(match, side)
    return (yield from choice.choose(position, match.roll, score, match.level(), seed))
