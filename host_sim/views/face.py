"""The window's picture of a handheld. It needs no screen."""

from typing import BinaryIO, NamedTuple

import pygame
from pygame import Color, Surface, Vector2

from host_sim.handheld import Handheld
from host_sim.views import case, layout
from host_sim.views.keycap import draw_key
from host_sim.views.live import door_is_open, lamp_colour
from host_sim.views.paint import disc, haze, lettering, square
from host_sim.virtual.boards import KEYPAD
from host_sim.virtual.panel import HEIGHT, WIDTH

_LIT = Color("#e2f4ff")
_FAINTEST = 0.35  # an OLED at no contrast is dim, not dark
_CONTRAST_GAMMA = 0.4
_KNOB_WALL, _KNOB_DROP = 6, 3
_POINTER, _POINTER_REACH = 8, 17
_DEGREES_A_CLICK = 18
_FOOTER_SIZE, _FOOTER_INK = 20, Color("#a3a9b3")
_HELP = "Click the keys, or type 0-9 * #   ·   Arrows, Enter and Esc work too"
_KNOB_HELP = "   ·   The wheel turns the knob"
_PICTURE_HELP = "   ·   F12 saves a picture"
_DOOR_HELP = "The door is open: type here, and read it where you started parlour   ·   * closes it"


class Look(NamedTuple):
    """All that can be seen, so that two equal looks need only one drawing."""

    pixels: bytes
    contrast: int
    lamps: list[int]
    legends: dict[str, str]
    down: set[str]
    knob: int
    footer: str


class Face:
    def __init__(self, handheld: Handheld) -> None:
        pygame.font.init()
        self._handheld = handheld
        self._has_knob = bool(handheld.board.encoder)
        self._case = case.draw_case(self._has_knob)

    def look(self, remark: str = "") -> Look:
        """A remark takes the place of the line of help."""
        handheld = self._handheld
        panel, pins = handheld.panel, handheld.pins
        usual = _HELP + (_KNOB_HELP if self._has_knob else "") + _PICTURE_HELP
        return Look(
            panel.pixels(),
            panel.contrast,
            list(pins.lamps),
            handheld.tap.legends(),
            set(pins.down),
            pins.encoder_position,
            remark or (_DOOR_HELP if door_is_open(handheld) else usual),
        )

    def draw(self, look: Look) -> Surface:
        picture = self._case.copy()
        picture.blit(_oled(look.pixels, look.contrast), layout.OLED)
        for key, lamp in zip(KEYPAD, look.lamps, strict=True):
            draw_key(picture, key, look.legends.get(key, ""), lamp_colour(lamp), key in look.down)
        if self._has_knob:
            _knob(picture, look.knob, "knob" in look.down)
        footer = lettering(look.footer, _FOOTER_SIZE, _FOOTER_INK)
        picture.blit(footer, footer.get_rect(center=layout.FOOTER.center))
        return picture

    def save(self, file: BinaryIO) -> None:
        pygame.image.save(self.draw(self.look()), file, "png")


def _oled(pixels: bytes, contrast: int) -> Surface:
    brightness = _FAINTEST + (1 - _FAINTEST) * (contrast / 255) ** _CONTRAST_GAMMA
    small = pygame.image.frombytes(pixels, (WIDTH, HEIGHT), "P")
    small.set_palette([case.GLASS, case.GLASS.lerp(_LIT, brightness)])
    small.set_colorkey(0)  # an unlit pixel is just the glass
    return pygame.transform.scale(small, layout.OLED.size)


def _knob(picture: Surface, clicks: int, down: bool) -> None:
    place = layout.KNOB
    haze(picture, place.move(0, 0 if down else _KNOB_DROP), place.width // 2, case.SHADOW)
    disc(picture, place, case.BRASS, case.DULL_BRASS)
    dish = place.inflate(-2 * _KNOB_WALL, -2 * _KNOB_WALL)
    disc(picture, dish, case.DULL_BRASS, case.DULL_BRASS if down else case.BRASS)
    x, y = Vector2(0, -_POINTER_REACH).rotate(clicks * _DEGREES_A_CLICK) + place.center
    disc(picture, square(_POINTER, (x, y)), case.GLASS)
