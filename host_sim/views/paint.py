"""Smooth shapes and lettering, which pygame's own drawing lacks."""

import re

import pygame
from pygame import Color, Rect, Surface

_FINE = 3  # shapes are drawn this much too large, then shrunk
_BLUR = 12
# pygame's font has no arrows. These are their corners, in a square of side 2.
_ARROWS = {
    "◀": ((2, 0), (2, 2), (0, 1)),
    "▶": ((0, 0), (0, 2), (2, 1)),
    "▲": ((0, 2), (2, 2), (1, 0)),
    "▼": ((0, 0), (2, 0), (1, 2)),
}


def slab(onto: Surface, place: Rect, radius: int, top: Color, bottom: Color | None = None) -> None:
    """A rounded rectangle, shaded from one colour to another."""
    ends = Surface((1, 2), pygame.SRCALPHA)
    ends.set_at((0, 0), top)
    ends.set_at((0, 1), top if bottom is None else bottom)
    shaded = pygame.transform.smoothscale(ends, place.size)
    outline = _clear((place.width * _FINE, place.height * _FINE), Color("white"))
    pygame.draw.rect(outline, "white", outline.get_rect(), border_radius=radius * _FINE)
    outline = pygame.transform.smoothscale(outline, place.size)
    shaded.blit(outline, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    onto.blit(shaded, place)


def disc(onto: Surface, place: Rect, top: Color, bottom: Color | None = None) -> None:
    slab(onto, place, place.width // 2, top, bottom)


def haze(onto: Surface, place: Rect, radius: int, colour: Color) -> None:
    """A shadow or a glow."""
    whole = place.inflate(2 * _BLUR, 2 * _BLUR)
    layer = _clear(whole.size, colour)
    pygame.draw.rect(layer, colour, ((_BLUR, _BLUR), place.size), border_radius=radius)
    onto.blit(pygame.transform.box_blur(layer, _BLUR // 2), whole)


def square(size: int, centre: tuple[float, float]) -> Rect:
    return Rect(round(centre[0] - size / 2), round(centre[1] - size / 2), size, size)


def lettering(text: str, size: int, colour: Color, spacing: int = 0) -> Surface:
    font = pygame.font.Font(None, size)
    pieces = list(text) if spacing else re.split(f"([{''.join(_ARROWS)}])", text)
    parts = [
        _arrow(piece, font, colour) if piece in _ARROWS else font.render(piece, True, colour)
        for piece in pieces
    ]
    width = sum(part.get_width() + spacing for part in parts) - spacing
    line, x = _clear((width, font.get_linesize()), colour), 0
    for part in parts:
        line.blit(part, (x, 0))
        x += part.get_width() + spacing
    return line


def _arrow(sign: str, font: pygame.font.Font, colour: Color) -> Surface:
    side = font.get_ascent()
    half = side * _FINE / 2
    large = _clear((side * _FINE, side * _FINE), colour)
    pygame.draw.polygon(large, colour, [(x * half, y * half) for x, y in _ARROWS[sign]])
    return pygame.transform.smoothscale(large, (side, side))


def _clear(size: tuple[int, int], colour: Color) -> Surface:
    """Transparent, but of the colour to come, so that smoothed edges have no dark fringe."""
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill((colour.r, colour.g, colour.b, 0))
    return surface
