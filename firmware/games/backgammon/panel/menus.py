"""Backgammon's first menu, and the one that starts a quick game."""

from __future__ import annotations

from firmware.games.backgammon.match import LEVELS, OVER, STYLES, Match
from firmware.games.backgammon.panel.grid import Grid
from firmware.games.backgammon.saves import GAMES, OPEN
from firmware.ui.menu import Menu, Message, Question

if False:  # for the type checker
    from firmware.games.backgammon.navigator import Navigator
    from firmware.ui.screen import Action, Item


class FirstMenu(Menu):
    """It takes the door's letters too."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator.host, "Backgammon", self._list)
        self._navigator = navigator
        self._set = 0

    def _list(self) -> list[Item]:
        return [
            ("Quick game", "or match", self._quick),
            ("Games, set 1", "", lambda: self.open_grid(0)),
            ("Games, set 2", "", lambda: self.open_grid(1)),
            ("How to play", "", lambda: self.host.help(1)),
            ("Text door", "over USB", self._door),
            ("Records", "", self._records),
            ("Options", "", self._navigator.details),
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
        self.host.push(Grid(self._navigator, which, letter))

    def _quick(self) -> None:
        self.host.push(QuickMenu(self._navigator))

    def _door(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.door.screen import DoorScreen

        self.host.push(DoorScreen(self.host, self._navigator.saves), mark)

    def _records(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.panel.record_pages import record_book

        self.host.push(record_book(self.host), mark)


class QuickMenu(Menu):
    """Starts a game without names, in a place that it finds by itself."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator.host, "Quick game", self._choices)
        self._navigator = navigator
        self._match = Match(quick=True)

    def _choices(self) -> list[Item]:
        def against(level: int) -> Action:
            return lambda: self._find_place(level)

        items: list[Item] = [("Two players", "", against(0))]
        items += [("Play " + name, STYLES[at], against(at + 1)) for at, name in enumerate(LEVELS)]
        match = self._match
        return items + [("Match play", match.extent(), match.next_length)]

    def _find_place(self, level: int) -> None:
        host, free, finished = self.host, [], []
        for number in range(GAMES):
            match = self._navigator.saves.glance(number)
            if match.phase == OVER and match.quick:
                self._begin(number, level)
                return
            if match.phase == OVER:
                finished.append(number)
            elif not match.names:
                free.append(number)
        if free:
            self._begin(free[0], level)
        elif finished:
            text = "All 18 games are taken. Replace a finished one?"
            host.push(Question(host, text, lambda: self._begin(finished[0], level)))
        else:
            host.push(Message(host, "All 18 games are taken. Finish or clear one first."))

    def _begin(self, number: int, level: int) -> None:
        match = self._match
        match.sign_up("YOU" if level else "ONE", 0, b"")
        match.sign_up("TWO", level, self.host.seed())
        self._navigator.saves.save(number, match, {OPEN: bytes([number])})
        self.host.pop()
        self._navigator.open(number)
