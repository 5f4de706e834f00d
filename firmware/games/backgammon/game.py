"""The ways between backgammon's screens. The heap has room for the code of one at a time."""

from __future__ import annotations

from firmware.games.backgammon.match import GAME_OVER, SEATING
from firmware.games.backgammon.saves import GAMES, OPEN, Saves

if False:  # for the type checker
    from firmware.games.backgammon.match import Match
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Screen


def start(host: Host) -> None:
    navigator = Navigator(host)
    last = host.saves.get(OPEN)
    if last and last[0] < GAMES and navigator.saves.glance(last[0]).playing():
        navigator.open(last[0])
    else:
        navigator.back()


class Navigator:
    """Puts the first menu, board, results or door in one another's place. See navigator.pyi."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._mark = host.mark()
        self._put = host.push
        self.saves = Saves(host.saves)
        self.grid: int | None = None

    def _show(self, screen: Screen) -> None:
        self._put(screen)
        self._put = self.host.replace

    def back(self) -> None:
        self.host.restore(self._mark)
        from firmware.games.backgammon.panel.menus import FirstMenu

        menu = FirstMenu(self)
        self._show(menu)
        if self.grid is not None:
            menu.open_grid(self.grid)
        self.grid = None

    def open(self, number: int, viewing: bool = False) -> None:
        match = self.saves.load(number)
        self.host.restore(self._mark)
        if match.phase == SEATING:  # its save cannot be read
            self.back()
        elif viewing:
            from firmware.games.backgammon.panel.spectator import Spectator

            self._show(Spectator(self, number, match))
        elif match.phase < GAME_OVER:
            from firmware.games.backgammon.panel.play import Play

            self._show(Play(self, number, match))
        else:
            from firmware.games.backgammon.panel.results import Results

            self._show(Results(self, number, match))

    def door(self) -> None:
        self.host.restore(self._mark)
        from firmware.games.backgammon.door.screen import DoorScreen

        self._show(DoorScreen(self))

    def details(self, match: Match | None = None) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.panel.options import Details

        self.host.push(Details(self.host, self.saves, match), mark)

    def resign(self, match: Match, side: int, then: Action) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.panel.resigning import asking_to_resign

        self.host.push(asking_to_resign(self.host, match, side, then), mark)
