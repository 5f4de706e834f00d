"""The parts of the handheld that never change: baize green, with brass trim."""

from pygame import Color, Rect, Surface

from host_sim.views import layout
from host_sim.views.paint import Sheet, square

GLASS = Color("#05070a")
BRASS, DULL_BRASS = Color("#ecd08a"), Color("#94732f")
SHADOW = Color(0, 0, 0, 170)
DESK = Color("#1c1e22")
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


def draw_case(has_knob: bool, zoom: float) -> Surface:
    sheet = Sheet(layout.SIZE, zoom)
    sheet.surface.fill(DESK)
    sheet.haze(layout.CASE.move(0, _DROP), _CASE_RADIUS, SHADOW)
    sheet.slab(layout.CASE, _CASE_RADIUS, *_EDGE)
    sheet.slab(layout.CASE.inflate(-2 * _BEVEL, -2 * _BEVEL), _CASE_RADIUS - _BEVEL, *_BODY)
    _recess(sheet, layout.GLASS, GLASS, GLASS)
    _recess(sheet, layout.WELL, *_RECESS)
    name = sheet.lettering("POCKET PARLOUR", _NAME_SIZE, BRASS, _NAME_SPACING)
    games = sheet.lettering("YAHTZEE · FRUITBANK · BACKGAMMON", _GAMES_SIZE, _PRINT, _GAMES_SPACING)
    sheet.put(name, layout.PLATE.move(_NAME_OFFSET).topleft)
    sheet.put(games, layout.PLATE.move(_GAMES_OFFSET).topleft)
    _grille(sheet, layout.GRILLE_BY_KNOB if has_knob else layout.GRILLE)
    return sheet.surface


def _recess(sheet: Sheet, place: Rect, top: Color, bottom: Color) -> None:
    sheet.slab(place.inflate(2 * _TRIM, 2 * _TRIM), _PART_RADIUS + _TRIM, DULL_BRASS, BRASS)
    sheet.slab(place, _PART_RADIUS, top, bottom)


def _grille(sheet: Sheet, place: Rect) -> None:
    for y in range(place.top + _HOLE_PITCH, place.bottom - _HOLE, _HOLE_PITCH):
        for x in range(place.left + _HOLE, place.right, _HOLE_PITCH):
            hole = square(_HOLE, (x, y))
            sheet.disc(hole.move(0, 1), _EDGE[0])  # light catches the lower lip
            sheet.disc(hole, _RECESS[0])
