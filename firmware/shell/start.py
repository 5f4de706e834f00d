"""From power-on to the loop. Imports come in the order that gets a picture up soonest."""

from __future__ import annotations

import os
import sys

import supervisor

from firmware.hardware.problem import SOFTWARE, Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.hardware.display import Display

_INSTALL = "Run `parlour install`, or `circup install -r lib/requirements.txt`."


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
        problem = _explained(error)
    from firmware.shell.trouble import report

    report(problem, display)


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


def _explained(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    text = str(error)
    if isinstance(error, ImportError) and "'adafruit_" in text:
        return Problem(SOFTWARE, "A library is missing: " + text.split("'")[1] + ".", _INSTALL)
    if "mpy" in text.lower():
        return Problem(SOFTWARE, "A library is for another CircuitPython.", _INSTALL)
    if isinstance(error, MemoryError):
        return Problem(SOFTWARE, "This board has too little memory.", "Use a Pico or a MacroPad.")
    cause = "The firmware is incomplete, or this board lacks a part of CircuitPython: "
    return Problem(SOFTWARE, cause + type(error).__name__ + ": " + text, "Run `parlour install`.")
