"""The original's text door: from the main menu to a game, and back."""

from __future__ import annotations

from firmware.games.backgammon.computer.opponent import Lookahead
from firmware.games.backgammon.door.sitting import Sitting
from firmware.games.backgammon.door.terminal import Terminal

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.door.terminal import Machine, Talk
    from firmware.games.backgammon.saves import Saves


class Door:
    """One visit, a step at a time. While it is `listening`, a step takes a key of the keyboard."""

    def __init__(self, saves: Saves, write: Callable[[str], object], host: Machine) -> None:
        self.closed = self.listening = False
        self._lookahead: Lookahead | None = None
        self._talk = self._visit(Terminal(write), saves, host)

    def step(self, key: str | None = None) -> None:
        try:
            self.listening = bool(self._talk.send(key))
        except StopIteration:
            self.closed, self.listening = True, False

    def think_ahead(self) -> bool:
        """One slice, while no key has come. False if there was nothing to do."""
        return self._lookahead is not None and self._lookahead.step()

    def _visit(self, terminal: Terminal, saves: Saves, host: Machine) -> Talk[None]:
        mark = host.mark()
        while choice := (yield from _main_menu(terminal, saves, host)):
            host.restore(mark)
            yield from self._sit(Sitting(terminal, saves, host, *choice))
            host.restore(mark)

    def _sit(self, sitting: Sitting) -> Talk[None]:
        self._lookahead = Lookahead(sitting)
        yield from sitting.play()
        self._lookahead = None


def _main_menu(terminal: Terminal, saves: Saves, host: Machine) -> Talk[tuple[int, bool] | None]:
    """Like a screen, it is loaded only while it is open."""
    from firmware.games.backgammon.door.menu import main_menu

    return main_menu(terminal, saves, host)
