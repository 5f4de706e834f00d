"""The key map: a picture of the keypad, labelled from a screen's bindings."""

from __future__ import annotations

from firmware.ui.fonts import SMALL
from firmware.ui.hints import KEYPAD, keycap, meaning

if False:  # for the type checker
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Bindings

_STEP_WORDS = {"◀": "◀ LEFT", "▶": "▶ RIGHT", "▲": "▲ UP", "▼": "▼ DOWN"}


def draw_map(canvas: Canvas, bindings: Bindings) -> None:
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
