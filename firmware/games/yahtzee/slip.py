"""A mistake on the panel: what was done, why the best move is better, and the card as it stood."""

from __future__ import annotations

from firmware.ui.canvas import BODY
from firmware.ui.fonts import PLAIN
from firmware.ui.screen import LIVE, Key

from .card import draw_card, draw_open_boxes, stamp
from .reasons import reason
from .rules import (
    NAMES,
    kept,
)

if False:  # for the type checker
    from firmware.ui.canvas import Canvas

    from .card import Art
    from .computer import Mistake
    from .turn import Move

SIDES = ("MOVES", "WHY", "CARD")  # key 8 goes round them


def points(hundredths: int, plus: str = "") -> str:
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' if hundredths < 0 else plus}{whole}.{part:02d}"


def turning(side: int) -> Key:
    return Key("8", SIDES[(side + 1) % len(SIDES)], LIVE)


def _in_words(move: Move, mistake: Mistake) -> str:
    (box, held), dice = move, mistake.dice
    if box is not None:
        return f"score {mistake.card.scores(dice)[box]} in {NAMES[box]}"
    return "hold " + " ".join(map(str, kept(dice, held))) if held else "throw all five again"


def draw_slip(canvas: Canvas, art: Art, title: str, name: str, mistake: Mistake, side: int) -> None:
    if SIDES[side] == "CARD":
        draw_card(canvas, art, mistake.card, name, mistake.dice, mistake.best[0])
        return
    if not canvas.layout(BODY, (title, mistake, side)):
        return
    canvas.title(title, "costs " + points(mistake.loss))
    if SIDES[side] == "WHY":
        for row, line in enumerate(PLAIN.wrap(reason(mistake), 128)):
            canvas.text(0, 12 + 9 * row, line)
        canvas.text(0, 37, "Final score to expect:")
        best, yours = points(mistake.expected), points(mistake.expected - mistake.loss)
        canvas.text(0, 46, "You " + yours)
        canvas.right(128, 46, "Best " + best)
        return
    for place, face in enumerate(mistake.dice):
        stamp(canvas, 11 * place, 11, art["small"], face - 1)
    canvas.right(128, 12, f"Turn {mistake.round}, throw {mistake.throw}")
    for y, word, move in ((23, "You:", mistake.made), (31, "Best:", mistake.best)):
        canvas.text(0, y, word)
        canvas.text(24, y, _in_words(move, mistake))
    draw_open_boxes(canvas, art, mistake.card, [])
