"""What a module may ask of the one that imports it. For the type checker only."""

from collections.abc import Generator
from typing import Protocol

from firmware.games.backgammon.animation import Animation
from firmware.games.backgammon.match import Match
from firmware.games.backgammon.saves import Saves
from firmware.games.backgammon.turn import Turn
from firmware.ui.host import Host
from firmware.ui.modes import Mode
from firmware.ui.screen import Action, Script

class Ways(Protocol):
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
    ways: Ways
    mode: Mode
    script: Script | None
    match: Match
    animation: Animation

    def run(self, script: Script | None) -> None: ...
    def save(self) -> None: ...
    def go_on(self, turn: Turn | None = None) -> None:
        """Hands in the turn, if there is one, saves, and starts whatever comes next."""

    def roll(self) -> Generator[int | None, None, Turn | None]: ...
    def open_cube(self, advice: str = "") -> None: ...
    def offer(self, key: str = "8") -> None:
        """The hint (8) or the details (5)."""

    def meanwhile(self) -> Script:
        """Thought for while a person's key is awaited."""
