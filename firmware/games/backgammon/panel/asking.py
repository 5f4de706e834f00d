"""What may open over the board: hints, warnings, the cube's questions and the details."""

from __future__ import annotations

from .watching import Watching

if False:  # for the type checker
    from firmware.ui.host import Mark
    from firmware.ui.screen import Script

    from ..computer.choice import Rated
    from ..navigator import Playing, Steps
    from ..slips import CubeAdvice, Slip


class Asking:
    """Opens one screen, and is unloaded with it."""

    def __init__(self, play: Playing, mark: Mark) -> None:
        self._play = play
        self._host = play.host
        self._match = play.table.match
        self._mark = mark

    def tell(self, text: str) -> None:
        from firmware.ui.menu import Message

        self._host.push(Message(self._host, text), self._mark)

    def details(self) -> None:
        from .options import Details

        self._host.push(Details(self._host, self._play.table.saves, self._match), self._mark)

    def first_hint(self) -> None:
        from firmware.ui.menu import Question

        play = self._play
        cost = "\nA win will then stay out of your records." if self._match.rival() else ""

        def agreed() -> None:
            play.table.note_help()
            play.hint()

        self._host.push(Question(self._host, "Take a hint?" + cost, agreed), self._mark)

    def best_plays(self, best: list[Rated]) -> None:
        from .hints import Hint

        hint = Hint(self._host, self._play.animation, self._match, best, self._make)
        self._host.push(hint, self._mark)

    def warn(self, slip: Slip) -> None:
        from .comparison import Warn

        warning = Warn(self._host, self._play.animation, self._match, slip, self._make)
        self._host.push(warning, self._mark)

    def _make(self, steps: Steps) -> None:
        assert self._play.table.turn
        self._play.table.turn.restart()
        self._play.settle(steps)

    def cube(self, advice: CubeAdvice | None = None) -> None:
        from .cube_question import CubeQuestion

        play = self._play

        def decided(yes: bool) -> None:
            play.run(self._decide(yes))

        self._host.push(
            CubeQuestion(self._host, self._match, advice, decided, play.hint), self._mark
        )

    def _decide(self, yes: bool) -> Script:
        play, table = self._play, self._play.table
        if self._match.may_double():
            self._match.double()
        else:
            yield from Watching(play).wait_for(table.tutor.answer(yes))
        table.save()
        play.next_turn()
