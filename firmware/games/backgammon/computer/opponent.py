"""The computer's part at a table, the same for both faces: its turn, and what it does meanwhile."""

from __future__ import annotations

from .. import rules
from ..legal_plays import played
from ..match import DOUBLED, GAME_OVER
from .thoughts import REPLY
from .tutor import stakes

if False:  # for the type checker
    from collections.abc import Iterator

    from ..table import Table
    from .thoughts import Thought

# What a face may show in the course of the computer's turn.
DOUBLING, ANSWERED, ROLLED, STEPPED = range(1, 5)


def take_turn(table: Table) -> Iterator[int | None]:
    """Yields each of those, and None between slices. ValueError names a damaged file.

    The person's last turn is rated as late as it can be, so that the dice need not wait for it.
    """
    match, tutor, side = table.match, table.tutor, table.match.side
    if match.phase == DOUBLED:
        view = yield from tutor.cube_view(1 - side, match.seen_by(1 - side))
        tutor.rate_double(view)
        match.answer(view.takes)
        table.save()
        yield ANSWERED
    elif match.may_double() and (yield from tutor.cube_view(side, match.seen_by(side))).doubles:
        yield DOUBLING
        yield from tutor.rate_last_turn()
        match.double()
        table.save()
    else:
        turn = table.roll()
        yield ROLLED
        for step in (yield from _reply(table)) if turn.legal() else ():
            turn.step(*step)
            yield STEPPED
        yield from tutor.rate_last_turn()
        table.hand_in()


class Lookahead:
    """Uses spare time on what will be wanted next. It changes nothing in the game."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._situation: object = None
        self._work: Iterator[None] = iter(())

    def step(self) -> bool:
        """One slice. False if there was nothing to do."""
        match, turn = self._table.match, self._table.turn
        situation = (match.phase, match.side, match.moves, turn, turn and turn.steps[:])
        if situation != self._situation:
            self._situation, self._work = situation, _think_ahead(self._table)
        for _ in self._work:
            return True
        return False


def _think_ahead(table: Table) -> Iterator[None]:
    """The most urgent first."""
    match, tutor, turn = table.match, table.tutor, table.turn
    if match.phase >= GAME_OVER:
        return
    yield
    if (match.phase == DOUBLED or (turn and turn.steps)) and tutor.thoughts.needs_restart():
        return  # that would interrupt a choice, so it is put off until an answer is needed
    yield from tutor.thoughts.prepare()
    try:
        if match.level():
            if turn and not turn.steps:
                yield from _reply(table)
            if match.unrated and match.phase != DOUBLED:
                yield from tutor.review_last_turn()
        elif not turn:
            if match.phase == DOUBLED or match.may_double():
                yield from tutor.cube_advice()
            if match.phase != DOUBLED and match.last_roll:  # nothing of it shows until it is rolled
                yield from tutor.best_plays(match.coming_roll()[0])
        elif turn.legal():
            best = (yield from tutor.best_plays())[0].play
            if match.rival() and match.cube_open(turn.side) and match.moves:
                yield from tutor.cube_view(turn.side, match.seen_by(turn.side))
            yield from _foresee(table, played(match.seen_by(turn.side), best))  # the likeliest
        elif match.rival() and turn.steps:
            yield from _foresee(table, turn.position)
            yield from tutor.blunder(turn.steps)
    except ValueError:
        pass  # whoever asks for the answer will name the damaged file


def _foresee(table: Table, after: list[int]) -> Thought[None]:
    """Its turn after a person's play. The cube is judged without the coming roll."""
    match, side, position = table.match, 1 - table.match.side, rules.flipped(after)
    if not match.rival() or max(after) <= 0:
        return
    if not (match.cube_open(side) and (yield from table.tutor.cube_view(side, position)).doubles):
        roll, seed = match.coming_roll()
        yield from table.tutor.thoughts.ask(
            REPLY, position, roll, stakes(match, side), match.rival(), seed
        )


def _reply(table: Table) -> Thought[list[tuple[int, int]]]:
    match, side = table.match, table.match.side
    assert match.roll
    seed = match.chance.state()  # so that its slips are the same after a restart
    score = stakes(match, side)
    return table.tutor.thoughts.ask(
        REPLY, match.seen_by(side), match.roll, score, match.level(), seed
    )
