"""Looking after the heap: loading and unloading code, a fresh heap for each game, and its figures.

Unloading frees a game's code, but its names stay in CircuitPython's string pool, and those of
all the games together would leave no room to play. So leaving a game restarts softly, behind
the launcher's picture.
"""

from __future__ import annotations

import gc
import struct
import sys

import supervisor
from micropython import const

from firmware.storage.store import SHELL, Shelf

if False:  # for the type checker
    from collections.abc import Iterable
    from typing import Any

    from firmware.hardware.console import Console
    from firmware.hardware.device import Device
    from firmware.storage.store import Store

_SLOT = const(2)
_NOTE = "<BI6s"
_MOST_KEYS = const(30)  # that fit in a record with it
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


def mark() -> list[str]:
    return list(sys.modules)


def restore(kept: list[str]) -> None:
    """Unload all that was imported since `mark` gave this."""
    unload(set(sys.modules).difference(kept))


def has_blocked_imports() -> bool:
    """A restart would forget the damaged bytecode that code.py has blocked."""
    return None in sys.modules.values()


def restart(device: Device, store: Store, note: tuple[int, int, bytes], keys: list[str]) -> None:
    """Returns only if the saves are in memory alone, and so would be lost."""
    waiting = "\n".join(keys[:_MOST_KEYS]).encode()
    Shelf(store, SHELL).put({_SLOT: struct.pack(_NOTE, *note) + waiting})
    if store.saving:
        device.prepare_restart()
        supervisor.reload()


def carried_over(store: Store) -> tuple[int, int, bytes, list[str]]:
    """What `restart` was given: cursor, lowest heap, seeds and keys. After a power-on, nothing."""
    shelf = Shelf(store, SHELL)
    note, size = shelf.get(_SLOT), struct.calcsize(_NOTE)
    shelf.put({_SLOT: b""})
    if len(note) < size or supervisor.runtime.run_reason != supervisor.RunReason.SUPERVISOR_RELOAD:
        return 0, 0, b"", []
    cursor, lowest_heap, chance = struct.unpack(_NOTE, note[:size])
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
