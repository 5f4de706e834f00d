"""The simple modes of the board."""

from __future__ import annotations

from firmware.ui.hints import meaning
from firmware.ui.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.ui.screen import Bindings


class Prompt(Mode):
    """A fixed list of keys, and the handler that they go to."""

    def __init__(self, keys: Bindings, handler: Callable[[str], object] = id) -> None:
        self._keys = keys
        self._handler = handler

    def keys(self) -> Bindings:
        return self._keys

    def press(self, key: str) -> None:
        self._handler(key)


class Confirming(Prompt):
    """At "Is this Ok?", where a keyboard answers Y or N."""

    def typed(self, key: str) -> str | None:
        if key in (" ", "-"):
            return None
        return {"Y": "#", "N": "7", "<": "*", "BACK": "*"}.get(key) or super().typed(key)


class Landing(Prompt):
    """A person's checker is in the air. The next key lands it, and then acts as usual."""

    def __init__(self, keys: Bindings, land: Callable[[], Mode]) -> None:
        super().__init__(keys)
        self._land = land

    def press(self, key: str) -> None:
        mode = self._land()
        if meaning(mode.keys(), key):
            mode.press(key)

    def typed(self, key: str) -> str | None:
        return self._land().typed(key) if len(key) == 1 else super().typed(key)
