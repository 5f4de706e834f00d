"""What lies behind the function keys: F1's win amounts and F10's boss screen."""

from __future__ import annotations

from firmware.games.fruitbank.reels import LADDER, PAIR, POUND, QUERY, money
from firmware.ui.canvas import BODY
from firmware.ui.hints import KEYPAD
from firmware.ui.screen import QUIET, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Key

_MARKS = (
    ((1, 2, 3, 4), "light letters"),
    ((QUERY,), "gambles for letters"),
    ((POUND,), "adds 50p to the pot"),
)


def draw_win_amounts(canvas: Canvas, art: dict[str, Bitmap], page: int) -> None:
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


class Boss(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        host.boss = None
        host.device.speaker.stop()
        host.lamp_show(0, (0,), 0)

    def keys(self) -> list[Key]:
        return [(KEYPAD, "", QUIET)]

    def press(self, key: str) -> None:
        self.host.leave_game()

    def typed(self, key: str) -> str | None:
        return "#"

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(BODY, None):
            canvas.text(0, 0, "C:\\>_")
