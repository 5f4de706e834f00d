"""FRUITBANK's front door: it leads between the splash, the title, the machine and the scores."""

from __future__ import annotations

from firmware.games.chance import Chance
from firmware.games.fruitbank import saves
from firmware.games.fruitbank.cabinet import Cabinet
from firmware.games.fruitbank.play import Play
from firmware.games.fruitbank.state import ALL_REELS, State
from firmware.storage.scores import printable
from firmware.ui.menu import Message
from firmware.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.host import Host

_NAME_LETTERS = 12


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Opens each screen in turn, and keeps only that screen's code loaded."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.cabinet = Cabinet(host)

    def open(self) -> None:
        host = self.host
        # Never seen: with it beneath, each screen can close, and unload, before the next opens.
        host.push(Screen(host))
        saved = host.saves.get(saves.MACHINE)
        try:
            state = saves.restore(saved, self.cabinet.reels()) if saved else None
        except ValueError:
            state = None
        if state:
            self._play(state)
            return
        mark = host.mark()
        from firmware.games.fruitbank.title import Splash

        host.push(Splash(self.cabinet, self.show_title), mark)
        if saved:
            host.push(Message(host, "The saved game could not be read. Scores are kept."))

    def _play(self, state: State) -> None:
        self.host.boss = self._hide
        self.host.push(Play(self.cabinet, state, self.end_game, self.abandon))

    def _hide(self) -> None:
        from firmware.games.fruitbank.boss import Boss

        self.host.push(Boss(self.host))

    def show_title(self) -> None:
        from firmware.games.fruitbank.title import Title

        self.host.boss = self._hide
        self.host.replace(Title(self.cabinet, self.new_game))

    def new_game(self) -> None:
        host, options = self.host, self.cabinet.options
        if options.always_new_reels:
            options.seed = host.seed()
        state = State(self.cabinet.reels(), Chance(host.seed()), options.credits)
        state.stops = state.random_stops(ALL_REELS)
        host.saves.put({saves.MACHINE: saves.record(state), saves.OPTIONS: options.record()})
        host.pop()
        self._play(state)

    def abandon(self) -> None:
        self.host.saves.put({saves.MACHINE: b""})
        self.show_title()

    def end_game(self, state: State) -> None:
        host, table = self.host, self.cabinet.scores(state.length)

        def named(name: str) -> None:
            place = table.add(name, state.score)
            entered = {saves.SCORES[state.length]: table.record(), saves.NAME: name.encode()}
            entered[saves.MACHINE] = b""
            host.saves.put(entered)
            self.show_title()
            self.cabinet.show_scores(state.length, place)

        if table.place(state.score) is None:
            self.abandon()
            return
        mark = host.mark()
        from firmware.ui.letters import LetterGrid

        last = printable(host.saves.get(saves.NAME)) or "PLAYER"
        prompt = "Hi-score! Your name"
        host.push(LetterGrid(host, prompt, last, _NAME_LETTERS, named).guard(), mark)
