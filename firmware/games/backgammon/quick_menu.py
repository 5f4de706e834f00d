"""The menu that starts a quick game or match."""

from __future__ import annotations

from firmware.games.backgammon.match import LEVELS, OVER, STYLES, Match
from firmware.games.backgammon.saves import GAMES, OPEN
from firmware.ui.menu import Menu, Message, Question

if False:  # for the type checker
    from firmware.games.backgammon.ways import Ways
    from firmware.ui.screen import Action, Item


class QuickMenu(Menu):
    """Starts a game without names, in a place that it finds by itself."""

    def __init__(self, ways: Ways) -> None:
        super().__init__(ways.host, "Quick game", self._choices)
        self._ways = ways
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
            match = self._ways.saves.glance(number)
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
        self._ways.saves.save(number, match, {OPEN: bytes([number])})
        self.host.pop()
        self._ways.open(number)
