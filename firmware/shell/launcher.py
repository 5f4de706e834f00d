"""The first screen: a picture for each game, then the settings."""

from __future__ import annotations

from firmware.games import GAMES
from firmware.ui.art import load
from firmware.ui.canvas import BODY
from firmware.ui.fonts import BIG
from firmware.ui.hints import KEYPAD, keycap
from firmware.ui.keymap import draw_map
from firmware.ui.screen import CLICK, FLASH, HELP, LIVE, QUIET, STEPS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.services import Services
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Key

_TILES = [game[:2] for game in GAMES] + [("settings", "Settings")]
_SHOWN, _WIDTH = 4, 32


class Launcher(Screen):
    def __init__(self, host: Services) -> None:
        super().__init__(host)
        self._services = host
        self._art = load(__file__)
        self._cursor = 0
        self._welcome = host.preferences.first_start  # a MacroPad's keys are blank

    def _own_keys(self) -> list[Key]:
        numbered = [(str(n + 1), tile[1].upper(), LIVE | QUIET) for n, tile in enumerate(_TILES)]
        return numbered + STEPS + [("#", "CHOOSE", FLASH), HELP]

    def keys(self) -> list[Key]:
        if not self._welcome:
            return self._own_keys()
        shown = [(keys, label, flags | QUIET) for keys, label, flags in self._own_keys()]
        return [("", "THESE ARE YOUR KEYS. PRESS ONE.", 0)] + shown + [(KEYPAD, "", QUIET)]

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        numbered = "1" <= key <= str(len(_TILES))
        if self._welcome:
            self._welcome = False
            self._services.preferences.save()
            if not numbered:
                return
        if key in "79":
            self._cursor = (self._cursor + (1 if key == "9" else -1)) % len(_TILES)
            return
        if numbered:
            self._cursor = int(key) - 1
        if self._cursor < len(GAMES):
            self._services.open_game(GAMES[self._cursor])
        else:
            mark = self.host.mark()
            from firmware.shell.settings import settings_menu

            self.host.push(settings_menu(self._services), mark)

    def typed(self, key: str) -> str | None:
        if key == "T":
            self._services.self_test()
        return super().typed(key)

    def draw(self, canvas: Canvas) -> None:
        if canvas.layout(BODY, self._welcome) and self._welcome:
            draw_map(canvas, self._own_keys())
        if self._welcome:
            return
        first = max(self._cursor - _SHOWN + 1, 0)
        for column, (name, _) in enumerate(_TILES[first : first + _SHOWN]):
            x, chosen = column * _WIDTH, first + column == self._cursor
            if canvas.region((x, 0, _WIDTH, 38), (name, chosen)):
                canvas.picture(x + 3, 3, self._art[name])
                keycap(canvas, x + 13, 30, str(first + column + 1), chosen)
                if chosen:
                    canvas.frame(x, 0, _WIDTH, 30)
        if canvas.region((0, 40, 128, 16), self._cursor):
            canvas.centre(64, 40, _TILES[self._cursor][1].upper(), BIG)
