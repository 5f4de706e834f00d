"""From power-on to the loop. Its imports are late, so that any which fails can be reported."""

from __future__ import annotations

import sys

import supervisor

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.hardware.display import Display
    from firmware.hardware.keys import Keys
    from firmware.hardware.profiles import Wiring
    from firmware.shell.setup_report import Tell
    from firmware.shell.shell import Shell

# How the names end of the modules that are of no more use once the shell is made.
_SPENT = "_setup .settings .profiles .sector .recovery _ssd1306"


def start(
    restarted: bool, damaged: list[str], damaged_files: Callable[[str], list[str]], tell: Tell
) -> None:
    """The arguments are code.py's."""
    display = None
    try:
        # A computer that touches the drive must not restart a game.
        supervisor.runtime.autoreload = False
        wiring, keys, display = _first_parts(restarted)
        _shell(wiring, display, keys, damaged, damaged_files).run()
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
        # Each name in the string pool slows every later import, and the settings have many.
        import firmware.shell.shell  # noqa: F401
    from firmware.hardware.keys_setup import open_keys
    from firmware.hardware.settings import read_wiring

    wiring = read_wiring()
    keys = open_keys(wiring)
    from firmware.hardware.display_setup import POWER_ON, RESTART, open_display

    return wiring, keys, open_display(wiring, RESTART if restarted else POWER_ON)


def _shell(
    wiring: Wiring,
    display: Display,
    keys: Keys,
    damaged: list[str],
    damaged_files: Callable[[str], list[str]],
) -> Shell:
    from firmware.hardware.device_setup import open_device
    from firmware.shell.modules import unload
    from firmware.shell.shell import Shell

    shell = Shell(open_device(wiring, display, keys, damaged_files))
    shell.host.warn_of(damaged)
    for end in _SPENT.split():
        unload([name for name in sys.modules if name.endswith(end)])
    return shell
