"""The board's own LED, for when there may be no screen."""

from __future__ import annotations

import board
from digitalio import DigitalInOut


class Led:
    def __init__(self) -> None:
        try:
            self._pin = DigitalInOut(board.LED)
            self._pin.switch_to_output()
        except (AttributeError, ValueError):  # this board has none, or it is in use
            self._pin = None

    def light(self, on: bool) -> None:
        if self._pin:
            self._pin.value = on
