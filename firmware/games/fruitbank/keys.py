"""Which key is which button, and the cursor that a keyboard or the knob moves over them."""

from __future__ import annotations

from firmware.ui.hints import KEYPAD

KEYS = "123456789#"  # by button
_ARROWS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}


def keys_of(buttons: tuple[int, ...]) -> str:
    return "".join(KEYS[button] for button in buttons if button < len(KEYS))


def moved(cursor: str, key: str, live: str) -> str:
    """The live button that this key leads to, or `cursor` if there is none. It may be dead."""
    at = KEYPAD.index(cursor)
    if key not in _ARROWS:
        others = [button for button in KEYPAD[at + 1 :] + KEYPAD[:at] if button in live]
        return others[0 if key == "NEXT" else -1] if others else cursor
    across, down = _ARROWS[key]
    row, column = divmod(at, 3)
    nearest = []
    for place, button in enumerate(KEYPAD):
        y, x = divmod(place, 3)
        ahead = (x - column) * across + (y - row) * down
        if button in live and ahead > 0:
            nearest.append((ahead + 3 * abs((x - column) * down + (y - row) * across), button))
    return min(nearest)[1] if nearest else cursor
