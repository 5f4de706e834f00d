"""Smooth shapes and lettering, which pygame's own drawing lacks, at any size."""

import re

import pygame
from pygame import Color, Rect, Surface

_FINE = 3  # shapes are drawn this much too large, then shrunk
BLUR = 12  # how far a haze reaches
_SMALLEST_TYPE = 6
# pygame's font has no arrows. These are their corners, in a square of side 2.
_ARROWS = {
    "◀": ((2, 0), (2, 2), (0, 1)),
    "▶": ((0, 0), (0, 2), (2, 1)),
    "▲": ((0, 2), (2, 2), (1, 0)),
    "▼": ((0, 0), (2, 0), (1, 2)),
}


class Sheet:
    """A picture that is drawn on in the layout's units, whatever its size in pixels."""

    def __init__(self, size: tuple[int, int], zoom: float) -> None:
        self.zoom = zoom
        self.surface = Surface(self.pixels(Rect((0, 0), size)).size, pygame.SRCALPHA)

    def pixels(self, place: Rect) -> Rect:
        left, top, width, height = (round(measure * self.zoom) for measure in place)
        return Rect(left, top, max(width, 1), max(height, 1))

    def slab(self, place: Rect, radius: int, top: Color, bottom: Color | None = None) -> None:
        """A rounded rectangle, shaded from one colour to another."""
        place = self.pixels(place)
        ends = Surface((1, 2), pygame.SRCALPHA)
        ends.set_at((0, 0), top)
        ends.set_at((0, 1), top if bottom is None else bottom)
        shaded = pygame.transform.smoothscale(ends, place.size)
        fine = _FINE if self.zoom < 2 else 1  # on a large screen it is slow, and not seen
        outline = _clear((place.width * fine, place.height * fine), Color("white"))
        corner = round(radius * self.zoom * fine)
        pygame.draw.rect(outline, "white", outline.get_rect(), border_radius=corner)
        outline = pygame.transform.smoothscale(outline, place.size)
        shaded.blit(outline, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        self.surface.blit(shaded, place)

    def disc(self, place: Rect, top: Color, bottom: Color | None = None) -> None:
        self.slab(place, place.width // 2, top, bottom)

    def haze(self, place: Rect, radius: int, colour: Color) -> None:
        """A shadow or a glow."""
        whole = place.inflate(2 * BLUR, 2 * BLUR)
        layer = _clear(whole.size, colour)
        pygame.draw.rect(layer, colour, ((BLUR, BLUR), place.size), border_radius=radius)
        blurred, target = pygame.transform.box_blur(layer, BLUR // 2), self.pixels(whole)
        self.surface.blit(pygame.transform.smoothscale(blurred, target.size), target)

    def lettering(self, text: str, size: int, colour: Color, spacing: int = 0) -> Surface:
        font = pygame.font.Font(None, max(round(size * self.zoom), _SMALLEST_TYPE))
        pieces = list(text) if spacing else re.split(f"([{''.join(_ARROWS)}])", text)
        parts = [
            _arrow(piece, font, colour) if piece in _ARROWS else font.render(piece, True, colour)
            for piece in pieces
        ]
        gap = round(spacing * self.zoom)
        width = sum(part.get_width() + gap for part in parts) - gap
        line, x = _clear((width, font.get_linesize()), colour), 0
        for part in parts:
            line.blit(part, (x, 0))
            x += part.get_width() + gap
        return line

    def put(self, picture: Surface, corner: tuple[int, int]) -> None:
        self.surface.blit(picture, self.pixels(Rect(corner, (0, 0))))

    def centre(self, pictures: list[Surface], middle: tuple[int, int]) -> None:
        """One below another."""
        x, y = self.pixels(Rect(middle, (0, 0))).topleft
        y -= sum(picture.get_height() for picture in pictures) // 2
        for picture in pictures:
            self.surface.blit(picture, picture.get_rect(midtop=(x, y)))
            y += picture.get_height()


def square(size: int, centre: tuple[float, float]) -> Rect:
    return Rect(round(centre[0] - size / 2), round(centre[1] - size / 2), size, size)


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
