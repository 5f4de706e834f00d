"""Sets the drawn board from a game, and animates dice and checkers on it."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.rules import BAR, OFF
from firmware.games.backgammon.view import MOVED, Board, on_board, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.host import Host

_FRAME_MS, _FLIGHT_FRAMES, _TUMBLES = 35, 6, 8


def set_between_turns(board: Board, match: Match, passed: bool) -> None:
    """`passed` keeps the roll that could not be played on show."""
    board.show(match.position)
    board.side = match.last_side if passed else match.side()
    board.dice = [die if passed else -die for die in match.last_roll or ()]
    board.to_play = 0
    board.marks = _last_moves(match)


def set_in_turn(board: Board, match: Match, turn: Turn) -> None:
    board.show(rules.flipped(turn.position) if turn.side else turn.position)
    board.side = turn.side
    left, right = match.roll or (0, 0)
    spent = len(turn.dice) < 2 if left == right else right not in turn.dice
    board.dice = [left if left in turn.dice else -left, -right if spent else right]
    board.to_play = len(turn.dice)
    board.marks = {} if turn.steps else _last_moves(match)


def _last_moves(match: Match) -> dict[int, int]:
    side = match.last_side
    return {on_board(source - die, side): MOVED for source, die, _ in match.last_steps}


def tumble(host: Host, board: Board) -> Iterator[int]:
    host.play("35 e4 . g4 . d4 . a4 . c5")
    for frame in range(_TUMBLES):
        board.dice = [1 + frame * 5 % 6, 1 + (frame + 3) % 6]
        yield _FRAME_MS


def play_step(host: Host, board: Board, turn: Turn, source: int, die: int) -> Iterator[int]:
    side, sign = turn.side, -1 if turn.side else 1
    start, end = on_board(source, side), on_board(source - die, side)
    origin = place_of(start, abs(board.position[start]), side)
    board.position[start] -= sign
    turn.step(source, die)
    yield from _fly(board, side, origin, place_of(end, turn.position[max(source - die, OFF)], side))
    bumped = turn.steps[-1][2]
    host.play("45 g5 c4" if bumped else "25 c5")
    if bumped:
        board.position[end] = sign
        victim = 1 - side
        bar = place_of(on_board(BAR, victim), 1, victim)
        yield from _fly(board, victim, place_of(end, 1, side), bar)


def _fly(board: Board, side: int, start: tuple[int, int], end: tuple[int, int]) -> Iterator[int]:
    for frame in range(1, _FLIGHT_FRAMES + 1):
        x, y = (
            start[axis] + (end[axis] - start[axis]) * frame // _FLIGHT_FRAMES for axis in (0, 1)
        )
        board.flying = (side, x, y)
        yield _FRAME_MS
    board.flying = None
