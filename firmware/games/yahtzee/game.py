"""Yahtzee's front door: resume the saved game, or choose players for a new one."""

from __future__ import annotations

from firmware.games.yahtzee import hands, saves
from firmware.games.yahtzee.front import FrontMenu
from firmware.games.yahtzee.rules import Game
from firmware.ui.art import load
from firmware.ui.menu import Message

if False:  # for the type checker
    from firmware.games.yahtzee.saves import Seat
    from firmware.ui.host import Host
    from firmware.ui.screen import Script


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Leads from screen to screen. Each is imported as it opens, and unloaded as it closes."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.art = load(__file__)
        self.workspace = hands.workspace()  # the computer's: a used heap has no gap for it
        self._front = FrontMenu(self)

    def open(self) -> None:
        host = self.host
        host.push(self._front)
        try:
            saved = saves.restore(host.saves.get)
        except ValueError:
            host.push(Message(host, "The saved game could not be read. Scores are kept."))
            return
        if saved:
            self._show(*saved)

    def ask_names(self, people: int) -> None:
        mark = self.host.mark()
        from firmware.games.yahtzee.seating import ask_name

        self.host.push(ask_name(self, [], people), mark)

    def ask_level(self) -> None:
        mark = self.host.mark()
        from firmware.games.yahtzee.seating import ask_level

        self.host.push(ask_level(self), mark)

    def set_table(self) -> None:
        mark = self.host.mark()
        from firmware.games.yahtzee.seating import TableMenu

        self.host.push(TableMenu(self), mark)

    def begin(self, seats: list[Seat], modern: bool) -> None:
        game = Game(self.host.seed(), len(seats), modern)
        self.host.saves.put(saves.game_slots(game, seats))
        self._front.run(self._show_next(game, seats))

    def _show_next(self, game: Game, seats: list[Seat]) -> Script:
        """The screen that began the game must first return, and so give up its heap."""
        self._show(game, seats)
        yield 0

    def finish(self, game: Game, seats: list[Seat]) -> None:
        self.host.pop()
        mark = self.host.mark()
        from firmware.games.yahtzee.ending import Ending

        self.host.push(Ending(self, game, seats, lambda: self._show(game, seats)), mark)

    def abandon(self, game: Game, seats: list[Seat]) -> None:
        host = self.host
        host.pop()
        mark = host.mark()
        from firmware.games.yahtzee import records

        host.saves.put(records.abandoning(host.saves, game, seats))
        host.restore(mark)

    def close(self) -> None:
        """Forget the finished game on screen, and return to the choice of players."""
        self.host.saves.put(saves.NO_GAME)
        self.host.pop()

    def show_scores(self, modern: bool, newest: int | None = None) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.games.yahtzee.best import best_scores
        from firmware.ui.scoreboard import Scoreboard

        title = "Best scores, modern rules" if modern else "Best scores"
        host.push(Scoreboard(host, title, best_scores(host.saves, modern), newest=newest), mark)

    def show_records(self, modern: bool) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.games.yahtzee import records
        from firmware.ui.record_book import Page, RecordBook

        def pages() -> list[Page]:
            return [Page(*page) for page in records.Records(host.saves, modern).pages()]

        host.push(RecordBook(host, pages, lambda: records.clear(host.saves, modern)), mark)

    def _show(self, game: Game, seats: list[Seat]) -> None:
        mark = self.host.mark()
        if game.over:
            from firmware.games.yahtzee.results import Results

            self.host.push(Results(self, game, seats), mark)
        else:
            from firmware.games.yahtzee.play import Play

            self.host.push(Play(self, game, seats), mark)
