"""Yahtzee's front door: resume the saved game, or choose players for a new one."""

from __future__ import annotations

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.play import Play
from firmware.games.yahtzee.results import Results, show_scores
from firmware.games.yahtzee.rules import Game
from firmware.games.yahtzee.saves import LEVELS, NAME_LETTERS, Seat
from firmware.storage.scores import printable
from firmware.ui.art import load
from firmware.ui.letters import LetterGrid
from firmware.ui.menu import Menu, Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Item


def start(host: Host) -> None:
    Parlour(host).open()


class Parlour:
    """Leads from screen to screen."""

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
            host.push((Results if saved[0].over else Play)(self, *saved))

    def begin(self, seats: list[Seat]) -> None:
        game = Game(self.host.seed(), len(seats))
        changes = saves.records(game, seats)
        names = [seat.name for seat in seats if not seat.level]
        names += self._last_names()[len(names) :]
        changes[saves.NAMES] = b"".join(saves.padded(name) for name in names)
        self.host.saves.put(changes)
        self.host.push(Play(self, game, seats))

    def finish(self, game: Game, seats: list[Seat]) -> None:
        self.host.replace(Results(self, game, seats))

    def close(self) -> None:
        """Forget the game on screen, and return to the choice of players."""
        self.host.saves.put(saves.NO_GAME)
        self.host.pop()

    def _choices(self) -> list[Item]:
        host = self.host
        return [
            ("One player", "", lambda: self._name([], 1, 0)),
            ("Two players", "", lambda: self._name([], 2, 0)),
            ("Play computer", "", lambda: host.push(Menu(host, "Computer", self._levels))),
            ("Best scores", "", lambda: show_scores(host)),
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
        prompt = f"NAME OF PLAYER {len(seats) + 1}" if people > 1 else "YOUR NAME"
        self.host.push(
            LetterGrid(
                self.host,
                prompt,
                self._last_names()[len(seats)],
                NAME_LETTERS,
                lambda name: self._name(seats + [Seat(name)], people, level),
            )
        )
