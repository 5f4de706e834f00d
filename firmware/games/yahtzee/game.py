"""Yahtzee's front door: resume the saved game, or choose players for a new one."""

from __future__ import annotations

from micropython import const

from firmware.ui.art import load
from firmware.ui.menu import Message
from firmware.ui.screen import Screen

from . import hands, saves
from .rules import Game

if False:  # for the type checker
    from firmware.ui.host import Host
    from firmware.ui.screen import Action

    from .saves import Seat

_ROOM_TO_COMPILE = const(70_000)  # bytes: with fewer, a plain copy cannot compile the game


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Leads from screen to screen. Each is imported as it opens, and unloaded as it closes."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.art = load(__file__)
        self.workspace = hands.workspace()  # the computer's: a used heap has no gap for it
        self._bare = host.mark()

    def open(self) -> None:
        host = self.host
        host.push(Screen(host))
        try:
            saved = saves.restore(host.saves.get)
        except ValueError:
            self._show_menu()
            host.push(Message(host, "The saved game could not be read. Scores are kept."))
            return
        if saved:
            self._show(*saved)
        else:
            self._show_menu()

    def ask_names(self, people: int) -> None:
        mark = self.host.mark()
        from .seating import ask_name

        self.host.push(ask_name(self, [], people), mark)

    def ask_level(self) -> None:
        mark = self.host.mark()
        from .seating import ask_level

        self.host.push(ask_level(self), mark)

    def set_table(self) -> None:
        mark = self.host.mark()
        from .seating import TableMenu

        self.host.push(TableMenu(self), mark)

    def begin(self, seats: list[Seat], modern: bool) -> None:
        game = Game(self.host.seed(), len(seats), modern)
        self.host.saves.put(saves.game_slots(game, seats))

        def play() -> None:
            if __file__.endswith(".py") and not self.host.has_heap(_ROOM_TO_COMPILE):
                self.host.renew_heap()
            self._show(game, seats)

        self._switch(play)

    def finish(self, game: Game, seats: list[Seat], cost: int | None) -> None:
        """`cost` is what the choices cost, if they were rated as they were made."""

        def end() -> None:
            from .ending import Ending

            self.host.replace(Ending(self, game, seats, cost, lambda: self._switch(results)))

        def results() -> None:
            self._show(game, seats)

        self._switch(end)

    def abandon(self, game: Game, seats: list[Seat]) -> None:
        def give_up() -> None:
            from . import records

            self.host.saves.put(records.abandoning(self.host.saves, game, seats))
            self._show_menu()

        self._switch(give_up)

    def close(self) -> None:
        """Forget the finished game on screen, and return to the choice of players."""
        self.host.saves.put(saves.NO_GAME)
        self._switch(self._show_menu)

    def show_scores(self, modern: bool, newest: int | None = None) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.ui.scoreboard import Scoreboard

        from .best import best_scores

        title = "Best scores, modern rules" if modern else "Best scores"
        host.push(Scoreboard(host, title, best_scores(host.saves, modern), newest=newest), mark)

    def show_records(self, modern: bool) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.ui.record_book import Page, RecordBook

        from . import records

        def pages() -> list[Page]:
            return [Page(*page) for page in records.Records(host.saves, modern).pages()]

        host.push(RecordBook(host, pages, lambda: records.clear(host.saves, modern)), mark)

    def _switch(self, show: Action) -> None:
        """Close the screen, and show the next once its heap is free."""
        self.host.replace(Screen(self.host))
        self.host.restore(self._bare)
        self.host.later(show)

    def _show_menu(self) -> None:
        self.host.restore(self._bare)
        from .front import FrontMenu

        self.host.replace(FrontMenu(self))

    def _show(self, game: Game, seats: list[Seat]) -> None:
        if game.over:
            from .results import Results

            self.host.replace(Results(self, game, seats))
        else:
            from .play import Play

            self.host.replace(Play(self, game, seats))
