"""The tutor: hints, warnings, and the rating of a person's turns, for both faces."""

from __future__ import annotations

from micropython import const

from firmware.games.backgammon import packing, rules
from firmware.games.backgammon.computer import choice
from firmware.games.backgammon.computer.stakes import BLUNDER, CENTRED, MOVER, OPPONENT, Stakes
from firmware.games.backgammon.legal_plays import plays
from firmware.games.backgammon.match import DOUBLED

if False:  # for the type checker
    from collections.abc import Generator
    from typing import TypeVar

    from firmware.games.backgammon.computer.choice import Rated
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.turn import Turn

    T = TypeVar("T")
    Thought = Generator[None, None, T]  # yields between slices

_WORTH_SHOWING = const(20)  # thousandths of a point


def stakes(match: Match, side: int) -> Stakes | None:
    """The score and cube as this side sees them; none in the WWIV game."""
    if not match.length:
        return None
    owner = CENTRED if match.owner is None else MOVER if match.owner == side else OPPONENT
    away, other_away = match.length - match.scores[side], match.length - match.scores[1 - side]
    return Stakes(away, other_away, match.cube, owner, match.crawford)


class Tutor:
    """Watches one place. A thought may be dropped: only its last slice changes the match."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._studied: object = None  # the question that `_best` answers
        self._best: list[Rated] = []

    def study(self) -> Thought[list[Rated]]:
        """The best plays of the roll that is down. Done early, it makes all the rest quick."""
        match = self._match
        assert match.roll
        question = (match.seen_by(match.side), match.roll, stakes(match, match.side))
        if question != self._studied:
            self._best = yield from choice.best_plays(*question)
            self._studied = question
        return self._best

    def hint(self) -> Thought[list[Rated]]:
        best = yield from self.study()
        self._match.hinted = True
        return best

    def cube_hint(self) -> Thought[tuple[bool, int]]:
        """Whether to double, or to take, and the chance in thousandths of the side that asks."""
        from firmware.games.backgammon.computer import cube

        match = self._match
        answering = match.phase == DOUBLED
        doubler = 1 - match.side if answering else match.side
        score = stakes(match, doubler)
        assert score
        verdict = yield from cube.judge(match.seen_by(doubler), score)
        match.hinted = True
        if answering:
            return cube.takes(verdict), 1000 - verdict.win
        return cube.doubles(verdict), verdict.win

    def warning(self, turn: Turn) -> Thought[tuple[int, Rated] | None]:
        """The loss and the better play, if this turn is a blunder. A warning is a hint."""
        match = self._match
        assert match.roll
        before, after = match.seen_by(turn.side), list(turn.position)
        loss, best = yield from self._review(before, match.roll, turn.side, after)
        if loss < BLUNDER:
            return None
        match.hinted = True
        return loss, best

    def rate_last_turn(self) -> Thought[None]:
        """Works back from the saved game, so that neither a quick Yes nor a cut escapes it."""
        match = self._match
        side, roll = match.last_side, match.last_roll
        assert roll
        after = match.seen_by(side)
        before = list(after)
        for step in reversed(match.last_steps):
            rules.unmove(before, *step)
        not_doubling = yield from self._rate_not_doubling(before, side)
        if _has_choice(before, roll):
            loss, best = yield from self._review(before, roll, side, after)
            match.error += loss
            match.decisions += 1
            if loss >= _WORTH_SHOWING:
                played = [step[:2] for step in match.last_steps]
                packing.log_slip(match, loss, before, roll, (played, best.play))
        if not_doubling is not None:
            match.note_cube(not_doubling)
        match.unrated = False

    def _rate_not_doubling(self, position: list[int], side: int) -> Thought[int | None]:
        """None where there was nothing to decide."""
        match = self._match
        score, opening = stakes(match, side), match.moves == len(match.last_steps)
        if not score or opening or not match.cube_open(side):
            return None
        from firmware.games.backgammon.computer import cube

        verdict = yield from cube.judge(position, score)
        loss = cube.double_loss(verdict, False)
        return loss if loss or cube.is_close(verdict) else None

    def _review(
        self, before: list[int], roll: tuple[int, int], side: int, after: list[int]
    ) -> Thought[tuple[int, Rated]]:
        score = stakes(self._match, side)
        best = self._best[0] if (before, roll, score) == self._studied else None
        return choice.review(before, roll, score, after, best=best)


def _has_choice(position: list[int], roll: tuple[int, int]) -> bool:
    return len(list(zip(range(2), plays(position, rules.dice_of(roll))))) == 2
