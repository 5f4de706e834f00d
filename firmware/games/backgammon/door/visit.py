"""The original's text door.

The heap cannot hold all of it beside the computer at work. So its parts are imported for as
long as they talk, and the computer for as long as it thinks.
"""

from __future__ import annotations

from firmware.games.backgammon.door.terminal import Terminal

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.door.terminal import Machine, Sitting, Talk
    from firmware.games.backgammon.saves import Saves


class Door:
    """One visit, a step at a time. While it is `listening`, a step takes a key of the keyboard."""

    def __init__(self, saves: Saves, write: Callable[[str], object], host: Machine) -> None:
        self.closed = self.listening = False
        self._saves = saves
        self._terminal = Terminal(write)
        self._host = host
        self._talk = self._visit()

    def step(self, key: str | None = None) -> None:
        try:
            self.listening = bool(self._talk.send(key))
        except StopIteration:
            self.closed, self.listening = True, False

    def _visit(self) -> Talk[None]:
        host = self._host
        mark = host.mark()
        while sitting := (yield from self._menu()):
            host.restore(mark)
            yield from self._play(sitting)
            while sitting.thought:
                host.restore(mark)
                yield from self._think(sitting)
                host.restore(mark)
                yield from self._play(sitting)
            host.restore(mark)

    def _menu(self) -> Talk[Sitting | None]:
        from firmware.games.backgammon.door.menu import main_menu

        return main_menu(self._terminal, self._saves, self._host)

    def _play(self, sitting: Sitting) -> Talk[None]:
        from firmware.games.backgammon.door.play import go_on

        return go_on(self._terminal, sitting, self._host)

    def _think(self, sitting: Sitting) -> Talk[None]:
        match, thought, hinted = sitting.match, sitting.thought, sitting.match.hinted
        assert thought
        sitting.thought = sitting.answer = None
        try:
            sitting.answer = yield from thought
        except ValueError as error:
            self._terminal.say("no computer", error)
        if match.hinted != hinted:  # saved before the help is shown
            sitting.save()
            if match.rival():
                self._terminal.say("hinted", "match" if match.length else "game")
