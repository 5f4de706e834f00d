"""Clicks on backgammon's own screens."""

from collections.abc import Iterator

from firmware.games.backgammon.panel.cube_question import BUTTONS, CubeQuestion
from firmware.games.backgammon.panel.grid import Grid, cell_box
from firmware.games.backgammon.panel.hints import ROW_PITCH, ROWS_TOP, Plays
from firmware.games.backgammon.panel.moving import Landing, Moving
from firmware.games.backgammon.panel.play import Play
from firmware.games.backgammon.panel.prompts import Confirming
from firmware.games.backgammon.panel.results import Results
from firmware.games.backgammon.panel.review import Slips
from firmware.games.backgammon.panel.sidebar import DICE, PLAYERS
from firmware.games.backgammon.panel.view import BAR_X, SIDEBAR_X, Board
from firmware.games.backgammon.rules import BAR, OFF
from firmware.games.backgammon.saves import SET
from firmware.ui.canvas import BODY
from host_sim.pointer.aim import inside, is_a, steer

_MIDDLE = 28  # between the two rows of points


def click(screen: object, x: int, y: int) -> Iterator[str]:
    if not inside(BODY, x, y):
        return
    if is_a(screen, Play):
        yield from _board(screen, x, y)
    elif is_a(screen, Grid):
        yield from (str(place + 1) for place in range(SET) if inside(cell_box(place), x, y))
    elif is_a(screen, CubeQuestion):
        for key, button in zip("79", BUTTONS, strict=True):
            if inside(button, x, y):
                yield from (key, "#")
    elif is_a(screen, Plays):
        row = (y - ROWS_TOP) // ROW_PITCH
        if x >= SIDEBAR_X and 0 <= row < len(screen.rows):
            yield from steer(lambda: screen.cursor, row)
        else:
            yield "#" if is_a(screen, Slips) else "9"
    elif is_a(screen, Results):
        yield "#"


def _board(play: Play, x: int, y: int) -> Iterator[str]:
    while is_a(play.mode, Landing):
        yield "4"  # a dead key, to pass the time until the checker has landed
    mode = play.mode
    if is_a(mode, Moving):
        yield from _moving(mode, play.animation.board, x, y)
    elif is_a(mode, Confirming):
        if inside(DICE, x, y):  # as at a table, picking up the dice ends the turn
            yield "#"
    elif play.table.match.may_double() and BAR_X <= x < BAR_X + 8:
        yield "2"
    else:
        yield "#"


def _point_under(board: Board, x: int, y: int, side: int) -> int | None:
    """In the numbering of the side to move."""
    if x >= SIDEBAR_X:
        return OFF if inside(PLAYERS[side != board.turned], x, y) else None
    for point in range(1, BAR):
        if 0 <= x - board.column_of(point) < 8 and board.on_top(point) == (y < _MIDDLE):
            return BAR - point if side else point
    return BAR


def _moving(moving: Moving, board: Board, x: int, y: int) -> Iterator[str]:
    """A click picks a checker, and one on a place that it can reach, or on a die, moves it."""
    point = _point_under(board, x, y, moving.turn.side)
    chosen = moving.steered or bool(moving.die)
    reaching = [die for die in moving.dice() if max(moving.source - die, OFF) == point]
    if inside(DICE, x, y):
        reaching = [moving.roll[int(x >= DICE[0] + DICE[2] // 2)]]
    if not (reaching or point in moving.sources()):
        return
    if moving.die:
        yield "*"
    if reaching and (chosen or point not in moving.sources()):
        yield "1" if reaching[0] == moving.roll[0] else "3"
    elif point == moving.source and chosen:
        yield "1" if moving.roll[0] in moving.dice() else "3"
    else:
        yield "9"
        while moving.source != point:
            yield "9"
