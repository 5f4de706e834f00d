"""One key: a frosted cap with a lamp under it, its name, and what it does now."""

import textwrap
from functools import lru_cache

from pygame import Color, Rect, Surface

from host_sim.views import layout
from host_sim.views.live import UNLIT, Cap
from host_sim.views.paint import BLUR, Sheet

_PLASTIC = Color("#2e3538")
_WHITE, _BLACK = Color("white"), Color("black")
_PALE_INK, _DARK_INK, _IDLE_INK = Color("#f7f9fb"), Color("#221703"), Color("#7f8b8f")
_BRIGHT = 160  # a cap lighter than this, of 255, takes dark ink
_GLOW_ALPHA = 150
_RADIUS, _WALL, _SKIRT, _TRAVEL = 12, 5, 11, 4
_NAME_SIZE, _NAME_MIDDLE = 40, 25
_STAR_SIZE, _STAR_MIDDLE = 64, 34  # the font's * is small and high
_LEGEND_MIDDLE, _LEGEND_PADDING = 58, 4
_LEGEND_STYLES = ((21, 10), (18, 11), (15, 14), (12, 20))  # type size, and letters to a line
_LEGEND_LINES = 2


@lru_cache(maxsize=256)
def draw_cap(cap: Cap, zoom: float) -> Surface:
    """With room all round for its glow."""
    body = Rect((BLUR, BLUR), layout.KEYS[cap.key].size)
    sheet = Sheet(body.inflate(2 * BLUR, 2 * BLUR).size, zoom)
    colour, lit = _PLASTIC, cap.colour != UNLIT
    if lit:
        colour = _PLASTIC.lerp(cap.colour, 0.85)
        sheet.haze(body, _RADIUS, Color(*cap.colour, _GLOW_ALPHA))
    sunk = _TRAVEL if cap.down else 0
    top = Rect(body.x + _WALL, body.y + _WALL // 2 + sunk, body.w - 2 * _WALL, body.h - _SKIRT)
    body = Rect(body.x, body.y + sunk, body.w, body.h - sunk)
    sheet.slab(body, _RADIUS, colour.lerp(_BLACK, 0.2), colour.lerp(_BLACK, 0.5))
    sheet.slab(top, _RADIUS - _WALL // 2, colour.lerp(_WHITE, 0.05 if cap.down else 0.16), colour)

    ink = _PALE_INK if cap.legend or lit else _IDLE_INK
    if colour.grayscale().r > _BRIGHT:
        ink = _DARK_INK
    size, middle = (_STAR_SIZE, _STAR_MIDDLE) if cap.key == "*" else (_NAME_SIZE, _NAME_MIDDLE)
    sheet.centre([sheet.lettering(cap.key, size, ink)], (top.centerx, top.y + middle))
    lines = _fitted(sheet, cap.legend, top.width - 2 * _LEGEND_PADDING, ink)
    sheet.centre(lines, (top.centerx, top.y + _LEGEND_MIDDLE))
    return sheet.surface


def _fitted(sheet: Sheet, legend: str, room: int, ink: Color) -> list[Surface]:
    """In the largest type that fits."""
    for size, letters in _LEGEND_STYLES:
        rows = textwrap.wrap(legend, letters, break_long_words=False, break_on_hyphens=False)
        lines = [sheet.lettering(row, size, ink) for row in rows]
        narrow = all(line.get_width() <= room * sheet.zoom for line in lines)
        if narrow and len(lines) <= _LEGEND_LINES:
            break
    return lines
