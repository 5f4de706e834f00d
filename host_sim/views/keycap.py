"""One key: a frosted cap with a lamp under it, its name, and what it does now."""

import textwrap
from functools import lru_cache

import pygame
from pygame import Color, Rect, Surface

from host_sim.views import layout
from host_sim.views.live import Colour
from host_sim.views.paint import haze, lettering, slab

_UNLIT = Color("#2e3538")
_WHITE, _BLACK = Color("white"), Color("black")
_PALE_INK, _DARK_INK, _IDLE_INK = Color("#f7f9fb"), Color("#221703"), Color("#7f8b8f")
_BRIGHT = 160  # a cap lighter than this, of 255, takes dark ink
_GLOW = 12  # pixels round the cap
_GLOW_ALPHA = 150
_RADIUS, _WALL, _SKIRT, _TRAVEL = 12, 5, 11, 4
_NAME_SIZE, _NAME_MIDDLE = 40, 25
_STAR_SIZE, _STAR_MIDDLE = 64, 34  # the font's * is small and high
_LEGEND_MIDDLE, _LEGEND_PADDING = 58, 4
_LEGEND_STYLES = ((21, 10), (18, 11), (15, 14), (12, 20))  # type size, and letters to a line
_LEGEND_LINES = 2


def draw_key(onto: Surface, key: str, legend: str, lamp: Colour, down: bool) -> None:
    cap = _cap(key, legend, lamp, down)
    onto.blit(cap, cap.get_rect(center=layout.KEYS[key].center))


@lru_cache(maxsize=256)
def _cap(key: str, legend: str, lamp: Colour, down: bool) -> Surface:
    body = Rect((_GLOW, _GLOW), layout.KEYS[key].size)
    cap = Surface(body.inflate(2 * _GLOW, 2 * _GLOW).size, pygame.SRCALPHA)
    colour = _UNLIT
    if any(lamp):
        colour = _UNLIT.lerp(lamp, 0.85)
        haze(cap, body, _RADIUS, Color(*lamp, _GLOW_ALPHA))
    sunk = _TRAVEL if down else 0
    top = Rect(body.x + _WALL, body.y + _WALL // 2 + sunk, body.w - 2 * _WALL, body.h - _SKIRT)
    body = Rect(body.x, body.y + sunk, body.w, body.h - sunk)
    slab(cap, body, _RADIUS, colour.lerp(_BLACK, 0.2), colour.lerp(_BLACK, 0.5))
    slab(cap, top, _RADIUS - _WALL // 2, colour.lerp(_WHITE, 0.05 if down else 0.16), colour)

    ink = _PALE_INK if legend or any(lamp) else _IDLE_INK
    if colour.grayscale().r > _BRIGHT:
        ink = _DARK_INK
    size, middle = (_STAR_SIZE, _STAR_MIDDLE) if key == "*" else (_NAME_SIZE, _NAME_MIDDLE)
    _stack(cap, [lettering(key, size, ink)], top.centerx, top.y + middle)
    lines = _fitted(legend, top.width - 2 * _LEGEND_PADDING, ink)
    _stack(cap, lines, top.centerx, top.y + _LEGEND_MIDDLE)
    return cap


def _fitted(legend: str, room: int, ink: Color) -> list[Surface]:
    """In the largest type that fits."""
    for size, letters in _LEGEND_STYLES:
        rows = textwrap.wrap(legend, letters, break_long_words=False, break_on_hyphens=False)
        lines = [lettering(row, size, ink) for row in rows]
        if len(lines) <= _LEGEND_LINES and all(line.get_width() <= room for line in lines):
            break
    return lines


def _stack(cap: Surface, lines: list[Surface], x: int, middle: int) -> None:
    y = middle - sum(line.get_height() for line in lines) // 2
    for line in lines:
        y = cap.blit(line, line.get_rect(midtop=(x, y))).bottom
