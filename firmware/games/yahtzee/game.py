"""Yahtzee's front door: resume the saved game, or choose players for a new one."""

from __future__ import annotations

from firmware.games.yahtzee import saves, seating, workspace  # noqa: F401
from firmware.games.yahtzee.rules import Game
from firmware.storage.scores import Scores
from firmware.ui.art import load
from firmware.ui.menu import Menu, Message

if False:  # for the type checker
    from firmware.games.yahtzee.saves import Seat
    from firmware.ui.host import Host
    from firmware.ui.screen import Item


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Leads from screen to screen. Each is imported as it opens, and unloaded as it closes."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.art = load(__file__)

    def open(self) -> None:
        host = self.host
        host.push(Menu(host, "Yahtzee", self._choices))
        try:
            saved = saves.restore(host.saves.get)
        except ValueError:
            host.push(Message(host, "The saved game could not be read. Scores are kept."))
            return
        if saved:
            self._show(*saved)

    def begin(self, seats: list[Seat]) -> None:
        shelf = self.host.saves
        game = Game(self.host.seed(), len(seats))
        changes = saves.game_slots(game, seats)
        names = [seat.name for seat in seats if not seat.level]
        names += saves.last_names(shelf)[len(names) :]
        changes[saves.NAMES] = b"".join(saves.padded(name) for name in names)
        shelf.put(changes)
        self._show(game, seats)

    def finish(self, game: Game, seats: list[Seat]) -> None:
        self.host.pop()
        mark = self.host.mark()
        from firmware.games.yahtzee.ending import Ending

        self.host.push(Ending(self.host, game, seats, lambda: self._show(game, seats)), mark)

    def abandon(self, seats: list[Seat]) -> None:
        host = self.host
        host.pop()
        mark = host.mark()
        from firmware.games.yahtzee import records

        host.saves.put(records.abandoning(host.saves, seats))
        host.restore(mark)

    def close(self) -> None:
        """Forget the finished game on screen, and return to the choice of players."""
        self.host.saves.put(saves.NO_GAME)
        self.host.pop()

    def show_scores(self, newest: int | None = None) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.ui.scoreboard import Scoreboard

        table = Scores(host.saves.get(saves.SCORES))
        host.push(Scoreboard(host, "Best scores", table, newest=newest), mark)

    def show_records(self) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.games.yahtzee import records
        from firmware.ui.record_book import Page, RecordBook

        def pages() -> list[Page]:
            return [Page(*page) for page in records.Records(host.saves).pages()]

        host.push(RecordBook(host, pages, lambda: records.clear(host.saves)), mark)

    def _show(self, game: Game, seats: list[Seat]) -> None:
        mark = self.host.mark()
        if game.over:
            from firmware.games.yahtzee.results import Results

            self.host.push(Results(self, game, seats), mark)
        else:
            from firmware.games.yahtzee.play import Play

            self.host.push(Play(self, game, seats), mark)

    def _choices(self) -> list[Item]:
        host = self.host
        speaks = host.saves.get(saves.COACH)
        return [
            ("One player", "", lambda: seating.ask_names(self, [], 1)),
            ("Two players", "", lambda: seating.ask_names(self, [], 2)),
            ("Play computer", "", lambda: seating.ask_level(self)),
            ("Best scores", "", self.show_scores),
            ("How to play", "", lambda: host.help(1)),
            ("Records", "", self.show_records),
            (
                "Coach speaks up",
                "on" if speaks else "off",
                lambda: host.saves.put({saves.COACH: b"" if speaks else b"\1"}),
            ),
        ]
