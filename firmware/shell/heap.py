"""Looking after the heap: loading and unloading code, and its figures."""

from __future__ import annotations

import gc
import struct
import sys

import supervisor
from micropython import const

from firmware.storage.store import SHELL, Shelf

if False:  # for the type checker
    from collections.abc import Iterable, Sequence
    from typing import Any

    from firmware.hardware.console import Console
    from firmware.storage.store import Store

NOTE_SLOT = 2
NOTE = "<BI6s"  # from before a restart; then the keys that have yet to act, a line each
REOPEN = 0x80  # in the note's cursor: that game opens again
_SLICES_A_CHECK = const(25)


def load(name: str) -> Any:
    __import__(name)
    return sys.modules[name]


def unload(names: Iterable[str]) -> None:
    for name in names:
        parent, _, child = name.rpartition(".")
        # The parent package holds a reference too.
        if sys.modules.pop(name, None) and hasattr(sys.modules.get(parent), child):
            delattr(sys.modules[parent], child)


def discard(names: Sequence[str]) -> None:
    """Unloads modules of which nothing will run again, and empties them.

    The collector takes any stale word on the stack for a pointer. One that start-up left under
    the loop would keep a module, and all that it imported, for good.
    """
    spent = [sys.modules.get(name) for name in names]
    unload(names)
    for module in spent:
        if module:
            module.__dict__.clear()


def mark() -> list[str]:
    return list(sys.modules)


def restore(kept: list[str]) -> None:
    """Unload all that was imported since `mark` gave this."""
    unload(set(sys.modules).difference(kept))


def carried_over(store: Store) -> tuple[int, int, bytes, list[str]]:
    """The note: cursor, lowest heap, seeds and keys. After a power-on, nothing."""
    shelf = Shelf(store, SHELL)
    note, size = shelf.get(NOTE_SLOT), struct.calcsize(NOTE)
    shelf.put({NOTE_SLOT: b""})
    if len(note) < size or supervisor.runtime.run_reason != supervisor.RunReason.SUPERVISOR_RELOAD:
        return 0, 0, b"", []
    cursor, lowest_heap, chance = struct.unpack(NOTE, note[:size])
    return cursor, lowest_heap, chance, [key for key in note[size:].decode().split("\n") if key]


def free_bytes() -> int:
    return gc.mem_free()  # type: ignore[attr-defined]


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
        free = free_bytes()
        if free < self.lowest or not self.lowest:
            self.lowest = free
            self._console.write(f"heap free={free}\n")
        if ready:
            self._console.write(f"ready {ready} free={free}\n")

    def count_slice(self) -> None:
        self._slices = (self._slices + 1) % _SLICES_A_CHECK
        if not self._slices:
            self.check()
