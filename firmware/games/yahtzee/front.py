"""Yahtzee's own menu."""

from __future__ import annotations

from firmware.ui.fonts import PLAIN
from firmware.ui.hints import keycap
from firmware.ui.menu import Menu
from firmware.ui.screen import CLICK, LIVE, QUIET, Key

from . import saves
from .saves import COACH, MODERN

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Action, Bindings, Item

    from .navigator import Navigator

CORNER_KEY = "8"
CORNER = (46, 0, 82, 9)


def draw_corner(canvas: Canvas, key: str, label: str) -> None:
    """Offers a key beside a title, where the hint line has no room for it."""
    if canvas.region(CORNER, label):
        canvas.text(keycap(canvas, 119 - PLAIN.width(label), 0, key), 0, label)


class CornerMenu(Menu):
    """A menu with one more item, beside its title."""

    def __init__(
        self, navigator: Navigator, title: str, items: Callable[[], list[Item]], corner: Action
    ) -> None:
        super().__init__(navigator.host, title, items)
        self.navigator = navigator
        self._corner = corner

    def corner(self) -> str:
        return "Players, rules"

    def modern(self) -> bool:
        return saves.option(self.host.saves, MODERN)

    def toggle_rules(self) -> None:
        saves.toggle(self.host.saves, MODERN)

    def keys(self) -> Bindings:
        return list(super().keys()) + [Key(CORNER_KEY, self.corner().upper(), LIVE | QUIET)]

    def press(self, key: str) -> None:
        if key == CORNER_KEY:
            self.host.play(CLICK)
            self._corner()
        else:
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        draw_corner(canvas, CORNER_KEY, self.corner())


class FrontMenu(CornerMenu):
    """Best scores and Records are those of the rules that are chosen."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator, "Yahtzee", self._choices, navigator.set_table)

    def _choices(self) -> list[Item]:
        host, navigator, modern = self.host, self.navigator, self.modern()
        rules = "modern" if modern else ""
        speaks = saves.option(host.saves, COACH)
        return [
            ("One player", rules, lambda: navigator.ask_names(1)),
            ("Two players", rules, lambda: navigator.ask_names(2)),
            ("Play computer", rules, navigator.ask_level),
            ("Best scores", rules, lambda: navigator.show_scores(modern)),
            ("How to play", "", lambda: host.help(1)),
            ("Records", rules, lambda: navigator.show_records(modern)),
            ("Coach speaks up", "on" if speaks else "off", lambda: saves.toggle(host.saves, COACH)),
            ("Up to four players", "", navigator.set_table),
            ("Rules", rules or "Z88", self.toggle_rules),
            ("Computer's pace", "quick" if host.quick_pace else "normal", host.toggle_pace),
        ]
