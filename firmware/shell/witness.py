"""What the panel showed, and since when, so that a press is judged by what its player saw."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from firmware.ui.screen import FINAL, TIMED

if False:  # for the type checker
    from typing import Any

    from firmware.ui.screen import Bindings, Key

_KEPT = const(8)


class Witness:
    """Drops FINAL keys that came too soon, and finds what was lit for TIMED ones."""

    def __init__(self) -> None:
        self.lit: Any = None  # for the last TIMED key that was let through
        self.forget()

    def forget(self) -> None:
        self._finals: list[tuple[str, str]] = []
        self._finals_at = 0
        self._lamps: list[tuple[int, object]] = []  # since when, and what; the newest first

    def saw_keys(self, bindings: Bindings) -> None:
        finals = [(keys, label) for keys, label, flags in bindings if flags & FINAL]
        if finals != self._finals:
            self._finals, self._finals_at = finals, ticks_ms()

    def saw_lit(self, lit: object) -> None:
        if not self._lamps or self._lamps[0][1] != lit:
            self._lamps = [(ticks_ms(), lit)] + self._lamps[: _KEPT - 1]

    def admits(self, binding: Key, ticks: int) -> bool:
        """Whether a press that went down at `ticks` counts."""
        if binding.flags & FINAL:
            # Bounded, since after days a time would compare wrongly across the wrap.
            early = -5000 < ticks_diff(ticks, self._finals_at) < 0
            if early or (binding.keys, binding.label) not in self._finals:
                return False
        if binding.flags & TIMED:
            seen = [lit for since, lit in self._lamps if ticks_diff(ticks, since) >= 0]
            if not seen or seen[0] is None:
                return False
            self.lit = seen[0]
        return True
