"""Sets the drawn board from a game, and acts out dice and checkers on it."""

from __future__ import annotations

from micropython import const

from firmware.games.backgammon import rules
from firmware.games.backgammon.rules import BAR, OFF
from firmware.games.backgammon.sidebar import Sidebar
from firmware.games.backgammon.view import Board, on_board
from firmware.ui.screen import FRAME

if False:  # for the type checker
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.screen import Screen, Script

PACE_MS = const(300)
_TUMBLE_MS = const(280)
_FACE_MS = const(40)
_FLIGHT_MS = const(210)
_BANNER_MS = const(1000)


class Animation:
    """Owns the board and the sidebar. When `hurried`, it waits for nothing."""

    def __init__(self, screen: Screen, match: Match) -> None:
        self._screen = screen
        self._match = match
        self.board = Board()
        self.sidebar = Sidebar(self.board, match)
        self.hurried = False

    def show_between_turns(self, passed: bool = False) -> None:
        """`passed` keeps the roll that could not be played on show."""
        board, match = self.board, self._match
        self._show(match.position, match.last_side if passed else match.side)
        left, right = match.last_roll or (0, 0)
        self.sidebar.dice = (left, right) if passed else (-left, -right) if left else ()
        board.trace(match.last_steps, match.last_side)
        board.banner = "No move" if passed else ""
        board.owner = match.owner
        if match.length > 1:
            board.cube = "C" if match.crawford else str(match.cube)

    def show_turn(self, turn: Turn) -> None:
        self._show(rules.flipped(turn.position) if turn.side else turn.position, turn.side)
        left, right = self._match.roll or (0, 0)
        spent = len(turn.dice) < 2 if left == right else right not in turn.dice
        self.sidebar.dice = (left if left in turn.dice else -left, -right if spent else right)
        self.sidebar.to_play = len(turn.dice)
        self.board.trace(turn.steps, turn.side, ghosts=False)

    def _show(self, position: list[int], side: int) -> None:
        self.board.position = list(position)
        self.board.marks, self.board.flying = {}, None
        self.sidebar.count(side)

    def pause(self, ms: int) -> int:
        return 0 if self.hurried else ms

    def announce(self, side: int | None, text: str) -> Script:
        """Shows a banner, which starts with this side's name."""
        self.board.banner = text if side is None else self._match.names[side][:9] + text
        yield self.pause(_BANNER_MS)
        self.board.banner = ""

    def tumble(self) -> Script:
        self._screen.host.play("35 e4 . g4 . d4 . a4 . c5")
        for gone in self._screen.frames(_TUMBLE_MS):
            face = gone // _FACE_MS
            self.sidebar.dice = (1 + face * 5 % 6, 1 + (face + 3) % 6)
            yield self.pause(FRAME)

    def step(self, turn: Turn, source: int, die: int) -> Script:
        board, side = self.board, turn.side
        sign = -1 if side else 1
        start, end = on_board(source, side), on_board(source - die, side)
        origin = board.place_of(start, abs(board.position[start]))
        board.position[start] -= sign
        board.marks.pop(start, 0)
        board.moved.pop(start, 0)
        turn.step(source, die)
        landing = board.place_of(end, turn.position[max(source - die, OFF)])
        yield from self._fly(side, origin, landing)
        bumped = turn.steps[-1][2]
        self._screen.host.play("45 g5 c4" if bumped else "25 c5")
        if bumped:
            board.position[end] = sign
            yield from self._fly(1 - side, landing, board.place_of(on_board(BAR, 1 - side), 1))
        self.show_turn(turn)

    def _fly(self, side: int, start: tuple[int, int], end: tuple[int, int]) -> Script:
        """In an arc towards the middle of the board, clear of the stacks on the way."""
        lift = 25 - (start[1] + end[1]) // 2
        for gone in self._screen.frames(_FLIGHT_MS):
            part = 100 * gone // _FLIGHT_MS
            x = start[0] + (end[0] - start[0]) * part // 100
            y = start[1] + (end[1] - start[1]) * part // 100 + lift * part * (100 - part) // 3500
            self.board.flying = (side, x, y)
            yield self.pause(FRAME)
