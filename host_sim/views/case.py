"""The parts of the handheld that never change: baize green, with brass trim."""

from pygame import Color, Rect, Surface

from host_sim.views import layout
from host_sim.views.paint import disc, haze, lettering, slab, square

GLASS = Color("#05070a")
BRASS, DULL_BRASS = Color("#ecd08a"), Color("#94732f")
SHADOW = Color(0, 0, 0, 170)
_DESK = Color("#24262b"), Color("#15161a")
_EDGE = Color("#4f9079"), Color("#07201a")
_BODY = Color("#1f5c49"), Color("#123b30")
_RECESS = Color("#06140f"), Color("#0b211a")
_PRINT = Color("#8fbcaa")
_CASE_RADIUS, _PART_RADIUS = 40, 18
_BEVEL, _TRIM, _DROP = 3, 2, 5
_NAME_SIZE, _NAME_SPACING = 40, 5
_GAMES_SIZE, _GAMES_SPACING = 18, 2
_NAME_OFFSET, _GAMES_OFFSET = (6, 8), (7, 42)
_HOLE, _HOLE_PITCH = 7, 13


def draw_case(has_knob: bool) -> Surface:
    picture = Surface(layout.SIZE)
    slab(picture, picture.get_rect(), 0, *_DESK)
    haze(picture, layout.CASE.move(0, _DROP), _CASE_RADIUS, SHADOW)
    slab(picture, layout.CASE, _CASE_RADIUS, *_EDGE)
    slab(picture, layout.CASE.inflate(-2 * _BEVEL, -2 * _BEVEL), _CASE_RADIUS - _BEVEL, *_BODY)
    _recess(picture, layout.GLASS, GLASS, GLASS)
    _recess(picture, layout.WELL, *_RECESS)
    name = lettering("POCKET PARLOUR", _NAME_SIZE, BRASS, _NAME_SPACING)
    games = lettering("YAHTZEE · FRUITBANK · BACKGAMMON", _GAMES_SIZE, _PRINT, _GAMES_SPACING)
    picture.blit(name, layout.PLATE.move(_NAME_OFFSET))
    picture.blit(games, layout.PLATE.move(_GAMES_OFFSET))
    _grille(picture, layout.GRILLE_BY_KNOB if has_knob else layout.GRILLE)
    return picture


def _recess(picture: Surface, place: Rect, top: Color, bottom: Color) -> None:
    slab(picture, place.inflate(2 * _TRIM, 2 * _TRIM), _PART_RADIUS + _TRIM, DULL_BRASS, BRASS)
    slab(picture, place, _PART_RADIUS, top, bottom)


def _grille(picture: Surface, place: Rect) -> None:
    for y in range(place.top + _HOLE_PITCH, place.bottom - _HOLE, _HOLE_PITCH):
        for x in range(place.left + _HOLE, place.right, _HOLE_PITCH):
            hole = square(_HOLE, (x, y))
            disc(picture, hole.move(0, 1), _EDGE[0])  # light catches the lower lip
            disc(picture, hole, _RECESS[0])
