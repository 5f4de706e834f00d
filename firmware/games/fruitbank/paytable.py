"""The help's pictures of what wins."""

from __future__ import annotations

from firmware.games.fruitbank.reels import LADDER, PAIR, POUND, QUERY, money

if False:  # for the type checker
    from displayio import Bitmap

    from firmware.ui.canvas import Canvas

_MARKS = (
    ((1, 2, 3, 4), "light letters"),
    ((QUERY,), "gambles for letters"),
    ((POUND,), "adds 50p to the pot"),
)


def draw(canvas: Canvas, art: dict[str, Bitmap], page: int) -> None:
    if not page:
        for symbol in range(8):
            x, y = 24 + symbol % 4 * 26, symbol // 4 * 28
            canvas.picture(x + 1, y, art["symbol" + str(symbol)])
            canvas.centre(x + 13, y + 20, money(LADDER[symbol + 2]))
        for row, word in enumerate(("Three", "alike", "pay")):
            canvas.text(0, 14 + 10 * row, word)
        return
    for x in (0, 22):
        canvas.picture(x, 0, art["symbol0"])
    canvas.text(50, 2, "Any pair on the")
    canvas.text(50, 11, "left wins " + money(LADDER[PAIR]))
    for row, (marks, meaning) in enumerate(_MARKS):
        y = 22 + 11 * row
        for at, mark in enumerate(reversed(marks)):
            canvas.picture(22 - 7 * at, y, art["mark" + str(mark)])
        canvas.text(33, y + 2, meaning)
