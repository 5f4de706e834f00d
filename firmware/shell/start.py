"""From power-on to the loop. Its imports are late, so that any which fails can be reported."""

from __future__ import annotations

import gc
import sys

import supervisor
from micropython import const

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.hardware.device import Device
    from firmware.hardware.display import Display
    from firmware.hardware.keys import Keys
    from firmware.hardware.wiring import Wiring
    from firmware.shell.setup_report import Tell
    from firmware.shell.shell import Shell

_STEP = const(8192)  # CircuitPython rounds a large area up to this
_MOST_STEPS = const(24)
_anchors: list[list[None]] = []

# These only start the board, and then give their heap back.
_SPENT = (
    "adafruit_displayio_ssd1306",
    "firmware.hardware.display_setup",
    "firmware.hardware.pins_setup",
    "firmware.hardware.settings",
    "firmware.hardware.wiring",
)


def start(
    restarted: bool, damaged: list[str], damaged_files: Callable[[str], list[str]], tell: Tell
) -> None:
    """The arguments are code.py's."""
    # A computer that touches the drive must not restart a game.
    supervisor.runtime.autoreload = False
    display = None
    try:
        try:
            _claim_heap()
            wiring, keys, display = _first_parts(restarted)
            _shell(_device(wiring, display, keys, damaged_files), damaged).run()
        except Exception as error:  # noqa: BLE001
            from firmware.shell.setup_report import report

            report(error, damaged, display, tell)
    except KeyboardInterrupt:
        # Only here: turning it on also cancels a reload that is under way.
        supervisor.runtime.autoreload = True
        if display:
            display.hand_back()
        raise


def _claim_heap() -> None:
    """Takes all but one step of the heap now, as one area, which is quicker to collect than six.

    CircuitPython adds an area only when a collection frees too little. So the last step stays
    whole for the string pool's next table, of 7.7 KB, for which a used heap may have no gap.
    """
    most = min(gc.mem_free() // _STEP, _MOST_STEPS)  # type: ignore[attr-defined]
    for steps in range(most, 1, -1):
        try:
            bytearray(_room_in(steps))  # only to see that it fits
            anchor = [None] * 64 * (_room_in(steps - 1) // 256)
        except MemoryError:
            continue
        anchor.clear()  # shrinks it where it lies
        anchor.extend([None] * 8)  # an area is given back unless it holds more than one block
        _anchors.append(anchor)
        return


def _room_in(steps: int) -> int:
    return steps * _STEP * 32 // 33 - 128  # the collector's tables take the rest


def _first_parts(restarted: bool) -> tuple[Wiring, Keys, Display]:
    if tuple(sys.implementation.version[:2]) < (9, 1):
        raise ImportError("CircuitPython is too old")
    from firmware.hardware.pins_setup import open_first_parts

    return open_first_parts(restarted)


def _device(
    wiring: Wiring, display: Display, keys: Keys, damaged_files: Callable[[str], list[str]]
) -> Device:
    from firmware.hardware.pins_setup import open_device

    return open_device(wiring, display, keys, damaged_files)


def _shell(device: Device, damaged: list[str]) -> Shell:
    from firmware.shell.heap import unload

    unload(_SPENT)  # first, so that the shell takes their room and leaves no gap there
    from firmware.shell.shell import Shell

    shell = Shell(device)
    shell.host.warn_of(damaged)
    unload(["firmware.storage.recovery", "firmware.storage.sector"])
    return shell
