"""From power-on to the loop. Its imports are late, so that any which fails can be reported."""

from __future__ import annotations

import sys

import supervisor

if False:  # for the type checker
    from firmware.hardware.display import Display
    from firmware.hardware.keys import Keys
    from firmware.hardware.profiles import Wiring
    from firmware.shell.setup_report import Tell
    from firmware.shell.shell import Shell


def start(restarted: bool, damaged: list[str], tell: Tell) -> None:
    """`damaged` and `tell` come from code.py."""
    display = None
    try:
        # A computer that touches the drive must not restart a game.
        supervisor.runtime.autoreload = False
        wiring, keys, display = _first_parts(restarted)
        _shell(wiring, keys, display, restarted, damaged).run()
    except Exception as error:  # noqa: BLE001
        from firmware.shell.setup_report import report

        report(error, damaged, display, tell)
    finally:
        supervisor.runtime.autoreload = True  # after Ctrl-C, for whoever is editing


def _first_parts(restarted: bool) -> tuple[Wiring, Keys, Display]:
    if tuple(sys.implementation.version[:2]) < (9, 1):
        raise ImportError("CircuitPython is too old")
    from firmware.hardware.keys_setup import open_keys
    from firmware.hardware.settings import read_wiring

    wiring = read_wiring()
    keys = open_keys(wiring)  # first, so that presses queue during a restart
    from firmware.hardware.display_setup import POWER_ON, RESTART, open_display

    return wiring, keys, open_display(wiring, RESTART if restarted else POWER_ON)


def _shell(
    wiring: Wiring, keys: Keys, display: Display, restarted: bool, damaged: list[str]
) -> Shell:
    if not restarted:
        from firmware.shell.power_on import need_text_library, splash

        splash(display)
        need_text_library()
    from firmware.hardware.device_setup import open_device
    from firmware.shell.modules import unload
    from firmware.shell.shell import Shell

    shell = Shell(open_device(wiring, display, keys, damaged))
    if damaged:
        from firmware.shell.diagnosis import warn

        warn(shell.host, damaged)
    # These have done their work.
    ends = ("_setup", ".settings", ".profiles", ".sector", ".recovery", ".power_on", "_ssd1306")
    unload([name for name in sys.modules if any(name.endswith(end) for end in ends)])
    return shell
