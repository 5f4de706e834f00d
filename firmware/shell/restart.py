"""The soft restart, behind the launcher's picture, that gives each game a fresh heap.

Unloading frees a game's code, but its names stay in CircuitPython's string pool, and those of
all the games together would leave no room to play.
"""

from __future__ import annotations

import struct

import supervisor
from micropython import const

from firmware.storage.store import Shelf

if False:  # for the type checker
    from firmware.hardware.device import Device
    from firmware.storage.store import Store

_SHELL = const(1)
_SLOT = const(2)
_NOTE = "<BI6s"


def restart(device: Device, store: Store, cursor: int, lowest_heap: int, chance: bytes) -> None:
    """Returns only if the saves are in memory alone, and so would be lost."""
    Shelf(store, _SHELL).put({_SLOT: struct.pack(_NOTE, cursor, lowest_heap, chance)})
    if store.saving:
        device.prepare_restart()
        supervisor.reload()


def carried_over(store: Store) -> tuple[int, int, bytes]:
    """What `restart` was given; after a power-on, nothing."""
    shelf = Shelf(store, _SHELL)
    note = shelf.get(_SLOT)
    shelf.put({_SLOT: b""})
    reloaded = supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD
    if reloaded and len(note) == struct.calcsize(_NOTE):
        return struct.unpack(_NOTE, note)
    return 0, 0, b""
