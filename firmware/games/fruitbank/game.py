"""FRUITBANK's front door: it leads between the splash, the title, the machine and the results."""

from __future__ import annotations

from micropython import const

from firmware.games.chance import Chance
from firmware.ui.art import load
from firmware.ui.menu import Message
from firmware.ui.screen import Screen

from . import rules, saves
from .reels import Reels, money
from .scenes import draw_marks, draw_wins
from .state import OVER, State

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host

_DEAF_MS = const(500)


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Opens each screen in turn, and holds what they share."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.art = load(__file__)
        self.options = saves.Options(host.saves.get(saves.OPTIONS), host.seed())
        self.flicker = Chance(host.seed())  # for lamps only, never for the machine
        self.twins = {"H": "F1", "S": "F2", "B": "F10"}  # as terminals keep the function keys
        self.help_pictures: tuple[Callable[[Canvas], None], ...] = (
            lambda canvas: draw_wins(canvas, self.art),
            lambda canvas: draw_marks(canvas, self.art),
        )
        self._reels: Reels | None = None

    def open(self) -> None:
        host = self.host
        host.push(Screen(host))  # never seen: with it beneath, each screen can close
        saved = host.saves.get(saves.MACHINE)
        try:
            state = saves.restore(saved, self.reels()) if saved else None
        except ValueError:
            state = None
        mark = host.mark()
        if state:
            host.boss = self._hide
            host.push(self._screen_for(state, 0), mark)
            return
        from .title import Splash

        host.push(Splash(self), mark)
        if saved:
            host.push(Message(host, "The saved game could not be read. Scores are kept."))

    def _lead_to(self, make: Callable[[], Screen]) -> None:
        """Opens it once the screen on top has left the heap."""
        host = self.host
        host.pop()
        mark = host.mark()
        host.later(lambda: host.push(make(), mark))

    def _screen_for(self, state: State, deaf_ms: int) -> Screen:
        if state.phase == OVER:
            from .results import GameOver

            return GameOver(self, state, deaf_ms)
        from .play import Play

        return Play(self, state)

    def end_splash(self) -> None:
        from .title import Title

        self.host.boss = self._hide
        self.host.replace(Title(self))

    def new_game(self, guest: bool) -> None:
        host, options = self.host, self.options
        if options.always_new_reels:
            options.seed = host.seed()
        state = rules.begin(self.reels(), Chance(host.seed()), options.credits, options.pot)
        state.guest = guest
        host.saves.put({saves.MACHINE: saves.record(state), saves.OPTIONS: options.record()})
        self._lead_to(lambda: self._screen_for(state, 0))

    def abandon(self, state: State) -> None:
        self._lead_to(lambda: self._title_after_abandoning(state))

    def _title_after_abandoning(self, state: State) -> Screen:
        from .records import Records
        from .title import Title

        records = Records(self.host.saves)
        records.abandon(state)
        self.host.saves.put({saves.MACHINE: b"", saves.RECORDS: records.record()})
        return Title(self)

    def end_game(self, state: State) -> None:
        self._lead_to(lambda: self._screen_for(state, _DEAF_MS))

    def _hide(self) -> None:
        from .boss import Boss

        self.host.push(Boss(self.host))

    def show_wins(self) -> None:
        self.host.help(1)  # the page after the key map

    def show_scores(self, credits: int, newest: int | None = None) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.storage.scores import Scores
        from firmware.ui.scoreboard import Scoreboard

        scores = Scores(host.saves.get(saves.SCORES[credits]))
        host.push(Scoreboard(host, f"Hi-scores, {credits} credits", scores, money, newest), mark)

    def reels(self) -> Reels:
        if not self._reels or self._reels.seed != self.options.seed:
            self._reels = Reels(self.options.seed)
        return self._reels
