"""Yahtzee's front door: resume the saved game, or choose players for a new one."""

from __future__ import annotations

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.rules import Game
from firmware.games.yahtzee.saves import LEVELS, NAME_LETTERS, Seat
from firmware.storage.scores import Scores
from firmware.ui.menu import Menu, Message

if False:  # for the type checker
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Item


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Leads from screen to screen. Each is imported as it opens, and unloaded as it closes."""

    def __init__(self, host: Host) -> None:
        self.host = host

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
            ("One player", "", lambda: self._name([], 1, 0)),
            ("Two players", "", lambda: self._name([], 2, 0)),
            ("Play computer", "", lambda: host.push(Menu(host, "Computer", self._levels))),
            ("Best scores", "", self.show_scores),
            ("How to play", "", lambda: host.help(1)),
            ("Records", "", self.show_records),
            (
                "Coach speaks up",
                "on" if speaks else "off",
                lambda: host.saves.put({saves.COACH: b"" if speaks else b"\1"}),
            ),
        ]

    def _levels(self) -> list[Item]:
        def against(level: int) -> Action:
            def chosen() -> None:
                self.host.pop()
                self._name([], 1, level)

            return chosen

        styles = ("a beginner", "a good player", "perfect play")
        return [(LEVELS[at], styles[at], against(at + 1)) for at in range(3)]

    def _name(self, seats: list[Seat], people: int, level: int) -> None:
        """Ask each person's name in turn, then begin."""
        if len(seats) == people:
            self.begin(seats + ([Seat(LEVELS[level - 1], level)] if level else []))
            return
        host, mark = self.host, self.host.mark()
        from firmware.storage.owner import Owner
        from firmware.ui.letters import LetterGrid

        def named(name: str) -> None:
            if not seats:
                owner.claim(name)
            self._name(seats + [Seat(name)], people, level)

        owner, last = Owner(host.saves.store), saves.last_names(host.saves)
        if seats:  # after a rematch the last names are the other way round
            offer = (last[0] if last[1] == seats[0].name else last[1]) or "TWO"
        else:
            offer = owner.offer(NAME_LETTERS, last[0] or "ONE")
        prompt = f"Player {len(seats) + 1}'s name" if people > 1 else "Your name"
        host.push(LetterGrid(host, prompt, offer, NAME_LETTERS, named), mark)
