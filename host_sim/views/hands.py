"""What a player's fingers and mouse do to the handheld, in either view."""

from math import dist

from host_sim import pointer
from host_sim.handheld import Handheld

MOUSE = -1  # a finger is the mouse, or a PC key's scan code
_DOUBLE_CLICK_MS = 500
_DOUBLE_CLICK_PIXELS = 3


class Hands:
    """Holds keys down, turns the knob and clicks and drags on the panel."""

    def __init__(self, handheld: Handheld) -> None:
        self._handheld = handheld
        # By finger, because Shift may be let go first, and then * would come up as 8.
        self._held: dict[int, str] = {}
        self.drag: pointer.Drag | None = None
        self._clicked_screen: object = None
        self._clicked_pixel = (0, 0)
        self._clicked_at = -_DOUBLE_CLICK_MS

    def hold(self, finger: int, key: str) -> None:
        self.release(finger)
        if key in self._handheld.board.keys:
            self._held[finger] = key
            self._handheld.set_key(key, True)

    def release(self, finger: int) -> None:
        key = self._held.pop(finger, None)
        if key and key not in self._held.values():
            self._handheld.set_key(key, False)

    def release_all(self) -> None:
        self.drag = None
        for finger in list(self._held):
            self.release(finger)

    def turn(self, clicks: int) -> None:
        if self._handheld.board.encoder:
            self._handheld.turn(clicks)

    def click(self, x: int, y: int, held: bool = False) -> None:
        """A double click's second half is dropped if the first opened something, such as a Yes.

        A button that is `held` until `let_go` may drag a checker.
        """
        handheld = self._handheld
        screen = handheld.tap.screen
        double = (
            handheld.now - self._clicked_at < _DOUBLE_CLICK_MS
            and dist((x, y), self._clicked_pixel) <= _DOUBLE_CLICK_PIXELS
        )
        if double and screen is not self._clicked_screen:
            return
        self.drag = pointer.grab(handheld, x, y) if held else None
        if not self.drag:
            pointer.click(handheld, x, y)
        self._clicked_screen, self._clicked_pixel, self._clicked_at = screen, (x, y), handheld.now

    def let_go(self, pixel: tuple[int, int] | None) -> None:
        """The mouse's button comes up, over this pixel or away from the panel."""
        self.release(MOUSE)
        drag, self.drag = self.drag, None
        if drag:
            drag.end(pixel)
