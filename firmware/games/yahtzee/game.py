"""Yahtzee's front door: resume the saved game, or choose players for a new one."""

from __future__ import annotations

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.rules import Game
from firmware.games.yahtzee.saves import LEVELS, NAME_LETTERS, Seat
from firmware.storage.scores import Scores, printable
from firmware.ui.menu import Menu, Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Item


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Leads from screen to screen."""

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
        game = Game(self.host.seed(), len(seats))
        changes = saves.records(game, seats)
        names = [seat.name for seat in seats if not seat.level]
        names += self._last_names()[len(names) :]
        changes[saves.NAMES] = b"".join(saves.padded(name) for name in names)
        self.host.saves.put(changes)
        self._show(game, seats)

    def finish(self, game: Game, seats: list[Seat]) -> None:
        self.host.pop()
        self._show(game, seats)

    def close(self) -> None:
        """Forget the game on screen, and return to the choice of players."""
        self.host.saves.put(saves.NO_GAME)
        self.host.pop()

    def show_scores(self, newest: tuple[str, int, bool] | None = None) -> None:
        host, mark = self.host, self.host.mark()
        from firmware.ui.scoreboard import Scoreboard

        table = Scores(host.saves.get(saves.SCORES))
        places = [place for place, entry in enumerate(table.entries) if entry == newest]
        host.push(
            Scoreboard(host, "Best scores", table, newest=places[-1] if places else None), mark
        )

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
        return [
            ("One player", "", lambda: self._name([], 1, 0)),
            ("Two players", "", lambda: self._name([], 2, 0)),
            ("Play computer", "", lambda: host.push(Menu(host, "Computer", self._levels))),
            ("Best scores", "", self.show_scores),
            ("How to play", "", lambda: host.help(1)),
        ]

    def _levels(self) -> list[Item]:
        def against(level: int) -> Action:
            def chosen() -> None:
                self.host.pop()
                self._name([], 1, level)

            return chosen

        styles = ("a beginner", "a good player", "perfect play")
        return [(LEVELS[at], styles[at], against(at + 1)) for at in range(3)]

    def _last_names(self) -> list[str]:
        saved = printable(self.host.saves.get(saves.NAMES))
        return [saved[:NAME_LETTERS].strip() or "ONE", saved[NAME_LETTERS:10].strip() or "TWO"]

    def _name(self, seats: list[Seat], people: int, level: int) -> None:
        if len(seats) == people:
            self.begin(seats + ([Seat(LEVELS[level - 1], level)] if level else []))
            return
        mark = self.host.mark()
        from firmware.ui.letters import LetterGrid

        prompt = f"NAME OF PLAYER {len(seats) + 1}" if people > 1 else "YOUR NAME"
        self.host.push(
            LetterGrid(
                self.host,
                prompt,
                self._last_names()[len(seats)],
                NAME_LETTERS,
                lambda name: self._name(seats + [Seat(name)], people, level),
            ),
            mark,
        )
