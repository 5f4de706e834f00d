"""The window's picture of a handheld. It needs no screen."""

from typing import BinaryIO, NamedTuple

import pygame
from pygame import Color, Vector2

from host_sim.handheld import Handheld
from host_sim.views import case, layout
from host_sim.views.keycap import draw_cap
from host_sim.views.live import Cap, caps, door_is_open, name_is_asked
from host_sim.views.paint import Sheet, square
from host_sim.virtual.panel import HEIGHT, WIDTH

LIT = Color("#e2f4ff")
_FAINTEST = 0.35  # an OLED at no contrast is dim, not dark
_CONTRAST_GAMMA = 0.4
_KNOB_WALL, _KNOB_DROP = 6, 3
_POINTER, _POINTER_REACH = 8, 17
_DEGREES_A_CLICK = 18
_FOOTER_SIZE, _FOOTER_INK = 20, Color("#a3a9b3")
_HELP = "Click the screen or the keys, or type 0-9 * #   ·   Arrows, Enter and Esc work too"
_KNOB_HELP = "   ·   The wheel turns the knob"
_PICTURE_HELP = "   ·   F12 saves a picture"
_NAME_HELP = "Type the name and press Enter, or click the letters"
_DOOR_HELP = "The door is open: type here, and read it where you started parlour   ·   * closes it"


class Body(NamedTuple):
    """All that can be seen but the panel."""

    caps: list[Cap]
    knob_clicks: int
    knob_down: bool
    footer: str


class Face:
    """Draws a handheld at one size, and only the parts that have changed."""

    def __init__(self, handheld: Handheld, zoom: float = 1) -> None:
        pygame.font.init()
        self._handheld = handheld
        self._has_knob = bool(handheld.board.encoder)
        self._case = case.draw_case(self._has_knob, zoom)
        self._sheet = Sheet(layout.SIZE, zoom)
        self._body: Body | None = None
        self._panel: tuple[bytes, int] | None = None
        self.zoom = zoom
        self.picture = self._sheet.surface

    def update(self, remark: str = "") -> bool:
        """Returns whether the picture changed. A remark takes the place of the line of help."""
        handheld, pins = self._handheld, self._handheld.pins
        footer = remark or self._help()
        body = Body(caps(handheld), pins.encoder_position, "knob" in pins.down, footer)
        panel = (handheld.panel.pixels(), handheld.panel.contrast)
        if (body, panel) == (self._body, self._panel):
            return False
        if body != self._body:
            self._draw_body(body)
        self._draw_panel(*panel)
        self._body, self._panel = body, panel
        return True

    def save(self, file: BinaryIO) -> None:
        self.update()
        pygame.image.save(self.picture, file, "png")

    def _help(self) -> str:
        if door_is_open(self._handheld):
            return _DOOR_HELP
        if name_is_asked(self._handheld):
            return _NAME_HELP
        return _HELP + (_KNOB_HELP if self._has_knob else "") + _PICTURE_HELP

    def _draw_body(self, body: Body) -> None:
        sheet = self._sheet
        sheet.put(self._case, (0, 0))
        for cap in body.caps:
            sheet.centre([draw_cap(cap, self.zoom)], layout.KEYS[cap.key].center)
        if self._has_knob:
            _draw_knob(sheet, body.knob_clicks, body.knob_down)
        footer = sheet.lettering(body.footer, _FOOTER_SIZE, _FOOTER_INK)
        sheet.centre([footer], layout.FOOTER.center)

    def _draw_panel(self, pixels: bytes, contrast: int) -> None:
        brightness = _FAINTEST + (1 - _FAINTEST) * (contrast / 255) ** _CONTRAST_GAMMA
        small = pygame.image.frombytes(pixels, (WIDTH, HEIGHT), "P")
        small.set_palette([case.GLASS, case.GLASS.lerp(LIT, brightness)])
        small.set_colorkey(0)  # an unlit pixel is just the glass
        place = self._sheet.pixels(layout.OLED)
        self.picture.blit(self._case, place, place)
        self.picture.blit(pygame.transform.scale(small, place.size), place)


def _draw_knob(sheet: Sheet, clicks: int, down: bool) -> None:
    place = layout.KNOB
    sheet.haze(place.move(0, 0 if down else _KNOB_DROP), place.width // 2, case.SHADOW)
    sheet.disc(place, case.BRASS, case.DULL_BRASS)
    dish = place.inflate(-2 * _KNOB_WALL, -2 * _KNOB_WALL)
    sheet.disc(dish, case.DULL_BRASS, case.DULL_BRASS if down else case.BRASS)
    x, y = Vector2(0, -_POINTER_REACH).rotate(clicks * _DEGREES_A_CLICK) + place.center
    sheet.disc(square(_POINTER, (x, y)), case.GLASS)
