"""A click on the panel becomes key presses, so that the firmware needs no pointer code.

Each module's `click(screen, x, y)` gives the keys for its own screens, and none for the others.
The keys are drawn from it one at a time, so a generator sees what the last one did.
"""

from collections.abc import Iterable
from itertools import islice
from math import dist

from host_sim.handheld import Handheld
from host_sim.keyboard import bytes_of
from host_sim.pointer import backgammon, common, fruitbank, yahtzee
from host_sim.virtual.boards import KEYPAD

_KEY_MS = 12  # a few passes of the firmware's loop
_SLIP = 3  # pixels that a hand may stray in a click
_MOST_KEYS = 120  # a cursor that never arrives must not hang the view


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


class Drag:
    """A backgammon checker under a held button. Let go where it was taken, it is a click."""

    def __init__(self, handheld: Handheld, point: int, pixel: tuple[int, int]) -> None:
        self._handheld = handheld
        self._screen = screen = handheld.tap.screen
        self._point, self._pixel = point, pixel
        self.side: int = screen.mode.turn.side
        self.lifted = False
        # A click that only picks need not wait for the button to come up.
        self._clicked = next(backgammon.click(screen, *pixel)) == "9"
        if self._clicked:
            click(handheld, *pixel)

    def move(self, pixel: tuple[int, int] | None) -> None:
        screen = self._handheld.tap.screen
        there = pixel and backgammon.checker_at(screen, *pixel)
        if (
            not self.lifted
            and there != self._point
            and not (pixel and dist(pixel, self._pixel) < _SLIP)
        ):
            self.lifted = True
            _press_all(self._handheld, backgammon.pick(screen, self._point))

    def end(self, pixel: tuple[int, int] | None) -> None:
        self.move(pixel)
        if not pixel or self._handheld.tap.screen is not self._screen:
            return
        if self.lifted:
            _press_all(self._handheld, backgammon.drop(self._screen, self._point, *pixel))
        elif not self._clicked:
            click(self._handheld, *self._pixel)


def grab(handheld: Handheld, x: int, y: int) -> Drag | None:
    """If there is a checker there that can be moved."""
    screen = handheld.tap.screen
    if screen is None or handheld.tap.shell.host.idle.asleep:
        return None
    _press_all(handheld, backgammon.landing(screen))
    point = backgammon.checker_at(screen, x, y)
    return None if point is None else Drag(handheld, point, (x, y))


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
