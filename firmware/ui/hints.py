"""The hint line and the key map, both drawn from a screen's statement of its keys."""

from __future__ import annotations

from firmware.ui.fonts import SMALL
from firmware.ui.screen import FLASH, LAMP, QUIET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Key

KEYPAD = "123456789*0#"
LINE = (0, 56, 128, 8)
_GAP = 4


def meaning(statement: list[Key], key: str) -> Key | None:
    for entry in statement:
        if key in entry[0]:
            return entry
    return None


def keycap(canvas: Canvas, x: int, y: int, name: str, lit: bool = True) -> int:
    """Returns where its label may start."""
    width = SMALL.width(name) + 2
    if lit:
        canvas.fill(x, y, width, 7)
    canvas.text(x + 1, y + 1, name, SMALL, lit)
    return x + width + 1


def draw_line(canvas: Canvas, statement: list[Key], flash_on: bool) -> None:
    """As many hints as fit, in the order stated."""
    shown = [
        (keys, label, flash_on or flags & LAMP != FLASH)
        for keys, label, flags in statement
        if not flags & QUIET
    ]
    if not canvas.region(LINE, shown):
        return
    x = 0
    for keys, label, lit in shown:
        cap = keys[0] + "-" + keys[-1] if len(keys) > 2 else keys
        if keys:
            if x + SMALL.width(cap + label) + 2 > 128:
                break
            x = keycap(canvas, x, 57, cap, lit)
        else:
            label = SMALL.fit(label, max(128 - x, 0))
        x = canvas.text(x, 58, label, SMALL) + _GAP - 1


def draw_map(canvas: Canvas, statement: list[Key]) -> None:
    for place, key in enumerate(KEYPAD):
        x, y = place % 3 * 43, place // 3 * 14
        entry = meaning(statement, key)
        if entry:
            canvas.frame(x, y, 42, 13)
        after = keycap(canvas, x + 2, y + 3, key, entry is not None)
        if entry:
            lines = _map_lines(entry[1], x + 41 - after)
            for row, line in enumerate(lines):
                canvas.text(after, y + 7 - 3 * len(lines) + 6 * row, line, SMALL)


def _map_lines(label: str, room: int) -> list[str]:
    label = {"◀": "◀ PREV", "▶": "NEXT ▶"}.get(label, label)
    return SMALL.wrap(label, room)[:2]
