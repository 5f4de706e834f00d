"""What game.py offers its screens, and play.py its modes. For the type checker only."""

from collections.abc import Callable
from typing import Protocol

from displayio import Bitmap

from firmware.games.chance import Chance
from firmware.ui.canvas import Canvas
from firmware.ui.host import Host

from .face import Face
from .reels import Reels
from .saves import Options
from .state import State

class Navigator(Protocol):
    host: Host
    art: dict[str, Bitmap]
    options: Options
    flicker: Chance
    twins: dict[str, str]
    help_pictures: tuple[Callable[[Canvas], None], ...]

    def reels(self) -> Reels: ...
    def show_wins(self) -> None: ...
    def show_scores(self, credits: int, newest: int | None = None) -> None: ...
    def end_splash(self) -> None: ...
    def new_game(self, guest: bool) -> None: ...
    def abandon(self, state: State) -> None: ...
    def end_game(self, state: State) -> None: ...

class Cabinet(Protocol):
    host: Host
    navigator: Navigator
    state: State
    face: Face
    cursor: str

    def act(self, button: int, lit: int = 0) -> None: ...
