"""Plays shown on the board, one at a time: the hint, the blunder warning and the review."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.notation import written
from firmware.games.backgammon.panel.sidebar import draw_dice
from firmware.games.backgammon.panel.view import CURSOR, SIDEBAR_X, Board
from firmware.ui.fonts import PLAIN
from firmware.ui.screen import BACK, BUZZ, CLICK, FINAL, FLASH, HELP, LIVE, Key, Screen

if False:  # for the type checker
    from collections.abc import Callable, Sequence

    from firmware.games.backgammon.computer.choice import Rated
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.panel.animation import Scene
    from firmware.games.backgammon.slips import Slip
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings, Script

    Make = Callable[[list[tuple[int, int]]], object]  # plays these steps
    Row = tuple[str, list[tuple[int, int]]]  # a label for the sidebar, and a play

ROWS_TOP, ROW_PITCH = 14, 10
UP_AND_DOWN = [Key("7", "▲", LIVE), Key("9", "▼", LIVE)]


def in_points(loss: int) -> str:
    return f"{(loss + 5) // 1000}.{(loss + 5) // 10 % 100:02d}"


class Plays(Screen):
    """The board after the play that is lit in the sidebar, with arrows at the checkers moved."""

    def __init__(self, host: Host, board: Board, side: int) -> None:
        super().__init__(host)
        self.board = board
        self.side = side
        self.rows: list[Row] = []
        self.cursor = 0

    def offer(
        self,
        position: list[int],
        roll: tuple[int, int] | None,
        rows: list[Row],
        footing: Sequence[str],
    ) -> None:
        """`position` is seen from the side that plays. The footing goes under the rows."""
        self._position, self._roll, self._footing = position, roll or (), footing
        self.rows = rows
        self.show(0)

    def show(self, cursor: int) -> None:
        self.cursor = cursor % len(self.rows)
        steps, after = self.rows[self.cursor][1], list(self._position)
        self._steps = [(source, die, rules.move(after, source, die)) for source, die in steps]
        self.board.position = rules.flipped(after) if self.side else after
        self.board.trace(steps, self.side)
        self.board.marks = {at: CURSOR for at, came in self.board.moved.items() if came > 0}

    def notation(self) -> Key:
        return Key("", written(self._steps, self.side, "!") if self.board.letters else "", 0)

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        self.show(self.cursor + (1 if key == "9" else -1))

    def draw(self, canvas: Canvas) -> None:
        self.board.draw(canvas)
        if not canvas.region((SIDEBAR_X, 0, 24, 56), (self.cursor, self._roll, self._footing)):
            return
        draw_dice(canvas, 0, self._roll)
        canvas.fill(SIDEBAR_X, 0, 1, 56)
        for row, (label, _) in enumerate(self.rows):
            y, lit = ROWS_TOP + row * ROW_PITCH, row == self.cursor
            if lit:
                canvas.plate(SIDEBAR_X, y, 24, 9)
            canvas.centre(SIDEBAR_X + 12, y + 1, label, PLAIN, lit)
        for row, line in enumerate(self._footing):
            canvas.centre(SIDEBAR_X + 13, 57 - 9 * (len(self._footing) - row), line)


class Advice(Plays):
    """Plays for the roll that is down, of which # makes the one on show."""

    def __init__(self, host: Host, scene: Scene, match: Match, make: Make) -> None:
        super().__init__(host, Board(scene.board), match.side)
        self._make = make

    def keys(self) -> Bindings:
        others = UP_AND_DOWN if len(self.rows) > 1 else []
        return [Key("#", "PLAY THIS", FLASH | FINAL)] + others + [BACK, self.notation(), HELP]

    def press(self, key: str) -> None:
        if key == "#":
            self.host.pop()
            self._make(self.rows[self.cursor][1])
        else:
            super().press(key)


class Hint(Advice):
    """The best few plays, each with its chance of winning."""

    def __init__(
        self, host: Host, scene: Scene, match: Match, best: list[Rated], make: Make
    ) -> None:
        super().__init__(host, scene, match, make)
        rows = [(f"{min((rated.win + 5) // 10, 99)}%", rated.play) for rated in best]
        self.offer(match.seen_by(match.side), match.roll, rows, ("wins",))


class Warn(Advice):
    """The better play, the person's own, and what that would cost."""

    def __init__(self, host: Host, scene: Scene, match: Match, slip: Slip, make: Make) -> None:
        super().__init__(host, scene, match, make)
        rows = [("Best", slip.best), ("You", slip.played)]
        self.offer(slip.position, slip.roll, rows, ("cost", in_points(slip.loss)))
        self.host.play(BUZZ)
        self.run(self._announce())

    def _announce(self) -> Script:
        self.board.banner = "A blunder! Better:"
        yield 1200
        self.board.banner = ""

    def keys(self) -> Bindings:
        if self.script:  # a # that was meant for "Is this Ok?" does nothing
            return [Key("", "BLUNDER", 0), BACK, HELP]
        keys = list(super().keys())
        keys[keys.index(BACK)] = Key("*", "KEEP MINE", LIVE)
        return keys

    def press(self, key: str) -> None:
        if key == "*":
            self.host.pop()
        else:
            super().press(key)
