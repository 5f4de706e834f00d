"""From power-on to the loop. Imports come in the order that gets a picture up soonest."""

from __future__ import annotations

import os
import sys

import supervisor

from firmware.hardware.problem import SOFTWARE, Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.hardware.display import Display


def start() -> None:
    display = None
    try:
        if tuple(sys.implementation.version[:2]) < (9, 1):
            fix = "Flash version 9.1 or later from circuitpython.org/downloads."
            raise Problem(SOFTWARE, "This CircuitPython is too old.", fix)
        # A computer that touches the drive must not restart a game.
        supervisor.runtime.autoreload = False
        from firmware.hardware.display import Display
        from firmware.hardware.profiles import read_wiring

        wiring = read_wiring()
        display = Display(wiring)
        _splash(display)
        _need_text_library()
        from firmware.hardware.console import Console
        from firmware.hardware.device import Device
        from firmware.shell.shell import Shell

        Shell(Device(wiring, display, Console())).run()
    except Exception as error:  # noqa: BLE001
        from firmware.shell.trouble import report

        report(error, display)
    finally:
        supervisor.runtime.autoreload = True  # after Ctrl-C, for whoever is editing


def _splash(display: Display) -> None:
    from bitmaptools import blit

    from firmware.ui.art import load

    logo = load(__file__, "logo.bin")
    for word, y in (("POCKET", 15), ("PARLOUR", 35)):
        blit(display.bitmap, logo[word], (128 - logo[word].width) // 2, y)
    display.refresh()


def _need_text_library() -> None:
    """The fault screen needs it, and that would be a bad time to find out."""
    for folder in sys.path:
        for ending in ("py", "mpy"):
            try:
                os.stat(folder + "/adafruit_display_text/label." + ending)
                return
            except OSError:
                pass
    raise ImportError("no module named 'adafruit_display_text'")
