"""Draws the board. Points here are player 1's: 1-24, with 25 his bar and 0 player 2's."""

from __future__ import annotations

from bitmaptools import blit
from micropython import const

from firmware.games.backgammon.rules import BAR, OFF
from firmware.ui.art import load
from firmware.ui.fonts import PLAIN

if False:  # for the type checker
    from collections.abc import Sequence

    from displayio import Bitmap

    from firmware.ui.canvas import Canvas

CURSOR = 8  # a point's mark is this, the die that lands there, or both together
BAR_X, SIDEBAR_X = 48, 104
_HEIGHT = const(56)
_SIZE = const(7)  # of a checker
_LINE = const(8)  # a letter and its gap
_DRAWN = const(5)  # a taller stack is a few checkers and its number


def column_of(point: int) -> int:
    place = point - 1 if point <= 12 else 24 - point
    return BAR_X if point in (0, BAR) else 8 * (place + (place >= 6))


_COLUMNS = [(column_of(low), 0, _SIZE, _HEIGHT) for low in range(13)]


def on_board(point: int, side: int) -> int:
    """From a side's own numbering. Borne-off checkers go to -1 for player 1, and -2."""
    if point <= OFF:
        return -1 - side
    return BAR - point if side else point


def _y(point: int, depth: int, height: int) -> int:
    """Of something that lies `depth` in from its point's edge of the board."""
    return depth if point > 12 else _HEIGHT - depth - height


