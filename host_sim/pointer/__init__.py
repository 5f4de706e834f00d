"""A click on the panel becomes key presses, so that the firmware needs no pointer code.

Each module's `click(screen, x, y)` gives the keys for its own screens, and none for the others.
The keys are drawn from it one at a time, so a generator sees what the last one did.
"""

from collections.abc import Iterable
from itertools import islice

from host_sim.handheld import Handheld
from host_sim.keyboard import bytes_of
from host_sim.pointer import backgammon, common, fruitbank, yahtzee
from host_sim.virtual.boards import KEYPAD

_KEY_MS = 12  # a few passes of the firmware's loop
_MOST_KEYS = 60  # a cursor that never arrives must not hang the view


def click(handheld: Handheld, x: int, y: int) -> None:
    """Click on this pixel of the panel."""
    screen = handheld.tap.screen
    if screen is None:
        return
    if handheld.tap.shell.host.idle.asleep:
        _press(handheld, "0")  # the waking key makes no move
        return
    for module in (yahtzee, fruitbank, backgammon, common):
        if _press_all(handheld, module.click(screen, x, y)):
            return


def _press_all(handheld: Handheld, keys: Iterable[str]) -> bool:
    """Returns whether there were any. It stops at a new screen, which may be a question."""
    screen, pressed = handheld.tap.screen, False
    for key in islice(keys, _MOST_KEYS):
        _press(handheld, key)
        pressed = True
        if handheld.tap.screen is not screen:
            break
    return pressed


def _press(handheld: Handheld, key: str) -> None:
    if key in set(KEYPAD):
        for down in (True, False):
            handheld.set_key(key, down)
            handheld.run(_KEY_MS)
    else:
        handheld.type(bytes_of(key))
        handheld.run(2 * _KEY_MS)
