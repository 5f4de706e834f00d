"""Where everything is in the window, in pixels."""

from pygame import Rect

from host_sim.virtual.boards import KEYPAD
from host_sim.virtual.panel import HEIGHT, WIDTH

SCALE = 5  # window pixels to one of the OLED's
_DESK = 20  # round the case
_RIM = 36  # from the edge of the case to its parts
_BORDER = 22  # of unlit glass round the pixels
_KEY_WIDTH, _KEY_HEIGHT, _KEY_GAP = 104, 98, 10
_KEYS_ACROSS, _KEYS_DOWN = 3, 4
_PLATE_GAP = 22
_KNOB_SIZE = 64
_GRILLE_WIDTH = 132
_FOOTER_HEIGHT = 46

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


def key_at(point: tuple[int, int]) -> str:
    """The name of the key there, or "knob", or nothing."""
    places = KEYS | {"knob": KNOB}
    return next((key for key, place in places.items() if place.collidepoint(point)), "")
