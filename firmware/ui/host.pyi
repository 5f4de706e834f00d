"""What the shell offers to screens. For the type checker only: it never goes onto a board."""

from collections.abc import Callable
from typing import Any, Protocol

from firmware.hardware.device import Device
from firmware.storage.store import Shelf

class _Screen(Protocol):
    """A `Screen`, whose module imports this one."""

    def press(self, key: str) -> None: ...
    def leave(self) -> None: ...

Mark = list[str]

class Host(Protocol):
    device: Device
    saves: Shelf  # the open game's
    boss: Callable[[], object] | None  # for F10, and for * held down
    typing: bool  # the last key came from a keyboard

    @property
    def lit(self) -> Any:
        """What `Canvas.witness` had on record when the present key went down."""

    @property
    def flash_on(self) -> bool: ...
    @property
    def quick_pace(self) -> bool:
        """Whether the player wants computer players to be quick."""

    def toggle_pace(self) -> None: ...
    def mark(self) -> Mark:
        """Take this before an import, and give it to `push`."""

    def restore(self, mark: Mark) -> None:
        """Unloads now all that was imported since `mark`."""

    def push(self, screen: _Screen, mark: Mark | None = None) -> None:
        """When the screen closes, all that was imported since `mark` is unloaded."""

    def pop(self) -> None: ...
    def replace(self, screen: _Screen, mark: Mark | None = None) -> None: ...
    def later(self, action: Callable[[], object]) -> None:
        """Before the next picture, when a screen that has just been closed has left the heap."""

    def has_heap(self, needed: int) -> bool:
        """Whether so many bytes can be had."""

    @property
    def renew_heap(self) -> Callable[[], object]:
        """Restarts softly, and opens the game again from its saves. It returns if it cannot,
        and before the game's first key."""

    def leave_game(self) -> None: ...
    def pause(self) -> None: ...
    def help(self, page: int = 0) -> None: ...
    def toggle_sound(self) -> None: ...
    def play(self, tune: str) -> None: ...
    def lamp_show(self, colour: int, masks: tuple[int, ...], ms: int) -> None: ...
    def seed(self) -> bytes: ...
    def load(self, module: str) -> Any:
        """An import that mypy cannot check: prefer an ordinary one."""

    def unload(self, *modules: str) -> None: ...
