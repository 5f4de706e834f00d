"""A screen that is in one named mode at a time, each with its own keys and handler."""

from __future__ import annotations

from firmware.ui.screen import HELP, MENU, Screen, keypad_twin

if False:  # for the type checker
    from firmware.ui.screen import Bindings


class Mode:
    """What the keys do for now. Its three methods are those of `Screen`."""

    def keys(self) -> Bindings:
        return [MENU, HELP]

    def press(self, key: str) -> None:
        pass

    def typed(self, key: str) -> str | None:
        return keypad_twin(key)


class ModalScreen(Screen):
    """Hands all input to `mode`."""

    mode = Mode()

    def keys(self) -> Bindings:
        return self.mode.keys()

    def press(self, key: str) -> None:
        self.mode.press(key)

    def typed(self, key: str) -> str | None:
        return self.mode.typed(key)
