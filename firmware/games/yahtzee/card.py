"""Draws a whole card, with the dice beside it or else its owner's name and total."""

from __future__ import annotations

from bitmaptools import blit
from micropython import const

from firmware.games.yahtzee.rules import BONUS_AT, BOXES, LABELS, NAMES, UPPER_BOXES, scores
from firmware.ui.canvas import BODY
from firmware.ui.fonts import PLAIN, SMALL

if False:  # for the type checker
    from displayio import Bitmap

    from firmware.games.yahtzee.rules import Card
    from firmware.ui.canvas import Canvas

    Art = dict[str, Bitmap]

_PITCH = const(8)
_UPPER_WIDTH = const(27)
_LOWER_LEFT = const(31)
_LOWER_WIDTH = const(77)
CELLS = [(0, box * _PITCH, _UPPER_WIDTH, _PITCH) for box in range(UPPER_BOXES)] + [
    (_LOWER_LEFT, row * _PITCH, _LOWER_WIDTH, _PITCH) for row in range(BOXES - UPPER_BOXES)
]


def stamp(canvas: Canvas, x: int, y: int, row: Bitmap, index: int) -> None:
    """One of a picture's row of squares, which are a pixel apart."""
    left = index * (row.height + 1)
    blit(canvas.bitmap, row, x, y, x1=left, x2=left + row.height)


def draw_card(
    canvas: Canvas,
    art: Art,
    card: Card,
    name: str,
    dice: list[int] | None = None,
    chosen: int | None = None,
    only: tuple[int | None, ...] = (),
) -> None:
    """With `only`, the other boxes are left where they are for now."""
    points = scores(dice) if dice else [0] * BOXES
    fresh = canvas.layout(BODY, (card, card.open, dice))
    if fresh:
        _draw_margins(canvas, art, card, name, dice)
    for column in (range(UPPER_BOXES), range(UPPER_BOXES, BOXES)):
        # Each column has a pixel to spare. It goes under the lit row, to keep it clear of the
        # next, and otherwise in the middle, from where few rows have to move.
        spare = chosen if chosen is not None and chosen in column else column[2]
        for box in column:
            if only and box not in only and not fresh:
                continue
            x, y, width, _ = CELLS[box]
            y, height = y + (box > spare), _PITCH + (box == spare)
            if canvas.region(CELLS[box], (box == chosen, y, height), False):
                if not fresh:
                    canvas.fill(x, y, width, height, 0)
                _draw_box(canvas, art, card, box, points[box], box == chosen, y)


def _draw_box(
    canvas: Canvas, art: Art, card: Card, box: int, offer: int, lit: bool, y: int
) -> None:
    """An open box is bold and shows what it would add. A filled one is faint, with a spot."""
    is_open = card.is_open(box)
    bold = is_open or lit or not card.open
    if box < UPPER_BOXES:
        x = 10
        stamp(canvas, 0, y, art["boxes"], box + UPPER_BOXES * bold)
        if lit:
            canvas.fill(8, y, _UPPER_WIDTH - 8, _PITCH)
    else:
        x = _LOWER_LEFT + _LOWER_WIDTH - 17
        if lit:
            canvas.fill(_LOWER_LEFT, y, _LOWER_WIDTH, _PITCH)
        if bold:
            _draw_name(canvas, _LOWER_LEFT + 2, y, NAMES[box], lit)
        else:
            canvas.text(_LOWER_LEFT + 2, y + 1, LABELS[box], SMALL)
    if not is_open:
        canvas.fill(x + 1, y + 2, 3, 3, not lit)
        canvas.text(x + 6, y, str(card.points[box]), PLAIN, lit)
    elif offer or lit:
        canvas.text(x, y, "+" + str(offer), PLAIN, lit)


def _draw_name(canvas: Canvas, x: int, y: int, name: str, lit: bool) -> None:
    """The rows are so close that a g must be raised a pixel."""
    canvas.text(x, y, name, PLAIN, lit)
    at = name.find("g")
    while at > 0:
        left = x + PLAIN.width(name[:at]) + 1
        blit(canvas.bitmap, canvas.bitmap, left, y + 1, x1=left, y1=y + 2, x2=left + 4, y2=y + 8)
        canvas.fill(left, y + 7, 4, 1, lit)
        at = name.find("g", at + 1)


def _draw_margins(canvas: Canvas, art: Art, card: Card, name: str, dice: list[int] | None) -> None:
    canvas.fill(_UPPER_WIDTH + 1, 0, 1, 55)
    bonus = card.bonus()
    if bonus is None:
        canvas.text(0, 49, f"{card.upper()}/{BONUS_AT}")
    else:
        canvas.text(1, 49, "B")
        canvas.fill(11, 51, 3, 3)
        canvas.text(16, 49, str(bonus))
    if dice:
        for place, face in enumerate(dice):
            stamp(canvas, 118, 11 * place, art["small"], face - 1)
    else:
        canvas.plate(113, 0, 15, 44)
        for row, letter in enumerate(name):
            canvas.centre(120, 22 - 4 * len(name) + _PITCH * row, letter, PLAIN, True)
        canvas.centre(120, 48, str(card.total()))
