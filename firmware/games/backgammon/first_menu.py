"""Backgammon's first menu."""

from __future__ import annotations

from firmware.games.backgammon.grid import Grid
from firmware.ui.menu import Menu

if False:  # for the type checker
    from firmware.games.backgammon.ways import Ways
    from firmware.ui.screen import Item


class FirstMenu(Menu):
    """It takes the door's letters too."""

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways.host, "Backgammon", self._list)
        self._ways = ways
        self._set = 0

    def _list(self) -> list[Item]:
        return [
            ("Quick game", "or match", self._quick),
            ("Games, set 1", "", lambda: self.open_grid(0)),
            ("Games, set 2", "", lambda: self.open_grid(1)),
            ("How to play", "", lambda: self.host.help(1)),
            ("Text door", "over USB", self._door),
            ("Records", "", self._records),
            ("Options", "", self._ways.details),
        ]

    def typed(self, key: str) -> str | None:
        if key == "C":
            self.open_grid(1 - self._set)
        elif key in ("E", "M", "V", "A", "R", "K"):
            self.open_grid(self._set, key)
        else:
            return {"I": "4", "Q": "*"}.get(key) or super().typed(key)
        return None

    def open_grid(self, which: int, letter: str = "") -> None:
        self._set = which
        self.host.push(Grid(self._ways, which, letter))

    def _quick(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.quick_menu import QuickMenu

        self.host.push(QuickMenu(self._ways), mark)

    def _door(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.door_screen import DoorScreen

        self.host.push(DoorScreen(self.host, self._ways.saves), mark)

    def _records(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.record_pages import record_book

        self.host.push(record_book(self.host), mark)
