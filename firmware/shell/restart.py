"""The soft restart after a game, which gives the next one a fresh heap.

Unloading frees a game's code, but its names stay in CircuitPython's string pool, and those of
all the games together would leave no room to play.
"""

from __future__ import annotations

import struct
import time

import supervisor
from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from firmware.hardware.display import OWN_RESET
from firmware.shell.controls import TYPED
from firmware.shell.heap import NOTE, NOTE_SLOT
from firmware.storage.store import SHELL, Shelf
from firmware.ui.screen import Key

if False:  # for the type checker
    from firmware.hardware.device import Device
    from firmware.shell.controls import Controls
    from firmware.shell.services import Services

BLIND = [Key("", "ONE MOMENT", 0)]  # the launcher's keys meanwhile, as a restart stops their scan
_PATIENCE_MS = const(500)  # for the keys to come up and the console to drain
_MOST_KEYS = const(30)  # that fit in the note


def restart(host: Services, controls: Controls, cursor: int, lowest_heap: int) -> None:
    """Returns if it has to be put off, or if the saves are in memory alone."""
    host.device.speaker.stop()
    host.lights.feed()
    controls.held = None
    began = ticks_ms()
    while not _gather(host.device, controls):
        if ticks_diff(ticks_ms(), began) >= _PATIENCE_MS:
            return
        time.sleep(0.004)
    note = struct.pack(NOTE, cursor, lowest_heap, host.chance.state())
    keys = "\n".join(controls.waiting[:_MOST_KEYS]).encode()
    Shelf(host.store, SHELL).put({NOTE_SLOT: note + keys})
    if host.store.saving:
        _leave_the_picture(host.device)
        supervisor.reload()


def _gather(device: Device, controls: Controls) -> bool:
    """Sets aside the keys that would be lost. The console's port keeps the rest of its own."""
    device.console.drained()
    while event := controls.poll():
        if event[1]:
            controls.waiting.append(event[0])
    while device.console.is_in_a_key() and (typed := device.console.poll()):
        controls.waiting.append(TYPED + typed)
    return controls.are_still()  # a key that is down would count again, and a restart prints


def _leave_the_picture(device: Device) -> None:
    """Takes the panel from displayio, which would draw the console there."""
    if device.display.has_console:
        device.display.release()
        if device.wiring.reset == OWN_RESET:
            from firmware.hardware.display_setup import keep_lit

            keep_lit(device.wiring)
