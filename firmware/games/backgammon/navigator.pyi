"""What a module may ask of the one that imports it. For the type checker only."""

from collections.abc import Sequence
from typing import Protocol

from firmware.ui.host import Host
from firmware.ui.screen import Action, Mode, Script

from .computer.choice import Rated
from .match import Match
from .panel.animation import Animation
from .saves import Saves
from .slips import CubeAdvice, Slip
from .table import Table

Steps = Sequence[tuple[int, int]]

class Navigator(Protocol):
    """That of game.py. Close any screen above yours before `back` or `open`."""

    host: Host
    saves: Saves
    grid: int | None  # the set that the open place was chosen from

    def back(self, message: str = "") -> None:
        """To the first menu, and from there to `grid`."""

    def open(self, number: int, viewing: bool = False) -> None:
        """To a place's board, or to its results if its game is over."""

    def door(self) -> None: ...
    def details(self, match: Match | None = None) -> None: ...
    def resign(self, match: Match, side: int, then: Action) -> None: ...

class Asking(Protocol):
    """That of panel/asking.py."""

    def tell(self, text: str) -> None: ...
    def details(self) -> None: ...
    def first_hint(self) -> None: ...
    def best_plays(self, best: list[Rated]) -> None: ...
    def warn(self, slip: Slip) -> None: ...
    def cube(self, advice: CubeAdvice | None = None) -> None: ...

class _Screen(Protocol):
    host: Host
    mode: Mode
    script: Script | None
    due: int
    between_turns: bool

    def run(self, script: Script | None) -> None: ...

class Playing(_Screen, Protocol):
    """What `Play` has for its modes, beyond what every screen has."""

    navigator: Navigator
    table: Table
    animation: Animation

    def ask(self) -> Asking:
        """Lets the computer go, since a Pico has no room for it under another screen."""

    def hint(self) -> None: ...
    def next_turn(self) -> None:
        """Shows the game as it was saved, and starts whatever comes next."""

    def settle(self, steps: Steps = ()) -> None:
        """Takes the mode that suits the turn in hand, and makes any steps."""
