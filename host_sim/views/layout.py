"""Where everything is on the handheld, at its usual size; and how that fits a window."""

from typing import NamedTuple

from pygame import Rect

from host_sim.virtual.boards import KEYPAD
from host_sim.virtual.panel import HEIGHT, WIDTH

SCALE = 5  # of the layout's units to one of the OLED's pixels
_DESK = 20  # round the case
_RIM = 35  # from the edge of the case to its parts
_BORDER = 20  # of unlit glass round the pixels
_KEY_WIDTH, _KEY_HEIGHT, _KEY_GAP = 105, 98, 10
_KEYS_ACROSS, _KEYS_DOWN = 3, 4
_PLATE_GAP = 24
_KNOB_SIZE = 64
_GRILLE_WIDTH = 132
_FOOTER_HEIGHT = 48

# OLED and SIZE come to multiples of SCALE, so they fall on whole pixels at every zoom.
GLASS = Rect(_DESK + _RIM, _DESK + _RIM, WIDTH * SCALE + 2 * _BORDER, HEIGHT * SCALE + 2 * _BORDER)
OLED = GLASS.inflate(-2 * _BORDER, -2 * _BORDER)
WELL = Rect(
    GLASS.right + _RIM,
    GLASS.top,
    _KEYS_ACROSS * (_KEY_WIDTH + _KEY_GAP) + _KEY_GAP,
    _KEYS_DOWN * (_KEY_HEIGHT + _KEY_GAP) + _KEY_GAP,
)
KEYS = {
    key: Rect(
        WELL.left + _KEY_GAP + at % _KEYS_ACROSS * (_KEY_WIDTH + _KEY_GAP),
        WELL.top + _KEY_GAP + at // _KEYS_ACROSS * (_KEY_HEIGHT + _KEY_GAP),
        _KEY_WIDTH,
        _KEY_HEIGHT,
    )
    for at, key in enumerate(KEYPAD)
}
# The strip under the glass has the name, the speaker and a MacroPad's knob.
PLATE = Rect(GLASS.left, GLASS.bottom + _PLATE_GAP, GLASS.width, _KNOB_SIZE)
KNOB = Rect(PLATE.right - _KNOB_SIZE, PLATE.top, _KNOB_SIZE, _KNOB_SIZE)
GRILLE = Rect(PLATE.right - _GRILLE_WIDTH, PLATE.top, _GRILLE_WIDTH, PLATE.height)
GRILLE_BY_KNOB = GRILLE.move(-_KNOB_SIZE - _PLATE_GAP, 0)
CASE = GLASS.union(WELL).inflate(2 * _RIM, 2 * _RIM)
FOOTER = Rect(0, CASE.bottom, CASE.right + _DESK, _FOOTER_HEIGHT)
SIZE = FOOTER.bottomright

Point = tuple[int, int]


class Fit(NamedTuple):
    """The handheld in a window. Each of the OLED's pixels is a whole number of the window's."""

    zoom: float  # the window's pixels to a unit of the layout
    corner: Point

    def in_layout(self, point: Point) -> tuple[float, float]:
        """Where the middle of this pixel of the window is."""
        (x, y), (left, top) = point, self.corner
        return (x - left + 0.5) / self.zoom, (y - top + 0.5) / self.zoom


def fit(window: Point) -> Fit:
    """As large as the window has room for, and in its middle."""
    (width, height), (usual_width, usual_height) = window, SIZE
    zoom = max(min(SCALE * width // usual_width, SCALE * height // usual_height), 1) / SCALE
    taken_width, taken_height = size_at(zoom)
    return Fit(zoom, ((width - taken_width) // 2, (height - taken_height) // 2))


def size_at(zoom: float) -> Point:
    width, height = SIZE
    return round(width * zoom), round(height * zoom)


def pixel_at(point: tuple[float, float]) -> Point | None:
    """The OLED's pixel there, if there is one."""
    if not OLED.collidepoint(point):
        return None
    x, y = point
    return int(x - OLED.left) // SCALE, int(y - OLED.top) // SCALE


def key_at(point: tuple[float, float]) -> str:
    """The name of the key there, or "knob", or nothing."""
    places = KEYS | {"knob": KNOB}
    return next((key for key, place in places.items() if place.collidepoint(point)), "")
