"""What is done at power-on, and not at a restart."""

from __future__ import annotations

import os
import sys

from bitmaptools import blit

from firmware.ui.art import load

if False:  # for the type checker
    from firmware.hardware.display import Display


def splash(display: Display) -> None:
    logo = load(__file__, "logo.bin")
    for word, y in (("POCKET", 15), ("PARLOUR", 35)):
        blit(display.bitmap, logo[word], (128 - logo[word].width) // 2, y)
    display.refresh()


def need_text_library() -> None:
    """The crash screen needs it, and that would be a bad time to find out."""
    for folder in reversed(sys.path):
        for ending in ("mpy", "py"):
            try:
                os.stat(folder + "/adafruit_display_text/label." + ending)
                return
            except OSError:
                pass
    raise ImportError("no module named 'adafruit_display_text'")
