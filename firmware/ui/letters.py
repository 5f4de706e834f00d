"""Name entry from a grid of letters."""

from __future__ import annotations

from firmware.ui.fonts import PLAIN, SMALL
from firmware.ui.screen import BACK, BUZZ, CLICK, FLASH, LIVE, QUIET, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Key

_DELETE, _ENTER = "←", "↵"
_ROWS = ("ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ0123", "456789-_" + _DELETE + _ENTER)
_CELLS = "".join(_ROWS)
_LULL_MS = 500
_ARROWS = {"UP": "2", "LEFT": "4", "RIGHT": "6", "DOWN": "8"}


class LetterGrid(Screen):
    """Opens on ENTER with `name`, which the first new letter replaces."""

    def __init__(
        self, host: Host, prompt: str, name: str, longest: int, done: Callable[[str], object]
    ) -> None:
        super().__init__(host)
        self._prompt = prompt
        self._name = name[:longest]
        self._longest = longest
        self._done = done
        self._offered = True
        self._cell = len(_CELLS) - 1
        self._drawn = -1

    def guard(self) -> LetterGrid:
        """For a grid that comes unasked: ENTER waits for a lull in the pressing."""
        self.run(wait for wait in (_LULL_MS,))
        return self

    def keys(self) -> list[Key]:
        label = {_ENTER: "ENTER", _DELETE: "DELETE", "_": "SPACE"}.get(_CELLS[self._cell], "PICK")
        return [
            ("2", "▲", LIVE),
            ("4", "◀", LIVE),
            ("6", "▶", LIVE),
            ("8", "▼", LIVE),
            ("#", label, FLASH),
            BACK,
            ("5", label, LIVE | QUIET),
        ]

    def press(self, key: str) -> None:
        self.spelling = False
        self.host.play(CLICK)
        row, column = divmod(self._cell, 10)
        if key in "28":
            self._cell = (row + (1 if key == "8" else -1)) % len(_ROWS) * 10 + column
        elif key in "46":
            self._cell = row * 10 + (column + (1 if key == "6" else -1)) % 10
        elif self.script and self._offered and _CELLS[self._cell] == _ENTER:
            self.guard()
        else:
            self._pick(_CELLS[self._cell])

    def typed(self, key: str) -> str | None:
        if key in ("PREV", "NEXT"):
            self._cell = (self._cell + (1 if key == "NEXT" else -1)) % len(_CELLS)
        elif key == "BACK":
            self._pick(_DELETE)
        elif len(key) == 1 and (key in _CELLS or key == " " and self.spelling):
            self.spelling = True
            self._cell = len(_CELLS) - 1
            self._pick(key)
        else:
            return _ARROWS.get(key) or super().typed(key)
        return None

    def _pick(self, letter: str) -> None:
        name = self._name
        if letter == _ENTER and name.strip():
            self.host.pop()
            self._done(" ".join(name.split()))
        elif letter == _DELETE:
            self._name = name[:-1]
        elif letter == _ENTER or len(name) == self._longest and not self._offered:
            self.host.play(BUZZ)
        else:
            self._name = ("" if self._offered else name) + letter.replace("_", " ")
        self._offered = False

    def draw(self, canvas: Canvas) -> None:
        if canvas.region((0, 0, 128, 6), self._prompt):
            canvas.text(0, 0, self._prompt, SMALL)
            for cell in range(len(_CELLS)):
                self._paint(canvas, cell)
        if canvas.region((0, 7, 128, 9), self._name):
            after = canvas.text(4, 7, self._name)
            if len(self._name) < self._longest:
                canvas.fill(after, 13, 5, 1)
            canvas.right(128, 8, f"{len(self._name)}/{self._longest}", SMALL)
            canvas.fill(0, 15, 128, 1)
        # Forty regions would be slow to check, and only two cells can have changed.
        for cell in (self._cell, self._drawn):
            if cell >= 0 and canvas.region(self._box(cell), cell == self._cell):
                self._paint(canvas, cell)
        self._drawn = self._cell

    def _box(self, cell: int) -> tuple[int, int, int, int]:
        return 4 + cell % 10 * 12, 17 + cell // 10 * 10, 11, 9

    def _paint(self, canvas: Canvas, cell: int) -> None:
        x, y, width, height = self._box(cell)
        if cell == self._cell:
            canvas.fill(x, y, width, height)
        canvas.centre(x + 5, y + 1, _CELLS[cell], PLAIN, cell == self._cell)
