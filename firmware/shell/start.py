"""From power-on to the loop. Its imports are late, so that any which fails can be reported."""

from __future__ import annotations

import sys

import supervisor

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.hardware.device import Device
    from firmware.hardware.display import Display
    from firmware.hardware.keys import Keys
    from firmware.hardware.settings import Wiring
    from firmware.shell.setup_report import Tell
    from firmware.shell.shell import Shell

# These only start the board, and then give their heap back.
_SPENT = (
    "adafruit_displayio_ssd1306",
    "firmware.hardware.display_setup",
    "firmware.hardware.pins_setup",
    "firmware.hardware.settings",
    "firmware.storage.recovery",
    "firmware.storage.sector",
)


def start(
    restarted: bool, damaged: list[str], damaged_files: Callable[[str], list[str]], tell: Tell
) -> None:
    """The arguments are code.py's."""
    display = None
    try:
        # A computer that touches the drive must not restart a game.
        supervisor.runtime.autoreload = False
        wiring, keys, display = _first_parts(restarted)
        _shell(_device(wiring, display, keys, damaged_files), damaged).run()
    except Exception as error:  # noqa: BLE001
        from firmware.shell.setup_report import report

        report(error, damaged, display, tell)
    finally:
        supervisor.runtime.autoreload = True  # after Ctrl-C, for whoever is editing


def _first_parts(restarted: bool) -> tuple[Wiring, Keys, Display]:
    """At a restart the keys come first, so that presses queue."""
    if tuple(sys.implementation.version[:2]) < (9, 1):
        raise ImportError("CircuitPython is too old")
    if not restarted:
        # First, since every import after the settings' takes longer.
        import firmware.shell.shell  # noqa: F401
    from firmware.hardware.pins_setup import open_keys
    from firmware.hardware.settings import read_wiring

    wiring = read_wiring()
    keys = open_keys(wiring)
    if restarted:
        wiring["SELFTEST"] = False  # it is for power-on, not for after each game
    from firmware.hardware.display_setup import POWER_ON, RESTART, open_display

    return wiring, keys, open_display(wiring, RESTART if restarted else POWER_ON)


def _device(
    wiring: Wiring, display: Display, keys: Keys, damaged_files: Callable[[str], list[str]]
) -> Device:
    from firmware.hardware.pins_setup import open_device

    return open_device(wiring, display, keys, damaged_files)


def _shell(device: Device, damaged: list[str]) -> Shell:
    from firmware.shell.heap import unload

    unload(_SPENT)  # CircuitPython collects after each import, and much more slowly with these
    from firmware.shell.shell import Shell

    shell = Shell(device)
    shell.host.warn_of(damaged)
    unload(_SPENT)
    return shell
