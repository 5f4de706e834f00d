"""The heap figures that PARLOUR_DEBUG prints."""

from __future__ import annotations

import gc

from micropython import const

if False:  # for the type checker
    from firmware.hardware.console import Console

_SLICES_A_CHECK = const(25)


class HeapMonitor:
    """Reports each new lowest figure. It does nothing unless `on`."""

    def __init__(self, console: Console, on: bool, lowest: int) -> None:
        self._console = console
        self._on = on
        self.lowest = lowest
        self._slices = 0

    def check(self, ready: str = "") -> None:
        """`ready` names the launcher or game that has just come on screen."""
        if not self._on:
            return
        gc.collect()
        free = gc.mem_free()  # type: ignore[attr-defined]
        if free < self.lowest or not self.lowest:
            self.lowest = free
            self._console.write(f"heap free={free}\n")
        if ready:
            self._console.write(f"ready {ready} free={free}\n")

    def count_slice(self) -> None:
        self._slices = (self._slices + 1) % _SLICES_A_CHECK
        if not self._slices:
            self.check()
