"""Looking after the heap: a fresh one for each game, and the figures that PARLOUR_DEBUG prints.

Unloading frees a game's code, but its names stay in CircuitPython's string pool, and those of
all the games together would leave no room to play. So leaving a game restarts softly, behind
the launcher's picture.
"""

from __future__ import annotations

import gc
import struct

import supervisor
from micropython import const

from firmware.storage.store import Shelf

if False:  # for the type checker
    from collections.abc import Iterator

    from firmware.hardware.console import Console
    from firmware.hardware.device import Device
    from firmware.storage.store import Store

_SHELL = const(1)
_SLOT = const(2)
_NOTE = "<BI6s"
_SLICES_A_CHECK = const(25)
_BATCH = const(64)
_MOST_BATCHES = const(10)
_TABLE_BYTES = const(7000)
_BLOCK_WORDS = const(4096)
_MOST_BLOCKS = const(12)  # a far larger heap has no need of its last area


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


def preparation(anchor: list[object]) -> Iterator[None]:
    """Makes two large allocations happen now, in slices, while the heap is in one piece.

    `anchor` gets a small thing to keep.
    """
    # The string pool's next table is 7.7 KB, and comes when the present one is full. Source has
    # so many names that it comes as a game opens; with bytecode it might come at any time.
    for batch in range(_MOST_BATCHES if __file__.endswith(".mpy") else 0):
        before = _free()
        for number in range(_BATCH * batch, _BATCH * (batch + 1)):
            hasattr(None, str(number))
        if before - _free() > _TABLE_BYTES:
            break
        yield
    # The heap's last area is added only when a collection frees too little. Just short of that,
    # there would be a collection for every picture.
    blocks: list[list[None]] = [[]]
    try:
        for _ in range(min(_free() // (4 * _BLOCK_WORDS), _MOST_BLOCKS)):
            blocks.append([None] * _BLOCK_WORDS)
    except MemoryError:
        pass
    for block in blocks:
        block.clear()  # shrinks it where it lies
    anchor.append(blocks[-1])


def _free() -> int:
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
        free = _free()
        if free < self.lowest or not self.lowest:
            self.lowest = free
            self._console.write(f"heap free={free}\n")
        if ready:
            self._console.write(f"ready {ready} free={free}\n")

    def count_slice(self) -> None:
        self._slices = (self._slices + 1) % _SLICES_A_CHECK
        if not self._slices:
            self.check()
