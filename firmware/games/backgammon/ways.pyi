"""What a module may ask of the one that imports it. For the type checker only."""

from collections.abc import Generator
from typing import Protocol

from firmware.games.backgammon.animation import Animation
from firmware.games.backgammon.match import Match
from firmware.games.backgammon.person import PersonTurn
from firmware.games.backgammon.saves import Saves
from firmware.games.backgammon.turn import Turn
from firmware.ui.host import Host
from firmware.ui.modes import Mode
from firmware.ui.screen import Action

class Ways(Protocol):
    """The `Navigator` of game.py."""

    host: Host
    saves: Saves

    def records(self) -> None: ...
    def details(self, match: Match) -> None: ...
    def resign(self, match: Match, side: int, then: Action) -> None: ...
    def from_grid(self, number: int, viewing: bool) -> None:
        """Closes the grid, and opens a place."""

    def back(self) -> None:
        """Closes the board or the results, and returns to where the place was chosen."""

    # Close your own screen before any of these, so that its code is unloaded.
    def play(self, number: int) -> None: ...
    def view(self, number: int) -> None: ...
    def results(self, number: int) -> None: ...

class Playing(Protocol):
    """The `Play` of play.py."""

    host: Host
    ways: Ways
    mode: Mode
    match: Match
    animation: Animation
    person: PersonTurn | None

    def save(self) -> None: ...
    def next_turn(self) -> None: ...
    def roll(self) -> Generator[int | None, None, Turn | None]: ...
    def open_cube(self, advice: str = "") -> None: ...
