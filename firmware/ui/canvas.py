"""Drawing, a region at a time. A region is painted and sent only when what it shows changes."""

from __future__ import annotations

from bitmaptools import blit, fill_region
from displayio import TileGrid

from firmware.ui.fonts import PLAIN, Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from displayio import Bitmap

    from firmware.hardware.display import Display

    Box = tuple[int, int, int, int]  # left, top, width, height

BODY = (0, 0, 128, 56)  # all but the hint line
# Sending costs about 9 ms for 1,000 pixels. Past this many, the other regions wait for the
# loop's next pass, so that keys and tunes are served in between.
_PASS_PIXELS = 1400
_FIRST_PASS_PIXELS = 400  # straight after a key, so that its answer is out sooner


class Canvas:
    def __init__(self, display: Display, on_witness: Callable[[object], object] = id) -> None:
        self.display = display
        self.behind = False  # some regions are waiting for the next pass
        self._on_witness = on_witness
        self._lit: object = None
        self._bitmap = display.bitmap
        self._shown: dict[Box, object] = {}
        self._sprite: TileGrid | None = None
        self._spent = self._allowed = 0
        self._unsent = False
        self._together = False  # this pass is sent in one piece
        self._blank = False  # and began with a clear screen

    def clear(self) -> None:
        """Start a new screen, which is sent in one piece."""
        while len(self.display.layers) > 1:
            self.display.layers.pop()
        self._bitmap.fill(0)
        self._shown = {}
        self._sprite = self._lit = None
        self._unsent = self._together = self._blank = True

    def begin(self, after_key: bool = False) -> None:
        self._spent = 0
        self._allowed = _FIRST_PASS_PIXELS if after_key else _PASS_PIXELS
        self.behind = False

    def send(self) -> None:
        if self._unsent:
            self.display.refresh()
        self._unsent = self._together = self._blank = False
        self._on_witness(self._lit)

    def region(self, box: Box, state: object, wipe: bool = True) -> bool:
        """Whether `box` must now be painted to show `state`, which must not be altered later."""
        if self._shown.get(box, self) == state:
            return False
        if not self._together:
            area = box[2] * box[3]
            if self.behind or self._spent and self._spent + area > self._allowed:
                self.behind = True
                return False
            self.send()  # a bitmap has one dirty rectangle, so far corners go apart
            self._spent += area
        self._shown[box] = state
        self._unsent = True
        if wipe and not self._blank:
            self.fill(box[0], box[1], box[2], box[3], 0)
        return True

    def layout(self, box: Box, state: object) -> bool:
        """A region that holds others: when it changes, they are all painted and sent with it."""
        if not self.region(box, state):
            return False
        left, top, width, height = box
        for inner in list(self._shown):
            if inner != box and 0 <= inner[0] - left < width and 0 <= inner[1] - top < height:
                del self._shown[inner]
        self._together = True
        return True

    def witness(self, lit: object) -> None:
        """Put on record that the panel shows `lit` from now on, for a timed press to be judged."""
        if not self.behind:
            self._lit = lit
            if not self._together:
                self.send()

    def sprite(self, picture: Bitmap | None, x: int = 0, y: int = 0) -> None:
        """One picture may float over the rest; None takes it away."""
        layers, sprite = self.display.layers, self._sprite
        if sprite is not None and sprite.bitmap is not picture:
            layers.remove(sprite)
            self._sprite = sprite = None
            self._unsent = True
        if picture is None:
            return
        if sprite is None:
            self._sprite = sprite = TileGrid(picture, pixel_shader=layers[0].pixel_shader)
            layers.append(sprite)
        sprite.x, sprite.y = x, y
        self._unsent = True

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        fill_region(self._bitmap, x, y, x + width, y + height, ink)

    def plate(self, x: int, y: int, width: int, height: int) -> None:
        """A lit box with soft corners."""
        self.fill(x + 1, y, width - 2, height)
        self.fill(x, y + 1, 1, height - 2)
        self.fill(x + width - 1, y + 1, 1, height - 2)

    def frame(self, x: int, y: int, width: int, height: int) -> None:
        for edge in (y, y + height - 1):
            self.fill(x + 1, edge, width - 2, 1)
        for edge in (x, x + width - 1):
            self.fill(edge, y + 1, 1, height - 2)

    def picture(self, x: int, y: int, picture: Bitmap) -> None:
        blit(self._bitmap, picture, x, y)

    def cropped(self, x: int, y: int, picture: Bitmap, top: int, bottom: int) -> None:
        """A picture, less its rows above `top` and from `bottom` down."""
        first, last = max(top - y, 0), min(bottom - y, picture.height)
        if first < last:
            blit(self._bitmap, picture, x, y + first, y1=first, y2=last)

    def text(self, x: int, y: int, text: str, font: Font = PLAIN, dark: bool = False) -> int:
        """Returns where the next letter would go. `dark` letters are for a lit background."""
        bitmap, strip, widths, starts = self._bitmap, font.strip, font.widths, font.starts
        top = font.height if dark else 0
        bottom = top + font.height
        for byte in text.encode():
            width = widths[byte]
            if width and byte != 32 and 0 <= x < 128:
                start = starts[byte]
                blit(bitmap, strip, x, y, x1=start, y1=top, x2=start + width - 1, y2=bottom)
            x += width
        return x

    def centre(self, x: int, y: int, text: str, font: Font = PLAIN, dark: bool = False) -> None:
        self.text(x - font.width(text) // 2, y, text, font, dark)

    def right(self, x: int, y: int, text: str, font: Font = PLAIN, dark: bool = False) -> None:
        self.text(x - font.width(text), y, text, font, dark)

    def title(self, text: str, aside: str = "") -> None:
        self.text(0, 0, text)
        self.right(128, 0, aside)
        self.fill(0, 9, 128, 1)
