"""Help: the key map, any pictures, then the pages of a text file.

In the file a blank line ends a page, a page's first line is its title, and what follows
a tab is set to the right.
"""

from __future__ import annotations

from firmware.ui.art import read_page
from firmware.ui.canvas import BODY
from firmware.ui.hints import draw_map
from firmware.ui.screen import BACK, CLICK, FLASH, LIVE, QUIET, STEPS, Key, Screen

if False:  # for the type checker
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings


class Pager(Screen):
    """Turns the pages of help for the screen beneath it."""

    def __init__(self, host: Host, subject: Screen, path: str, page: int) -> None:
        super().__init__(host)
        self._map = subject.keys()
        self._pictures = subject.help_pictures
        self._path = path
        self._count = 1 + len(self._pictures) + read_page(path, 0)[1]
        self.page = page

    def keys(self) -> Bindings:
        place = Key("", f"PAGE {self.page + 1}/{self._count}", 0)
        closing = Key("0", "BACK", LIVE | QUIET)
        return STEPS + [Key("#", "MORE", FLASH), BACK, place, closing]

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        if key == "0":
            self.host.pop()
        else:
            self.page = (self.page + (-1 if key == "7" else 1)) % self._count

    def draw(self, canvas: Canvas) -> None:
        page = self.page
        if not canvas.layout(BODY, page):
            return
        if not page:
            draw_map(canvas, self._map)
        elif page <= len(self._pictures):
            self._pictures[page - 1](canvas)
        else:
            lines = read_page(self._path, page - 1 - len(self._pictures))[0].split("\n")
            canvas.title(lines[0])
            for row, line in enumerate(lines[1:]):
                left, _, right = line.partition("\t")
                canvas.text(0, 12 + 9 * row, left)
                canvas.right(128, 12 + 9 * row, right)
