"""The cursor that a keyboard or the knob moves over the live buttons."""

from __future__ import annotations

from firmware.games.fruitbank.state import COLLECT, GAMBLE, START
from firmware.ui.hints import KEYPAD

_ARROWS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
MOVES = ("UP", "DOWN", "LEFT", "RIGHT", "PREV", "NEXT")


def home(live: str) -> str:
    """START, or failing that the button that risks least."""
    return [key for key in (START, COLLECT, GAMBLE, "") if key in live][0]


def moved(cursor: str, key: str, live: str) -> str:
    buttons = [button for button in KEYPAD if button in live]
    if key not in _ARROWS:
        return buttons[(buttons.index(cursor) + (1 if key == "NEXT" else -1)) % len(buttons)]
    across, down = _ARROWS[key]
    row, column = divmod(KEYPAD.index(cursor), 3)
    nearest = []
    for button in buttons:
        y, x = divmod(KEYPAD.index(button), 3)
        ahead = (x - column) * across + (y - row) * down
        if ahead > 0:
            nearest.append((ahead + 3 * abs((x - column) * down + (y - row) * across), button))
    return min(nearest)[1] if nearest else cursor
