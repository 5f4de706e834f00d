"""Draws what stands beside the board: the dice, and each player's name and figures."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.panel.view import CURSOR, SIDEBAR_X
from firmware.ui.fonts import PLAIN

if False:  # for the type checker
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.panel.view import Board
    from firmware.ui.canvas import Canvas

DICE = (SIDEBAR_X + 1, 22, 23, 12)
PLAYERS = ((SIDEBAR_X, 35, 24, 21), (SIDEBAR_X, 0, 24, 21))
_SPOTS = ("", "4", "26", "246", "0268", "02468", "023568")  # cells of a 3x3 grid, by rows


def draw_dice(canvas: Canvas, y: int, dice: tuple[int, ...]) -> None:
    """A die that has been played is negative, and is drawn as an outline."""
    for place, die in enumerate(dice):
        x = SIDEBAR_X + 2 + 12 * place
        (canvas.plate if die > 0 else canvas.frame)(x, y, 10, 12)
        for spot in _SPOTS[abs(die)]:
            row, column = divmod(int(spot), 3)
            canvas.fill(x + 2 + 2 * column, y + 2 + 3 * row, 2, 2, die < 0)


class Sidebar:
    """Player 1 is below the dice and player 2 above, each with the name outermost."""

    def __init__(self, board: Board, match: Match) -> None:
        self._board = board
        self._match = match
        self._figures = [(0, 0), (0, 0)]  # pips to go, checkers off
        self._counted: list[int] = []
        self._side = 0
        self.dice: tuple[int, ...] = ()
        self.to_play = 0  # moves left of a double

    def count(self, side: int) -> None:
        """Takes its figures from the board, and lights this side's name."""
        position = self._board.position
        self._side, self.to_play = side, 0
        if position != self._counted:
            self._counted = list(position)
            for side, view in enumerate((position, rules.flipped(position))):
                self._figures[side] = (rules.pips(view), rules.borne_off(view))

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(DICE, (self.dice, self.to_play)):
            many = self.to_play > 2
            draw_dice(canvas, DICE[1], self.dice[: 2 - many])
            if many:
                canvas.right(128, 24, "x" + str(self.to_play))
        for side in (0, 1):
            mark = self._board.marks.get(-1 - side, 0)
            if canvas.region(PLAYERS[side], (self._figures[side], side == self._side, mark)):
                self._draw_player(canvas, side, mark)

    def _draw_player(self, canvas: Canvas, side: int, mark: int) -> None:
        art, match, lit = self._board.art, self._match, side == self._side
        name_y, figure_y, arrow_y = (1, 10, 18) if side else (48, 39, 35)
        if lit:
            canvas.plate(SIDEBAR_X, name_y - 1, 24, 9)
        if match.length:  # the score leaves room for an initial
            canvas.text(SIDEBAR_X + 1, name_y, match.names[side][:1], PLAIN, lit)
            canvas.right(127, name_y, f"{match.scores[side]}/{match.length}", PLAIN, lit)
        else:
            canvas.centre(116, name_y, PLAIN.fit(match.names[side][:5], 23), PLAIN, lit)
        pips, off = self._figures[side]
        if off or mark:
            canvas.fill(SIDEBAR_X, 19 if side else 28, 1, 9)
            canvas.right(113, figure_y, str(off))
            canvas.right(128, figure_y, "off")
        else:
            canvas.fill(SIDEBAR_X, 10 if side else 28, 1, 18)
            canvas.picture(SIDEBAR_X + 3, figure_y + 1, art["side" + str(side)])
            canvas.right(128, figure_y, str(pips))
        if mark:
            arrow = art[("cursor" if mark & CURSOR else "landing") + str(side)]
            canvas.cropped(118, arrow_y - 1 + side, arrow, arrow_y, arrow_y + 3)
