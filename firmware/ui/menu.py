"""A list to choose from, a question and a message."""

from __future__ import annotations

from firmware.ui.canvas import BODY
from firmware.ui.fonts import PLAIN, SMALL
from firmware.ui.screen import BACK, CLICK, FINAL, FLASH, HELP, LIVE, QUIET, STEPS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Item, Key

_ROWS, _TOP, _PITCH = 5, 11, 9
_NUMBERED = 6
_SCROLL_BAR = (125, _TOP, 3, _ROWS * _PITCH)


class Menu(Screen):
    def __init__(self, host: Host, title: str, items: Callable[[], list[Item]]) -> None:
        """`items` is asked again after each choice, so that values stay true."""
        super().__init__(host)
        self._title = title
        self._ask = items
        self._items: list[Item] = []
        self._cursor = self._first = 0

    def resume(self) -> None:
        self._items = self._ask()
        self._move(min(self._cursor, len(self._items) - 1))

    def keys(self) -> list[Key]:
        numbered = [
            (str(place + 1), item[0].upper(), LIVE | QUIET)
            for place, item in enumerate(self._items[:_NUMBERED])
        ]
        steps = [("7", "▲", LIVE), ("9", "▼", LIVE)]
        return numbered + steps + [("#", "CHOOSE", FLASH), BACK, HELP]

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        if key in "79":
            self._move((self._cursor + (1 if key == "9" else -1)) % len(self._items))
            return
        if key != "#":
            self._move(int(key) - 1)
        self._items[self._cursor][2]()
        self.resume()

    def _move(self, cursor: int) -> None:
        self._cursor = cursor
        self._first = min(max(self._first, cursor - _ROWS + 1), cursor)

    def draw(self, canvas: Canvas) -> None:
        if canvas.region((0, 0, 128, 10), self._title):
            canvas.title(self._title)
        count = len(self._items)
        width = 123 if count > _ROWS else 128
        for row in range(min(_ROWS, count)):
            place, y = self._first + row, _TOP + row * _PITCH
            label, value = self._items[place][:2] if place < count else ("", "")
            chosen = place == self._cursor
            if canvas.region((0, y, width, _PITCH), (place, label, value, chosen), not chosen):
                if chosen:
                    canvas.fill(0, y, width, _PITCH)
                if label and place < _NUMBERED:
                    canvas.text(2, y + 2, str(place + 1), SMALL, chosen)
                canvas.text(9, y + 1, PLAIN.fit(label, width - 10), PLAIN, chosen)
                canvas.right(width - 2, y + 1, value, PLAIN, chosen)
        if count > _ROWS and canvas.region(_SCROLL_BAR, self._first):
            x, y, _, height = _SCROLL_BAR
            canvas.fill(x + 1, y, 1, height)
            canvas.fill(x, y + height * self._first // count, 3, height * _ROWS // count)


def _paragraph(canvas: Canvas, text: str, height: int) -> None:
    lines = PLAIN.wrap(text, 124)
    for row, line in enumerate(lines):
        canvas.centre(64, (height - 9 * len(lines)) // 2 + 1 + 9 * row, line)


class Message(Screen):
    def __init__(self, host: Host, text: str) -> None:
        super().__init__(host)
        self._text = text

    def keys(self) -> list[Key]:
        return [("#", "OK", FLASH), BACK]

    def press(self, key: str) -> None:
        self.host.pop()

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(BODY, self._text):
            canvas.frame(0, 0, 128, 55)
            _paragraph(canvas, self._text, 55)


class Question(Screen):
    """It opens on No, so that one press too many costs nothing."""

    def __init__(self, host: Host, text: str, on_yes: Action) -> None:
        super().__init__(host)
        self._text = text
        self._on_yes = on_yes
        self._yes = False

    def keys(self) -> list[Key]:
        choose = ("#", "YES", FLASH | FINAL) if self._yes else ("#", "NO", FLASH)
        return STEPS + [choose, BACK]

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        if key != "#":
            self._yes = not self._yes
            return
        self.host.pop()
        if self._yes:
            self._on_yes()

    def typed(self, key: str) -> str | None:
        if key in ("Y", "N"):
            self._yes = key == "Y"
            self.press("#")
            return None
        return super().typed(key)

    def draw(self, canvas: Canvas) -> None:
        if canvas.region((0, 0, 128, 40), self._text):
            _paragraph(canvas, self._text, 40)
        if canvas.region((26, 41, 76, 13), self._yes):
            for x, word, chosen in ((26, "No", not self._yes), (68, "Yes", self._yes)):
                (canvas.plate if chosen else canvas.frame)(x, 41, 34, 13)
                canvas.centre(x + 17, 44, word, PLAIN, chosen)


def ask_to_abandon(screen: Screen) -> None:
    if screen.abandon:
        text = "Abandon this game?\nIts score will be lost."
        screen.host.push(Question(screen.host, text, screen.abandon))
