"""Draws the board. Points here are player 1's: 1-24, with 25 his bar and 0 player 2's."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.rules import BAR
from firmware.ui.fonts import SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from firmware.ui.canvas import Canvas

MOVED, TARGET, CURSOR = 1, 2, 4  # marks on a point
_PITCH, _BAR_X, _PANEL_X = 5, 48, 106
_TOP_EDGE, _BOTTOM_EDGE = 8, 44  # of the first checker on a point
_DRAWN = 4  # a taller stack is two checkers and its number
_PANELS = ((_PANEL_X, 35, 22, 21), (_PANEL_X, 0, 22, 21))
_DICE = (_PANEL_X, 22, 22, 12)
_EDGE = (_PANEL_X - 2, 0, 1, 56)
_BAR_BOX = (_BAR_X, 0, 7, 56)


def _column(point: int) -> int:
    place = point - 1 if point <= 12 else 24 - point
    return place * 8 + (place >= 6) * 8


_BOXES = [(_column(point), 0 if point > 12 else 28, 8, 28) for point in range(BAR)]


def on_board(point: int, side: int) -> int:
    """From a side's own numbering. Borne-off checkers go to -1 for player 1, and -2."""
    if point <= rules.OFF:
        return -1 - side
    return BAR - point if side else point


def place_of(point: int, count: int, side: int) -> tuple[int, int]:
    """Where the top one of `count` checkers is drawn."""
    if point < 0:
        return _PANEL_X + 8, 9 if side else 43
    if point in (0, BAR):
        return _BAR_X, 22 if side else 30
    row = _PITCH * (min(count, _DRAWN) - 1)
    return _column(point), _TOP_EDGE + row if point > 12 else _BOTTOM_EDGE - row


class Board:
    def __init__(self, art: dict[str, Bitmap], names: list[str]) -> None:
        self._art = art
        self._names = names
        self._figures: list[tuple[int, int]] = []
        self._painted: list[tuple[int, int] | None] = []
        self._counted: list[int] = []
        self.position: list[int] = []
        self.marks: dict[int, int] = {}
        self.dice: list[int] = []  # a played die is negative
        self.to_play = 0  # how many moves are left of a double
        self.side = 0
        self.flying: tuple[int, int, int] | None = None  # side, x, y

    def show(self, position: list[int]) -> None:
        self.position = list(position)
        if position != self._counted:
            self._counted = list(position)
            views = (position, rules.flipped(position))
            self._figures = [(rules.pips(view), rules.borne_off(view)) for view in views]

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(_EDGE, None):
            canvas.fill(*_EDGE)
            self._painted = [None] * BAR
        position, marks, painted = self.position, self.marks, self._painted
        for point in range(1, BAR):
            state = (position[point], marks.get(point, 0))
            if state != painted[point] and canvas.region(_BOXES[point], state):
                painted[point] = state
                self._draw_point(canvas, point, *state)
        bar = (position[BAR], position[0], marks.get(BAR), marks.get(0))
        if canvas.region(_BAR_BOX, bar):
            self._draw_bar(canvas)
        if self.flying:
            canvas.sprite(self._art["checker" + str(self.flying[0])], *self.flying[1:])
        else:
            canvas.sprite(None)
        if canvas.region(_DICE, (list(self.dice), self.to_play)):
            self._draw_dice(canvas)
        for side in (0, 1):
            player = (self._figures[side], side == self.side, marks.get(-1 - side, 0) & CURSOR)
            if canvas.region(_PANELS[side], player):
                self._draw_player(canvas, side, *player)

    def _draw_point(self, canvas: Canvas, point: int, count: int, mark: int) -> None:
        art, x, top = self._art, _column(point), point > 12
        if mark & CURSOR:
            canvas.fill(x, 0 if top else 49, 7, 7)
        elif mark & TARGET:
            canvas.fill(x, 6 if top else 49, 7, 1)
        canvas.centre(x + 3, 1 if top else 50, chr(64 + point), SMALL, bool(mark & CURSOR))
        height, side = abs(count), int(count < 0)
        if not height:
            canvas.picture(x, _TOP_EDGE if top else 33, art["down" if top else "up"])
        drawn = height if height <= _DRAWN else 2
        for row in range(1, drawn + 1):
            kind = "moved" if mark & MOVED and row == drawn else "checker"
            canvas.picture(x, place_of(point, row, side)[1], art[kind + str(side)])
        if height > _DRAWN:
            y = 18 if top else 29
            if height < 10:
                (canvas.frame if side else canvas.plate)(x, y, 7, 9)
            canvas.centre(x + 3, y + 2, str(height), SMALL, height < 10 and not side)

    def _draw_bar(self, canvas: Canvas) -> None:
        canvas.frame(*_BAR_BOX)
        for side, point in enumerate((BAR, 0)):
            count = abs(self.position[point])
            y = place_of(point, 1, side)[1]
            if count:
                canvas.picture(_BAR_X, y, self._art["checker" + str(side)])
            if count > 1:
                number_y = y - 7 if side else y + 6
                canvas.fill(_BAR_X, number_y - 1, 7, 7, 0)
                canvas.centre(_BAR_X + 3, number_y, str(count), SMALL)
            if self.marks.get(point, 0) & CURSOR:
                canvas.fill(_BAR_X, 0 if side else 49, 7, 7)
                canvas.text(_BAR_X + 1, 1 if side else 50, "▼" if side else "▲", SMALL, True)

    def _draw_dice(self, canvas: Canvas) -> None:
        for place, die in enumerate(self.dice):
            x = _PANEL_X + 1 + 11 * place
            if place and self.to_play > 2:
                canvas.text(x + 1, 26, "X" + str(self.to_play), SMALL)
            elif die > 0:
                canvas.picture(x, 23, self._art["die" + str(die)])
            else:
                canvas.frame(x, 23, 10, 10)
                canvas.centre(x + 5, 25, str(-die), SMALL)

    def _draw_player(
        self, canvas: Canvas, side: int, figures: tuple[int, int], moving: bool, aimed_at: int
    ) -> None:
        # The name is outermost, and the two panels mirror each other.
        name_y, pips_y, off_y = (0, 8, 14) if side else (49, 43, 35)
        if moving:
            canvas.fill(_PANEL_X, name_y, 22, 7)
        canvas.text(_PANEL_X + 1, name_y + 1, SMALL.fit(self._names[side], 20), SMALL, moving)
        canvas.picture(_PANEL_X + 1, pips_y + 1 - side, self._art["checker" + str(side)])
        canvas.right(128, pips_y, str(figures[0]), SMALL)
        lit = bool(aimed_at)
        if lit:
            canvas.fill(_PANEL_X, off_y, 22, 7)
        canvas.text(_PANEL_X + 1, off_y + 1, "OFF", SMALL, lit)
        canvas.right(127, off_y + 1, str(figures[1]), SMALL, lit)
