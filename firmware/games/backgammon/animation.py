"""Sets the drawn board from a game, and acts out dice and checkers on it."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.rules import BAR, OFF
from firmware.games.backgammon.view import MOVED, Board, on_board, place_of
from firmware.ui.screen import FRAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.screen import Screen, Script

_TUMBLE_MS, _FACE_MS, _FLIGHT_MS = 280, 35, 210


class Animation:
    """The only one to alter the board, but for the cursor's marks."""

    def __init__(self, screen: Screen, match: Match, board: Board) -> None:
        self._screen = screen
        self._match = match
        self._board = board
        self.hurried = False

    def show_between_turns(self, passed: bool = False) -> None:
        """`passed` keeps the roll that could not be played on show."""
        board, match = self._board, self._match
        board.show(match.position)
        board.side = match.last_side if passed else match.side
        board.dice = [die if passed else -die for die in match.last_roll or ()]
        board.to_play = 0
        board.flying = None
        board.marks = self._last_moves()

    def show_turn(self, turn: Turn) -> None:
        board = self._board
        board.show(rules.flipped(turn.position) if turn.side else turn.position)
        board.side = turn.side
        left, right = self._match.roll or (0, 0)
        spent = len(turn.dice) < 2 if left == right else right not in turn.dice
        board.dice = [left if left in turn.dice else -left, -right if spent else right]
        board.to_play = len(turn.dice)
        board.marks = {} if turn.steps else self._last_moves()

    def _last_moves(self) -> dict[int, int]:
        side = self._match.last_side
        return {on_board(source - die, side): MOVED for source, die, _ in self._match.last_steps}

    def pause(self, ms: int) -> int:
        return 0 if self.hurried else ms

    def tumble(self) -> Script:
        self._screen.host.play("35 e4 . g4 . d4 . a4 . c5")
        for gone in self._screen.frames(_TUMBLE_MS):
            face = gone // _FACE_MS
            self._board.dice = [1 + face * 5 % 6, 1 + (face + 3) % 6]
            yield self.pause(FRAME)

    def step(self, turn: Turn, source: int, die: int) -> Script:
        board, side = self._board, turn.side
        sign = -1 if side else 1
        start, end = on_board(source, side), on_board(source - die, side)
        origin = place_of(start, abs(board.position[start]), side)
        board.position[start] -= sign
        turn.step(source, die)
        yield from self._fly(
            side, origin, place_of(end, turn.position[max(source - die, OFF)], side)
        )
        bumped = turn.steps[-1][2]
        self._screen.host.play("45 g5 c4" if bumped else "25 c5")
        if bumped:
            board.position[end] = sign
            victim = 1 - side
            bar = place_of(on_board(BAR, victim), 1, victim)
            yield from self._fly(victim, place_of(end, 1, side), bar)
        self.show_turn(turn)

    def _fly(self, side: int, start: tuple[int, int], end: tuple[int, int]) -> Script:
        for gone in self._screen.frames(_FLIGHT_MS):
            x, y = (start[axis] + (end[axis] - start[axis]) * gone // _FLIGHT_MS for axis in (0, 1))
            self._board.flying = (side, x, y)
            yield self.pause(FRAME)
        self._board.flying = None
