"""A set of nine games, laid out like keys 1-9."""

from __future__ import annotations

from firmware.games.backgammon.match import WON
from firmware.games.backgammon.saves import SET
from firmware.ui.fonts import SMALL
from firmware.ui.hints import keycap
from firmware.ui.screen import BACK, CLICK, HELP, LIVE, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.games.backgammon.saves import Saves
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings

_MOVES = {"LEFT": -1, "PREV": -1, "RIGHT": 1, "NEXT": 1, "UP": -3, "DOWN": 3}
_WIDTH, _HEIGHT, _NAME_ROOM = 42, 16, 29


class Grid(Screen):
    def __init__(self, host: Host, table: Saves, first: int, offer: Callable[[int], None]) -> None:
        super().__init__(host)
        self._table = table
        self._offer = offer
        self._first = first
        self._games: list[tuple[int, list[str]]] = []
        self._cursor: int | None = None  # for a keyboard or encoder

    def resume(self) -> None:
        matches = [self._table.load(self._first + place) for place in range(SET)]
        self._games = [(match.code(), match.names) for match in matches]

    def keys(self) -> Bindings:
        return [("123456789", "GAME", LIVE), ("#", "OTHER SET", LIVE), BACK, HELP]

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        if key == "#":
            self.host.replace(Grid(self.host, self._table, SET - self._first, self._offer))
        else:
            self._offer(self._first + int(key) - 1)

    def typed(self, key: str) -> str | None:
        if key in _MOVES:
            self._cursor = 0 if self._cursor is None else (self._cursor + _MOVES[key]) % SET
            return None
        if key in ("ENTER", "KNOB", " "):
            return str((self._cursor or 0) + 1)
        return {"C": "#", "Q": "*"}.get(key) or super().typed(key)

    def draw(self, canvas: Canvas) -> None:
        if canvas.region((0, 0, 128, 7), None):
            canvas.text(0, 0, f"SET {self._first // SET + 1}", SMALL)
            canvas.right(128, 0, "▶ TO MOVE   ✓ HAS WON", SMALL)
        for place, (code, names) in enumerate(self._games):
            x, y = place % 3 * (_WIDTH + 1), 7 + place // 3 * _HEIGHT
            if not canvas.region((x, y, _WIDTH, _HEIGHT), (code, names, place == self._cursor)):
                continue
            canvas.fill(x, y, _WIDTH, 1)
            keycap(canvas, x, y + 1, str(place + 1))
            if place == self._cursor:
                canvas.frame(x, y, _WIDTH, _HEIGHT)
            for side, name in enumerate((names + ["WAITS"])[:2] if names else ["FREE"]):
                canvas.text(x + 12, y + 2 + 7 * side, SMALL.fit(name, _NAME_ROOM), SMALL)
            if code:
                canvas.text(x + 1, y + 9, str(code), SMALL)
                canvas.text(x + 6, y + 2 + 7 * ((code - 1) % 2), "✓" if code >= WON else "▶", SMALL)
