"""The help's pictures of what wins."""

from __future__ import annotations

from firmware.games.fruitbank.reels import LADDER, PAIR, POUND, QUERY, money

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from firmware.ui.canvas import Canvas

_MARKS = (
    ((1, 2, 3, 4), "light letters"),
    ((QUERY,), "gambles for letters"),
    ((POUND,), "adds 50p to the pot"),
)


def draw(canvas: Canvas, art: dict[str, Bitmap], page: int) -> None:
    if not page:
        canvas.title("Three alike pay")
        for symbol in range(8):
            x, y = symbol % 4 * 32, 12 + symbol // 4 * 22
            canvas.picture(x + 9, y, art["symbol" + str(symbol)])
            canvas.centre(x + 16, y + 13, money(LADDER[symbol + 2]))
        return
    canvas.title("On the win line")
    for x in (0, 15):
        canvas.picture(x, 12, art["symbol0"])
    canvas.text(33, 14, "Any left pair: " + money(LADDER[PAIR]))
    for row, (marks, meaning) in enumerate(_MARKS):
        y = 27 + 10 * row
        for at, mark in enumerate(reversed(marks)):
            canvas.picture(23 - 7 * at, y, art["mark" + str(mark)])
        canvas.text(33, y, meaning)
