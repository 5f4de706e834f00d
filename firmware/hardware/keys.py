"""The keypad, and the encoder where there is one."""

from __future__ import annotations

import keypad
from adafruit_ticks import ticks_add, ticks_ms

from firmware.hardware.profiles import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.hardware.profiles import Wiring

NAMES = "123456789*0#"
# A change counts once two scans, 4 ms apart, agree; on average that is 6 ms after the contact.
_SCAN: dict[str, Any] = {"interval": 0.004, "debounce_threshold": 2}
_LAG_MS = 6


class Keys:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._event = keypad.Event()
        self._pad: Any = None
        self._encoder: Any = None
        self._knob: Any = None
        self._position = 0
        self.open()
        if wiring.get("ENCODER"):
            import rotaryio

            pins = [pin(name) for name in wiring["ENCODER"]]
            self._encoder = rotaryio.IncrementalEncoder(pins[0], pins[1])
            if len(pins) > 2:
                self._knob = keypad.Keys(pins[2:], value_when_pressed=False, **_SCAN)

    def open(self) -> None:
        wiring = self._wiring
        if wiring.get("KEYS"):
            pins = [pin(name) for name in wiring["KEYS"]]
            self._pad = keypad.Keys(pins, value_when_pressed=False, **_SCAN)
        else:
            rows = [pin(name) for name in wiring["ROWS"]]
            # A 4x4's fourth column is left alone.
            columns = [pin(name) for name in wiring["COLUMNS"][:3]]
            self._pad = keypad.KeyMatrix(rows, columns, **_SCAN)

    def close(self) -> None:
        """Free the keypad's pins, for the self-test to probe."""
        self._pad.deinit()
        self._pad = None

    def poll(self) -> tuple[str, bool, int] | None:
        """The next (key, went down, ticks). The encoder gives PREV, NEXT and KNOB."""
        event = self._event
        if self._pad is not None and self._pad.events.get_into(event):
            return NAMES[event.key_number], event.pressed, ticks_add(event.timestamp, -_LAG_MS)
        if self._knob is not None and self._knob.events.get_into(event):
            return "KNOB", event.pressed, ticks_add(event.timestamp, -_LAG_MS)
        if self._encoder is not None and self._encoder.position != self._position:
            step = 1 if self._encoder.position > self._position else -1
            self._position += step
            return "NEXT" if step > 0 else "PREV", True, ticks_ms()
        return None
