"""The hint line, drawn from a screen's bindings."""

from __future__ import annotations

from micropython import const

from firmware.ui.fonts import SMALL
from firmware.ui.screen import FLASH, LAMP, QUIET, Key

if False:  # for the type checker
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Bindings

KEYPAD = "123456789*0#"
LINE = (0, 56, 128, 8)
_GAP = const(4)


def meaning(bindings: Bindings, key: str) -> Key | None:
    for keys, label, flags in bindings:
        if key in keys:
            return Key(keys, label, flags)
    return None


def keycap(canvas: Canvas, x: int, y: int, name: str, lit: bool = True) -> int:
    """Returns where its label may start."""
    width = SMALL.width(name) + 2
    if lit:
        canvas.fill(x, y, width, 7)
    canvas.text(x + 1, y + 1, name, SMALL, lit)
    return x + width + 2


def draw_line(canvas: Canvas, bindings: Bindings, flash_on: bool) -> None:
    """As many hints as fit, in the order stated."""
    shown = [
        (keys, label, flash_on or flags & LAMP != FLASH)
        for keys, label, flags in bindings
        if label and not flags & QUIET
    ]
    if not canvas.region(LINE, shown):
        return
    x = 0
    for keys, label, lit in shown:
        cap = keys[0] + "-" + keys[-1] if len(keys) > 2 else keys
        if keys:
            if x + SMALL.width(cap) + SMALL.width(label) + 4 > 128:
                break
            x = keycap(canvas, x, 57, cap, lit)
        else:
            label = SMALL.fit(label, max(128 - x, 0))
        x = canvas.text(x, 58, label, SMALL) + _GAP - 1