class Board:
    """The points and the bar, and what is on them."""

    def __init__(self, like: Board | None = None) -> None:
        """It shares the art of the board that it is `like`, and has its letters and cube."""
        self.art: dict[str, Bitmap] = like.art if like else load(__file__)
        self.position = [0] * (BAR + 1)
        self.marks: dict[int, int] = {}
        self.moved: dict[int, int] = {}  # how many checkers have just come, or below 0 left
        self.letters: bool = like.letters if like else False
        self.cube: str = like.cube if like else ""
        self.owner: int | None = like.owner if like else None
        self.banner = ""
        self.flying: tuple[int, int, int] | None = None  # side, x, y

    def trace(self, steps: Sequence[Sequence[int]], side: int, ghosts: bool = True) -> None:
        """Marks the checkers that made these steps, and with `ghosts` the places that they left."""
        moved: dict[int, int] = {}
        for step in steps:
            for point, change in ((step[0], -1), (step[0] - step[1], 1)):
                point = on_board(point, side)
                moved[point] = max(moved.get(point, 0) + change, -4 if ghosts else 0)
        self.moved = moved

    def place_of(self, point: int, count: int) -> tuple[int, int]:
        """Near enough where the top one of `count` checkers lies."""
        if point < 0:
            return SIDEBAR_X + 2, 39 if point == -1 else 10
        depth = _LINE * (self.letters or point in (0, BAR)) + 5 * (min(count, 4) - 1)
        return column_of(point), _y(point, depth, _SIZE)

    def draw(self, canvas: Canvas) -> None:
        afresh = canvas.layout((0, 0, SIDEBAR_X, _HEIGHT), (self.banner, self.letters))
        looks = list(self.position)  # all that a point shows, as one small number
        for weight, extras in ((32, self.marks), (512, self.moved)):
            for point, extra in extras.items():
                if point >= 0:
                    looks[point] += weight * extra
        for low, box in enumerate(_COLUMNS):
            state = looks[low] + (looks[BAR - low] << 13)
            if not low and canvas.region(box, (state, self.cube, self.owner), not afresh):
                self._draw_bar(canvas)
            elif low and canvas.region(box, state, not afresh):
                self._draw_column(canvas, box[0], low)
        if afresh and self.banner:
            text = PLAIN.fit(self.banner, 94)
            width = PLAIN.width(text) + 6
            x = (103 - width) // 2
            canvas.fill(x - 1, 21, width + 2, 14, 0)
            canvas.plate(x, 22, width, 12)
            canvas.text(x + 3, 24, text, PLAIN, True)
        if self.flying:
            canvas.sprite(self.art["checker" + str(self.flying[0])], *self.flying[1:])
        else:
            canvas.sprite(None)

    def _draw_column(self, canvas: Canvas, x: int, low: int) -> None:
        """Two points share a column, and their stacks close up to make room for marks."""
        edge, most = _LINE * self.letters, _DRAWN - self.letters
        gaps, pitches, needs = [], [], []
        for point in (low, BAR - low):
            count, mark = abs(self.position[point]), self.marks.get(point, 0)
            gap, pitch, need = 0, 0, edge + _SIZE
            if count > most:
                gap, need = most - 3, need + _LINE
            elif count or point in self.moved:
                gap = max(min(count - min(self.moved.get(point, 0), 0), most) - 1, 0)
            if gap:
                pitch = min(6, (27 - need) // gap)
            if mark:
                need += 5 + _LINE if mark & 7 and not edge else 5
            gaps.append(gap)
            pitches.append(pitch)
            needs.append(need + gap * pitch)
        for least in (3, 2, 0) if needs[0] + needs[1] >= _HEIGHT else ():
            for row in (0, 1) if needs[0] >= needs[1] else (1, 0):
                while needs[0] + needs[1] >= _HEIGHT and pitches[row] > least:
                    pitches[row] -= 1
                    needs[row] -= gaps[row]
        for row, point in enumerate((low, BAR - low)):
            if edge:
                canvas.centre(x + 3, _y(point, 0, 7), chr(64 + point))
            if self.position[point] or self.moved.get(point):
                self._draw_stack(canvas, point, edge, gaps[row] + 1, pitches[row])
            elif point in self.marks:
                self._draw_mark(canvas, x, point, edge)
            else:
                canvas.picture(x + 1, _y(point, edge, 10), self.art["point1" if row else "point0"])

    def _draw_stack(self, canvas: Canvas, point: int, depth: int, drawn: int, pitch: int) -> None:
        art, bitmap, x = self.art, canvas.bitmap, column_of(point)
        count, moved = abs(self.position[point]), self.moved.get(point, 0)
        hollow, shadow = self.position[point] < 0, art["shadow"]
        picture, first_moved = art["checker1" if hollow else "checker0"], min(drawn, count) - moved
        y, step = (depth, pitch) if point > 12 else (_HEIGHT - _SIZE - depth, -pitch)
        for place in range(drawn):
            if place >= count:
                picture = art["ghost"]
            else:
                if place >= first_moved:
                    picture = art["moved1" if hollow else "moved0"]
                if place:
                    blit(bitmap, shadow, x, y - 1, skip_source_index=1)
            blit(bitmap, picture, x, y, skip_source_index=0)
            y += step
        depth += (drawn - 1) * pitch + _LINE
        if count > drawn:
            y = _y(point, depth, 7)
            if count > 9:  # a column has no room for a 1 with its foot
                canvas.fill(x, y, 1, 7)
            canvas.text(x + 2, y, str(count % 10))
            depth += _LINE
        if point in self.marks:
            self._draw_mark(canvas, x, point, depth)

    def _draw_mark(self, canvas: Canvas, x: int, point: int, depth: int) -> None:
        mark = self.marks[point]
        name = ("cursor" if mark & CURSOR else "landing") + "01"[point > 12]
        canvas.picture(x, _y(point, depth, 4), self.art[name])
        if mark & 7 and not self.letters:
            canvas.text(x + 2, _y(point, depth + 5, 7), str(mark & 7))

    def _draw_bar(self, canvas: Canvas) -> None:
        """Each side waits in the half where it comes in. The cube lies at its owner's end."""
        for x in (BAR_X + 2, BAR_X + 4):
            canvas.fill(x, 0, 1, _HEIGHT)
        if self.cube:
            y = 23 if self.owner is None else 47 * (1 - self.owner)
            canvas.fill(BAR_X, max(y - 2, 0), _SIZE, 11 + 2 * (self.owner is None), 0)
            canvas.picture(BAR_X, y, self.art["cube" + self.cube])
        for row, point in enumerate((0, BAR)):
            count = abs(self.position[point])
            if count:
                crowded = self.cube and self.owner is None and count > 1
                depth = 11 if self.owner == row else 2 if crowded else _LINE
                height = 11 + _LINE * (count > 1) + 5 * (point in self.marks)
                canvas.fill(BAR_X, _y(point, depth - 2, height), _SIZE, height, 0)
                self._draw_stack(canvas, point, depth, 2 if count == 2 else 1, _LINE)
