"""What a module may ask of the one that imports it. For the type checker only."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from firmware.games.backgammon.computer.choice import Rated
from firmware.games.backgammon.match import Match
from firmware.games.backgammon.saves import Saves
from firmware.games.backgammon.turn import Turn
from firmware.ui.host import Host
from firmware.ui.screen import Action, Mode, Script

Steps = Sequence[tuple[int, int]]

class Navigator(Protocol):
    """The `Navigator` of game.py. Close any screen above yours before `back` or `open`."""

    host: Host
    saves: Saves
    grid: int | None  # the set that the open place was chosen from

    def back(self) -> None:
        """To the first menu, and from there to `grid`."""

    def open(self, number: int, viewing: bool = False) -> None:
        """To a place's board, or to its results if its game is over."""

    def details(self, match: Match | None = None) -> None: ...
    def resign(self, match: Match, side: int, then: Action) -> None: ...

class Playing(Protocol):
    """The `Play` of play.py."""

    host: Host
    navigator: Navigator
    mode: Mode
    script: Script | None
    between_turns: bool
    match: Match
    turn: Turn | None  # a person's, once the dice are down
    checked: list[int]  # the last play of this turn that was looked at for a blunder
    agreed: bool  # the person said yes while the tutor was looking
    hurried: bool

    def run(self, script: Script | None) -> None: ...
    def frames(self, ms: int) -> Iterator[int]: ...
    def save(self) -> None: ...
    def go_on(self, turn: Turn | None = None) -> None:
        """Hands in the turn, if there is one, saves, and starts whatever comes next."""

    def wait(self, steps: Steps = ()) -> None:
        """Takes the mode that suits the game, and makes any steps."""

    def act(self, script: Script) -> None:
        """Runs a script that a key can only hurry."""

    def act_out(self, side: int, rolled: bool, turn: Turn | None, steps: Steps) -> Script: ...
    def advise(self, best: list[Rated], loss: int = 0) -> Script:
        """Returns to the board, and shows any plays as a hint, or with a `loss` as a warning."""

    def show_no_move(self) -> None: ...
    def open_cube(self, advice: str = "") -> None: ...
    def offer(self, key: str = "8") -> None:
        """The hint (8) or the details (5)."""
