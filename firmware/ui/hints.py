"""The hint line and the key map, drawn from a screen's bindings."""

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
_STEP_WORDS = {"◀": "◀ LEFT", "▶": "▶ RIGHT", "▲": "▲ UP", "▼": "▼ DOWN"}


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
            if x + SMALL.width(cap + label) + 3 > 128:
                break
            x = keycap(canvas, x, 57, cap, lit)
        else:
            label = SMALL.fit(label, max(128 - x, 0))
        x = canvas.text(x, 58, label, SMALL) + _GAP - 1


def draw_map(canvas: Canvas, bindings: Bindings) -> None:
    """A picture of the keypad, with each key's label."""
    for place, key in enumerate(KEYPAD):
        x, y = place % 3 * 43, place // 3 * 14
        binding = meaning(bindings, key)
        after = keycap(canvas, x, y + 2, key, binding is not None) - 1
        if binding:
            lines = _map_lines(binding.label, x + 42 - after)
            for row, line in enumerate(lines):
                canvas.text(after, y + 6 - 3 * len(lines) + 6 * row, line, SMALL)
        canvas.fill(x, y + 12, 41, 1)


def _map_lines(label: str, room: int) -> list[str]:
    label = _STEP_WORDS.get(label, label)
    if " " not in label and SMALL.width(label) > room:
        half = (2 * len(label) + 3) // 5
        return [label[:half] + "-", label[half:]]
    return SMALL.wrap(label, room)[:2]
