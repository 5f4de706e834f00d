"""The options, and under them the figures of a game that have no room beside the board."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.notation import written
from firmware.games.backgammon.saves import LETTERS, WARNINGS
from firmware.ui.fonts import PLAIN
from firmware.ui.menu import Menu

if False:  # for the type checker
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.saves import Saves
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Item


class Details(Menu):
    """Without a match, it is the options alone."""

    def __init__(self, host: Host, saves: Saves, match: Match | None = None) -> None:
        title = "Options"
        if match:
            title = f"Moves: {match.moves}"
            if match.length:
                title += f"   {match.scores[0]}-{match.scores[1]}, match to {match.length}"
        super().__init__(host, title, self._choices)
        self._saves = saves
        self._match = match

    def _choices(self) -> list[Item]:
        return [
            self._option("Letters A-X", LETTERS, "when typing"),
            self._option("Blunder warning", WARNINGS, "off"),
        ]

    def _option(self, label: str, flag: int, off: str) -> Item:
        return label, "on" if self._saves.option(flag) else off, lambda: self._saves.toggle(flag)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        match = self._match
        if not (match and canvas.region((0, 30, 128, 26), None)):
            return
        for side, name in enumerate(match.names):
            position, y = match.seen_by(side), 30 + 9 * side
            figures = f"{rules.pips(position)} pips, {rules.borne_off(position)} off"
            canvas.text(0, y, PLAIN.fit(name, 123 - PLAIN.width(figures)))
            canvas.right(128, y, figures)
        if match.last_roll:
            high, low = match.last_roll
            last = f"{high}{low}: " + written(match.last_steps, match.last_side, "!")
            whole = "Last " + last
            canvas.text(0, 48, whole if PLAIN.width(whole) <= 128 else PLAIN.fit(last, 128))
