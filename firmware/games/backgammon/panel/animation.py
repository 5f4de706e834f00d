"""Sets the drawn board from a game, and acts out dice and checkers on it."""

from __future__ import annotations

from micropython import const

from firmware.games.backgammon import rules
from firmware.games.backgammon.match import DOUBLED
from firmware.games.backgammon.panel.sidebar import Sidebar
from firmware.games.backgammon.panel.view import Board, on_board
from firmware.games.backgammon.rules import BAR, OFF
from firmware.ui.screen import BUZZ, FRAME

if False:  # for the type checker
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.navigator import Playing, Steps
    from firmware.games.backgammon.notation import Step
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.screen import Script

_PACE_MS = const(300)
_TUMBLE_MS = const(280)
_FACE_MS = const(40)
_FLIGHT_MS = const(210)
_BANNER_MS = const(1000)


class Scene:
    """The board and the sidebar, set from a match."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.board = Board()
        self.sidebar = Sidebar(self.board, match)
        self.show_between_turns()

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


class Animation(Scene):
    """Scripts for the screen that plays. Once it is hurried, they wait for nothing."""

    def __init__(self, play: Playing) -> None:
        super().__init__(play.match)
        self._play = play

    def _pause(self, ms: int) -> int:
        return 0 if self._play.hurried else ms

    def _announce(self, side: int | None, text: str) -> Script:
        """Shows a banner, which starts with this side's name."""
        self.board.banner = text if side is None else self._match.names[side][:9] + text
        yield self._pause(_BANNER_MS)
        self.board.banner = ""

    def roll(self) -> Script:
        """A person's roll, which is saved before it is shown."""
        play, fresh = self._play, not self._match.roll
        if fresh:  # the dice move at once
            self._tumble(0)
            yield 1
        turn = self._match.begin_turn()
        if fresh or not turn:
            play.save()
        yield from self._show_roll(turn, fresh)
        if turn:
            if not fresh:
                yield 24  # a resumed board is shown before the cursor's code is loaded
            play.turn, play.hurried = turn, False
            play.wait()
        else:
            play.show_no_move()

    def _show_roll(self, turn: Turn | None, fresh: bool = True) -> Script:
        play, match = self._play, self._match
        opening = match.length and not match.last_roll
        play.between_turns = not turn
        if fresh or opening:
            self._show(match.position, turn.side if turn else match.last_side)
            play.host.play("35 e4 . g4 . d4 . a4 . c5")
            for gone in play.frames(_TUMBLE_MS):
                self._tumble(gone // _FACE_MS)
                yield self._pause(FRAME)
        if not turn:
            play.host.play(BUZZ)
            self.show_between_turns(passed=True)
            return
        self.show_turn(turn)
        if opening and match.crawford:
            yield from self._announce(None, "Crawford: no cube")
        if opening:
            yield from self._announce(match.side, " to start")

    def _tumble(self, step: int) -> None:
        self.sidebar.dice = (1 + step * 5 % 6, 1 + (step + 3) % 6)

    def computer_turn(self, turn: Turn | None, steps: Steps) -> Script:
        yield from self._show_roll(turn)
        if turn:
            for source, die in steps:
                yield self._pause(_PACE_MS)
                yield from self.step(turn, source, die)
        elif 0 in self._match.levels:  # there is a person to notice it
            self._play.show_no_move()
            return
        yield self._pause(_PACE_MS if turn else _BANNER_MS)
        self._play.go_on(turn)

    def cube_action(self, side: int) -> Script:
        """What the computer has just done. A person who is doubled is told by `double`."""
        match = self._match
        if match.phase != DOUBLED:
            self._play.host.play("70 g5 c6")
            yield from self._announce(side, " passes" if match.points else " takes")
        elif match.level():
            yield from self._announce(side, " doubles")
        self._play.go_on()

    def double(self) -> Script:
        self._play.host.play("70 c5 e5 g5 c6")
        yield from self._announce(1 - self._match.side, " doubles")
        self._play.wait()
        self._play.open_cube()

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
        self._play.host.play("45 g5 c4" if bumped else "25 c5")
        if bumped:
            board.position[end] = sign
            yield from self._fly(1 - side, landing, board.place_of(on_board(BAR, 1 - side), 1))
        self.show_turn(turn)

    def take_back(self, side: int, steps: list[Step]) -> Script:
        """Acts out steps that have been undone, from the board as they had left it."""
        board, position, sign = self.board, self.board.position, -1 if side else 1
        for source, die, bumped in reversed(steps):
            start, end = on_board(source - die, side), on_board(source, side)
            origin = board.place_of(start, abs(position[start]))
            if source > die:
                position[start] -= sign * (1 + bumped)
                position[on_board(BAR, 1 - side)] += sign * bumped
            board.moved.pop(start, 0)
            yield from self._fly(side, origin, board.place_of(end, abs(position[end]) + 1))
            position[end] += sign

    def _fly(self, side: int, start: tuple[int, int], end: tuple[int, int]) -> Script:
        """In an arc towards the middle of the board, clear of the stacks on the way."""
        lift = 25 - (start[1] + end[1]) // 2
        for gone in self._play.frames(_FLIGHT_MS):
            part = 100 * gone // _FLIGHT_MS
            x = start[0] + (end[0] - start[0]) * part // 100
            y = start[1] + (end[1] - start[1]) * part // 100 + lift * part * (100 - part) // 3500
            self.board.flying = (side, x, y)
            yield self._pause(FRAME)
