"""The tutor: hints, warnings, and the rating of a person's choices, for both faces."""

from __future__ import annotations

from micropython import const

from .. import rules, slips
from ..legal_plays import played
from ..match import DOUBLED
from ..slips import CubeAdvice, CubeSlip, Slip
from .stakes import BLUNDER, CENTRED, MOVER, OPPONENT, Stakes
from .thoughts import CUBE, RATING, STUDY, Thoughts

if False:  # for the type checker
    from collections.abc import Sequence

    from ..match import Match
    from ..notation import Step
    from .choice import Rated
    from .cube import View
    from .thoughts import Answers, Heap, Thought

    Review = tuple[Slip, bool]  # a play beside the best, and whether the plays differed in worth

_WORTH_SHOWING = const(20)  # thousandths of a point: a smaller loss is a matter of taste


def stakes(match: Match, side: int) -> Stakes | None:
    """The score and cube as this side sees them; none in the WWIV game."""
    if not match.length:
        return None
    owner = CENTRED if match.owner is None else MOVER if match.owner == side else OPPONENT
    away, other_away = match.length - match.scores[side], match.length - match.scores[1 - side]
    return Stakes(away, other_away, match.cube, owner, match.crawford)


class Tutor:
    """Watches one place. A thought may be dropped: only its last slice changes the match."""

    def __init__(self, match: Match, heap: Heap, answers: Answers) -> None:
        self._match = match
        self.thoughts = Thoughts(heap, answers)

    def best_plays(self, roll: tuple[int, int] | None = None) -> Thought[list[Rated]]:
        """Of this roll, or else of the one that is down."""
        match = self._match
        position, score = match.seen_by(match.side), stakes(match, match.side)
        return (yield from self.thoughts.ask(STUDY, position, roll or match.roll, score)).best

    def cube_view(self, doubler: int, position: list[int]) -> Thought[View]:
        score, levels = stakes(self._match, doubler), self._match.levels
        return self.thoughts.ask(
            CUBE + doubler, position, score, levels[doubler], levels[1 - doubler]
        )

    def cube_advice(self) -> Thought[CubeAdvice]:
        """For the side that may double, or must answer."""
        match = self._match
        answering = match.phase == DOUBLED
        doubler = 1 - match.side if answering else match.side
        view = yield from self.cube_view(doubler, match.seen_by(doubler))
        return view.answering if answering else view.doubling

    def blunder(self, steps: Sequence[Step]) -> Thought[Slip | None]:
        """If this play of the roll that is down is one."""
        match = self._match
        assert match.roll
        slip = (yield from self._review(match.side, match.seen_by(match.side), match.roll, steps))[
            0
        ]
        return slip if slip.loss >= BLUNDER else None

    def review_last_turn(self) -> Thought[tuple[list[int], View | None, Review | None]]:
        """Works back from the saved game, so that neither a quick Yes nor a cut escapes it."""
        match, view, review = self._match, None, None
        side, roll, steps = match.last_side, match.last_roll, match.last_steps
        assert roll
        before = list(match.seen_by(side))
        for step in reversed(steps):
            rules.unmove(before, *step)
        if steps:
            review = yield from self._review(side, before, roll, steps)
        if match.cube_open(side) and match.moves > len(steps):  # nobody doubles an opening roll
            view = yield from self.cube_view(side, before)
        return before, view, review

    def rate_last_turn(self) -> Thought[None]:
        match = self._match
        if not match.unrated:
            return
        before, view, review = yield from self.review_last_turn()
        if review:
            slip, matters = review
            if matters or slip.loss >= _WORTH_SHOWING:
                self._note(slip)
        if view and (view.close or view.doubling.yes):
            self._note_cube(match.last_side, before, view.doubling, False)
        match.unrated = False

    def rate_double(self, view: View) -> None:
        """The person's, which the computer is about to answer."""
        match = self._match
        if match.unrated:
            self._note_cube(1 - match.side, match.seen_by(1 - match.side), view.doubling, True)
            match.unrated = False

    def answer(self, take: bool) -> Thought[None]:
        """Gives a person's answer to a double, and rates it if that was the computer's."""
        match = self._match
        try:
            if match.rival():
                advice = yield from self.cube_advice()
                self._note_cube(match.side, match.seen_by(match.side), advice, take)
        except ValueError:
            pass  # the answer stands; the computer's turn will name the damaged file
        match.answer(take)

    def _review(
        self, side: int, before: list[int], roll: tuple[int, int], steps: Sequence[Step]
    ) -> Thought[Review]:
        score, play = stakes(self._match, side), [(source, die) for source, die, _ in steps]
        after = played(before, play)
        study = yield from self.thoughts.ask(STUDY, before, roll, score)
        for own in study.best:
            if played(before, own.play) == after:
                break
        else:
            own = yield from self.thoughts.ask(RATING, after, score)
        best = study.best[0]
        wins = ((own.win + 5) // 10, (best.win + 5) // 10)
        loss = max(best.equity - own.equity, 0)
        return Slip(loss, before, score, roll, play, best.play, wins), study.matters

    def _note_cube(self, side: int, position: list[int], advice: CubeAdvice, yes: bool) -> None:
        loss = 0 if yes == advice.yes else advice.cost
        self._match.cube_errors += loss >= _WORTH_SHOWING
        self._note(CubeSlip(loss, position, stakes(self._match, side), advice))

    def _note(self, slip: Slip | CubeSlip) -> None:
        self._match.error += slip.loss
        self._match.decisions += 1
        if slip.loss >= _WORTH_SHOWING:
            slips.keep(self._match, slip)
