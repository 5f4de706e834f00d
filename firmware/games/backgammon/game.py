"""Backgammon's first menu, and the ways between its screens. Each is loaded only while open."""

from __future__ import annotations

from firmware.games.backgammon.match import GAME_OVER, Match
from firmware.games.backgammon.saves import GAMES, OPEN, SET, Saves
from firmware.ui.menu import Menu

if False:  # for the type checker
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Item

_DOOR_LETTERS = {"I": "4", "Q": "*"}


def start(host: Host) -> None:
    navigator = Navigator(host)
    host.push(navigator)
    last = host.saves.get(OPEN)
    if last and last[0] < GAMES and navigator.saves.glance(last[0]).playing():
        navigator.play(last[0])


class Navigator(Menu):
    """The first menu. The grid, the board and the results each stand directly on it."""

    def __init__(self, host: Host) -> None:
        super().__init__(host, "Backgammon", self._choices)
        self.saves = Saves(host.saves)
        self._set = 0
        self._from_grid = False

    def resume(self) -> None:
        self._from_grid = False
        super().resume()

    def _choices(self) -> list[Item]:
        return [
            ("Quick game", "or match", self._quick),
            ("Games, set 1", "", lambda: self.grid(0)),
            ("Games, set 2", "", lambda: self.grid(1)),
            ("How to play", "", lambda: self.host.help(1)),
            ("Text door", "over USB", self._door),
            ("Records", "", self.records),
            ("Options", "", self.details),
        ]

    def typed(self, key: str) -> str | None:
        if key == "C":
            self.grid(1 - self._set)
        elif key in ("E", "M", "V", "A", "R", "K"):
            self.grid(self._set, key)
        else:
            return _DOOR_LETTERS.get(key) or super().typed(key)
        return None

    def _quick(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.seating import QuickMenu

        self.host.push(QuickMenu(self), mark)

    def _door(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.door_screen import DoorScreen

        self.host.push(DoorScreen(self.host, self.saves), mark)

    def details(self, match: Match | None = None) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.details import Details

        self.host.push(Details(self.host, self.saves, match), mark)

    def resign(self, match: Match, side: int, then: Action) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.resigning import resignation

        self.host.push(resignation(self.host, match, side, then), mark)

    def records(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.record_pages import record_book

        self.host.push(record_book(self.host), mark)

    def grid(self, which: int, letter: str = "") -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.grid import Grid

        self._set = which
        self.host.push(Grid(self, which, letter), mark)

    def from_grid(self, number: int, viewing: bool) -> None:
        self.host.pop()
        self._set, self._from_grid = number // SET, True
        (self.view if viewing else self.play)(number)

    def back(self) -> None:
        self.host.pop()
        if self._from_grid:
            self.grid(self._set)

    def play(self, number: int) -> None:
        """Goes on with a place, from wherever it stands."""
        self.host.saves.put({OPEN: bytes([number])})
        if self.saves.glance(number).phase >= GAME_OVER:
            self.results(number)
            return
        mark = self.host.mark()
        from firmware.games.backgammon.play import Play

        self.host.push(Play(self, number), mark)

    def view(self, number: int) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.viewing import Viewing

        self.host.push(Viewing(self, number), mark)

    def results(self, number: int) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.results import Results

        self.host.push(Results(self, number), mark)
