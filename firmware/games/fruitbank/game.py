"""FRUITBANK's front door: it leads between the splash, the title, the machine and the scores."""

from __future__ import annotations

from firmware.games.chance import Chance
from firmware.games.fruitbank import saves
from firmware.games.fruitbank.play import Play
from firmware.games.fruitbank.reels import Reels, money
from firmware.games.fruitbank.state import ALL_REELS, State
from firmware.storage.scores import Scores, printable
from firmware.ui.art import load
from firmware.ui.menu import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host

_NAME_LETTERS = 12
_TITLE = "firmware.games.fruitbank.title"  # a game that is resumed need not wait for it


def start(host: Host) -> None:
    Arcade(host).open()


def _function_keys() -> Any:
    from firmware.games.fruitbank import function_keys

    return function_keys


class Arcade:
    # Terminals keep the function keys for themselves, so each has a letter too.
    twins = {"H": "F1", "S": "F2", "B": "F10"}

    def __init__(self, host: Host) -> None:
        self.host = host
        self.art = load(__file__)
        self.options = saves.Options(host.saves.get(saves.OPTIONS), host.seed())
        self.flicker = Chance(host.seed())  # for lamps only, never for the machine
        self.help_pictures = (self._win_amounts(0), self._win_amounts(1))
        self._reels: Reels | None = None

    def _win_amounts(self, page: int) -> Callable[[Canvas], None]:
        return lambda canvas: _function_keys().draw_win_amounts(canvas, self.art, page)

    def open(self) -> None:
        host = self.host
        saved = host.saves.get(saves.MACHINE)
        if saved:
            try:
                state = saves.restore(saved, self.reels())
            except ValueError:
                pass
            else:
                host.push(Play(self, state))
                self._arm_boss_key()
                return
        host.push(host.load(_TITLE).Splash(self))
        if saved:
            host.push(Message(host, "The saved game could not be read. Scores are kept."))

    def _arm_boss_key(self) -> None:
        host = self.host
        host.boss = lambda: host.push(_function_keys().Boss(host))

    def show_title(self) -> None:
        self.host.replace(self.host.load(_TITLE).Title(self))
        self._arm_boss_key()

    def end_splash(self) -> None:
        self.show_title()
        host, store = self.host, self.host.saves.store
        tables = [self.scores(credits) for credits in saves.SCORES]
        lost = store.damaged and not all(table.entries for table in tables)
        if not store.saving or lost or any(table.damaged for table in tables):
            notes = ("c6 d6 ", "e6 f6 ", "g6 a6 ")[self.flicker.below(3)]
            trill = notes * 5
            host.play("35 " + (trill if store.saving else trill + ". . . . " + trill))
            why = "could not all be loaded." if store.saving else "cannot be loaded or saved."
            host.push(Message(host, "The hi-scores " + why))

    def reels(self) -> Reels:
        if not self._reels or self._reels.seed != self.options.seed:
            self._reels = Reels(self.options.seed)
        return self._reels

    def scores(self, credits: int) -> Scores:
        return Scores(self.host.saves.get(saves.SCORES[credits]))

    def show_scores(self, credits: int, newest: int | None = None) -> None:
        title = f"Hi-scores, {credits} credits"
        board = self.host.load("firmware.ui.scoreboard").Scoreboard
        self.host.push(board(self.host, title, self.scores(credits), money, newest))

    def save_options(self) -> None:
        self.host.saves.put({saves.OPTIONS: self.options.record()})

    def new_game(self) -> None:
        host, options = self.host, self.options
        if options.always_new_reels:
            options.seed = host.seed()
        state = State(self.reels(), Chance(host.seed()), options.credits)
        state.stops = state.random_stops(ALL_REELS)
        host.saves.put({saves.MACHINE: saves.record(state), saves.OPTIONS: options.record()})
        host.replace(Play(self, state))

    def discard_game(self) -> None:
        self.host.saves.put({saves.MACHINE: b""})
        self.show_title()

    def end_game(self, state: State) -> None:
        host, table = self.host, self.scores(state.length)

        def named(name: str) -> None:
            place = table.add(name, state.score)
            entered = {saves.SCORES[state.length]: table.record(), saves.NAME: name.encode()}
            entered[saves.MACHINE] = b""
            host.saves.put(entered)
            self.show_title()
            self.show_scores(state.length, place)

        if table.place(state.score) is None:
            self.discard_game()
        else:
            last = printable(host.saves.get(saves.NAME)) or "PLAYER"
            prompt = money(state.score) + " IS A HI-SCORE! YOUR NAME"
            grid = host.load("firmware.ui.letters").LetterGrid
            host.push(grid(host, prompt, last, _NAME_LETTERS, named).guard())
