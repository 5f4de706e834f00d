"""The original's text door: its main menu, a game, and the results.

The game's talk stays loaded. The other two are loaded only while they are open, like screens.
"""

from __future__ import annotations

from ..computer.opponent import Lookahead
from ..match import GAME_OVER
from .sitting import Sitting
from .terminal import Terminal

if False:  # for the type checker
    from collections.abc import Callable

    from ..saves import Saves
    from .terminal import Machine, Talk


class Door:
    """One visit, a step at a time. While it is `listening`, a step takes a key of the keyboard."""

    def __init__(self, saves: Saves, write: Callable[[str], object], host: Machine) -> None:
        self.closed = self.listening = False
        self._terminal, self._saves, self._host = Terminal(write), saves, host
        self._mark = host.mark()
        self._sitting: Sitting | None = None
        self._lookahead: Lookahead | None = None
        self._talk = self._visit()

    def step(self, key: str | None = None) -> None:
        try:
            self.listening = bool(self._talk.send(key))
        except StopIteration:
            self.closed, self.listening = True, False
        if not self.listening:
            self._lookahead = None  # what it has worked out stays with the tutor

    def think_ahead(self) -> bool:
        """One slice, while no key has come. False if there was nothing to do."""
        if not self._sitting:
            return False
        self._lookahead = self._lookahead or Lookahead(self._sitting)
        return self._lookahead.step()

    def _visit(self) -> Talk[None]:
        while choice := (yield from self._main_menu()):
            self._host.restore(self._mark)
            self._sitting = Sitting(self._terminal, self._saves, self._host, *choice)
            yield from self._play(self._sitting)
            self._sitting = self._lookahead = None
            self._host.restore(self._mark)

    def _play(self, sitting: Sitting) -> Talk[None]:
        while True:
            staying = yield from sitting.play()
            if sitting.match.phase < GAME_OVER:
                return
            answer = yield from self._results(sitting, staying)
            if not answer:
                return
            self._host.restore(self._mark)
            sitting.next_game(answer == "D")

    def _main_menu(self) -> Talk[tuple[int, bool] | None]:
        from .menu import main_menu

        return main_menu(self._terminal, self._saves, self._host)

    def _results(self, sitting: Sitting, asking: bool) -> Talk[str]:
        from .review import results

        return results(self._terminal, sitting.match, asking)
