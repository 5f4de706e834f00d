"""A place at which play is going on, for the panel and the door alike."""

from __future__ import annotations

from .match import GAME_OVER

if False:  # for the type checker
    from .computer.thoughts import Answers, Heap
    from .computer.tutor import Tutor
    from .match import Match
    from .saves import Saves
    from .turn import Turn


class Table:
    """The match, the turn in hand, and the computer that sits beside them."""

    def __init__(self, saves: Saves, number: int, match: Match, heap: Heap) -> None:
        self.saves = saves
        self.number = number
        self.match = match
        self.turn: Turn | None = None  # from the roll until it is handed in
        self._heap, self._mark = heap, heap.mark()
        self._answers: Answers = {}
        self._tutor: Tutor | None = None

    @property
    def tutor(self) -> Tutor:
        """It comes when it is first wanted, so that the board is shown without waiting for it."""
        if not self._tutor:
            from .computer.tutor import Tutor

            self._tutor = Tutor(self.match, self._heap, self._answers)
        return self._tutor

    def save(self) -> None:
        if self.match.phase >= GAME_OVER:
            self.let_computer_go()  # the records' code comes next
        self.saves.save(self.number, self.match)

    def roll(self) -> Turn:
        """Saved before it is shown. The turn may have no move."""
        self.turn = turn = self.match.roll_dice()
        self.save()
        return turn

    def hand_in(self) -> None:
        assert self.turn
        self.match.hand_in(self.turn)
        self.turn = None
        self.save()

    def note_help(self) -> None:
        """It is saved before the help is shown."""
        self.match.hinted = True
        self.save()

    def let_computer_go(self) -> None:
        """Makes room for another screen. Its answers are kept, and a half-made one starts again."""
        if self._tutor:
            self._tutor.thoughts.let_go()
            if self._tutor.thoughts.needs_restart():  # so short that the screen needs this too
                self._tutor = None
                self._heap.restore(self._mark)
