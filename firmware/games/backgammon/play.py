"""The screen on which a game is played or viewed."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.notation import point_of, written
from firmware.games.backgammon.rules import BAR, OFF
from firmware.games.backgammon.view import CURSOR, MOVED, TARGET, Board, place_of
from firmware.ui.menu import Message, Question
from firmware.ui.screen import (
    BACK,
    BUZZ,
    CLICK,
    FINAL,
    FLASH,
    HELP,
    LIVE,
    MENU,
    QUIET,
    STEPS,
    Screen,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.backgammon.game import Club
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Item, Key, Script

_OPPONENT = "firmware.games.backgammon.opponent"
_FRAME_MS, _FLIGHT_FRAMES, _PACE_MS = 30, 6, 600
_UNDO = ("*", "UNDO", LIVE)


class Play(Screen):
    def __init__(self, club: Club, number: int, viewing: bool = False) -> None:
        super().__init__(club.host)
        self._club = club
        self._number = number
        self._viewing = viewing
        self._match = match = club.table.load(number)
        self._board = Board(club.art, match.names)
        self._turn: Turn | None = None
        self._source = 0  # under the cursor
        self._die: int | None = None  # once FROM is picked: the die for the TO under the cursor
        self._passed = self._hurried = False
        self._remark = ""
        self._next_turn()

    def resume(self) -> None:
        if self._club.table.load(self._number).code != self._match.code:  # someone resigned
            self._match = self._club.table.load(self._number)
            self.run(None)
            self._next_turn()

    def _save(self) -> None:
        self._club.table.save(self._number, self._match)

    def _next_turn(self) -> None:
        match = self._match
        self._turn, self._passed, self._hurried, self._remark = None, False, False, ""
        self._board.flying = None
        self._refresh()
        if not self._viewing and match.playing() and (match.roll or match.level()):
            self.run(self._computer_turn() if match.level() else self._roll())

    # What the keys do

    def keys(self) -> list[Key]:
        match, turn = self._match, self._turn
        remark = ("", self._remark, 0)
        if self.script:
            hurry = [("#", "HURRY", LIVE)] if match.level() else []
            return [remark] + hurry + [MENU, HELP]
        if self._passed:
            passer = ("", match.names[match.last_side][:9] + ": NO-MOVE", 0)
            return [passer, ("#", "OK", FLASH), MENU, HELP, ("123456789", "OK", LIVE | QUIET)]
        if not match.playing():
            return [("", match.names[match.side()] + " WINS!", 0), BACK, HELP]
        if not turn:
            name = match.names[match.side()][:6]
            first = BACK if self._viewing else ("#", name + " TO ROLL", FLASH)
            last = written(match.last_steps, match.last_side, "!") if match.last_roll else ""
            menu = [] if self._viewing else [MENU]
            return [first, ("", last and "LAST " + last, 0)] + menu + [HELP]
        if not turn.legal():
            return [
                ("", "IS THIS OK?", 0),
                ("#", "YES", FLASH | FINAL),
                _UNDO,
                ("7", "NO", LIVE),
                HELP,
            ]
        told = [remark] if self._remark else []
        if self._die:
            move = "MOVE " + written([(self._source, self._die, False)], turn.side)
            return told + STEPS + [("#", move, FLASH), ("*", "BACK", LIVE), HELP]
        direct = [
            (key, written([(self._source, die, False)], turn.side), LIVE)
            for key, die in zip("13", match.roll or ())
            if (self._source, die) in turn.legal()
        ]
        others = [_UNDO if turn.steps else MENU, ("8", "HINT", LIVE), ("#", "PICK", FLASH), HELP]
        return told + STEPS + direct + others

    def menu(self) -> list[Item]:
        match = self._match
        side = match.side()
        if not match.playing() or min(match.levels):
            return []
        side = 1 - side if match.levels[side] else side
        return [("Resign", "", lambda: self._club.ask_to_resign(self._number, side))]

    def press(self, key: str) -> None:
        turn = self._turn
        self._remark = self._remark if self.script else ""
        if self.script:
            self._hurried, self.due = True, 0
        elif self._passed:
            self._next_turn()
        elif not turn:
            self.run(self._roll())
        elif not turn.legal() and key == "#":
            self._hand_in(turn)
        elif key == "8":
            self._ask_for_hint(turn)
        elif key in "13" and self._match.roll:
            self.run(self._move(turn, [(self._source, self._match.roll[key == "3"])]))
        elif key == "#" and (self._die or len(self._dice_for(turn)) == 1):
            self.run(self._move(turn, [(self._source, self._die or self._dice_for(turn)[0])]))
        else:
            self.host.play(CLICK)
            self._steer(turn, key)
            self._refresh()

    def _steer(self, turn: Turn, key: str) -> None:
        if key == "#":
            self._die = self._dice_for(turn)[-1]
        elif key == "*" and self._die:
            self._die = None
        elif key == "*":
            self._source = turn.steps[-1][0]
            turn.undo()
        elif not turn.legal():
            turn.restart()
        elif self._die:
            self._die = sum(self._dice_for(turn)) - self._die
        else:
            # 9 runs left to right along the top row and then along the bottom.
            ring = sorted(
                {source for source, _ in turn.legal()},
                key=lambda source: (
                    self._point(source) - 1 if self._point(source) <= 12 else -self._point(source)
                ),
            )
            self._source = ring[(ring.index(self._source) + (1 if key == "9" else -1)) % len(ring)]

    def _dice_for(self, turn: Turn) -> list[int]:
        """One die for each place that the checker under the cursor can reach."""
        dice = [die for source, die in turn.legal() if source == self._source]
        return dice[:1] if dice and dice[0] >= self._source else dice

    def typed(self, key: str) -> str | None:
        turn = self._turn
        if key in ("<", "BACK"):
            return "*" if turn and (turn.steps or self._die) else None
        if turn and not self.script and not turn.legal() and key in ("Y", "N"):
            return "#" if key == "Y" else "7"
        point = point_of(key, turn.side) if turn else None
        if point is None or not turn or self.script or not turn.legal():
            return super().typed(key)
        self._remark = ""
        try:
            if self._die or turn.position[BAR]:
                self.run(self._move(turn, turn.route(self._source, point)))
            elif any(source == point for source, _ in turn.legal()):
                self._source = point
                self._die = self._dice_for(turn)[-1]
            else:
                raise ValueError("You cannot move from " + key + ".")
        except ValueError as refusal:
            self._die = None
            self.host.play(BUZZ)
            self.host.push(Message(self.host, str(refusal)))
        self._refresh()
        return None

    # What happens

    def _pause(self, ms: int) -> int:
        return 0 if self._hurried else ms

    def _roll(self) -> Script:
        match, board = self._match, self._board
        fresh = not match.roll
        turn = match.begin_turn()
        self._save()
        self.calm = False
        if fresh:
            self.host.play("35 e4 . g4 . d4 . a4 . c5")
            for frame in range(8):
                board.dice = [1 + frame * 5 % 6, 1 + (frame + 3) % 6]
                yield self._pause(35)
        self._turn, self._passed, self._source = turn, not turn, BAR
        if not turn:
            self.host.play(BUZZ)
        self._refresh()

    def _move(self, turn: Turn, steps: list[tuple[int, int]]) -> Script:
        board, side, sign = self._board, turn.side, 1 - 2 * turn.side
        self._die, board.marks = None, {}
        for source, die in steps:
            start = self._point(source)
            end = self._point(source - die) if source > die else None
            origin = place_of(start, abs(board.position[start]), side)
            board.position[start] -= sign
            turn.step(source, die)
            yield from self._fly(side, origin, end, max(turn.position[max(source - die, OFF)], 1))
            self._source = source - die if source > die else source
            self.host.play("45 g5 c4" if turn.steps[-1][2] else "25 c5")
            if turn.steps[-1][2] and end:
                board.position[end] = sign
                yield from self._fly(1 - side, place_of(end, 1, side), BAR * side, 1)
            self._refresh()

    def _fly(self, side: int, origin: tuple[int, int], point: int | None, count: int) -> Script:
        x, y = origin
        end_x, end_y = place_of(point, count, side)
        for frame in range(1, _FLIGHT_FRAMES + 1):
            across, down = (end_x - x) * frame, (end_y - y) * frame
            self._board.flying = (side, x + across // _FLIGHT_FRAMES, y + down // _FLIGHT_FRAMES)
            yield self._pause(_FRAME_MS * (2 if self._match.level() else 1))
        self._board.flying = None

    def _hand_in(self, turn: Turn) -> None:
        self._match.hand_in(turn)
        self._save()
        if self._match.playing():
            self.host.play("40 e5 g5")
        else:
            self.host.play("100 g5 c6 e6 g6 - e6 g6 - - c7 - -")
            self.host.lamp_show(0x00FF40, (0x924, 0x492, 0x249, 0x492), 1500)
        self._next_turn()

    def _think(self, level: int) -> Generator[None, None, tuple[list[tuple[int, int]], int] | None]:
        try:
            return (yield from self.host.load(_OPPONENT).play(self._match, level))
        except ValueError as error:
            if self._match.level():
                self.host.pop()
            self.host.push(Message(self.host, str(error) + " People can still play."))
            return None

    def _computer_turn(self) -> Script:
        match = self._match
        level = match.level()
        self._remark = match.names[match.side()] + " IS PLAYING"
        yield _PACE_MS // 2
        yield from self._roll()
        turn = self._turn
        if not turn:
            if min(match.levels):  # with nobody playing, nobody need press a key
                yield self._pause(_PACE_MS)
                self._next_turn()
            return
        yield _FRAME_MS
        thought = yield from self._think(level)
        if thought:
            for step in thought[0]:
                yield self._pause(_PACE_MS // 2)
                yield from self._move(turn, [step])
            yield self._pause(_PACE_MS)
            self._hand_in(turn)

    def _ask_for_hint(self, turn: Turn) -> None:
        if self._match.hinted:
            self.run(self._hint(turn))
        else:
            text = "Take a hint? It plays the best move, which you can undo."
            self.host.push(Question(self.host, text, lambda: self.run(self._hint(turn))))

    def _hint(self, turn: Turn) -> Script:
        self._remark = "THINKING..."
        turn.restart()
        self._refresh()
        yield _FRAME_MS
        thought = yield from self._think(3)
        self._remark = ""
        if thought:
            self._match.hinted = True
            self._save()
            self._remark = f"BEST PLAY WINS {(thought[1] + 5) // 10}%"
            yield from self._move(turn, thought[0])
            yield 2 * _PACE_MS
            self._remark = ""

    # What is shown

    def _point(self, point: int, side: int | None = None) -> int:
        """From a side's own numbering, the mover's unless given, to the board's."""
        return BAR - point if (self._match.side() if side is None else side) else point

    def _refresh(self) -> None:
        match, turn, board = self._match, self._turn, self._board
        board.side = match.last_side if self._passed else match.side()
        board.marks = marks = {}
        self.calm = not turn
        if not turn:
            board.show(match.position)
            board.dice = [die if self._passed else -die for die in match.last_roll or ()]
            board.to_play = 0
        else:
            position = rules.flipped(turn.position) if turn.side else turn.position
            if position != board.position or not turn.steps or board.to_play != len(turn.dice):
                board.show(position)
            first, second = match.roll or (0, 0)
            left = len(turn.dice) > 1 or first != second and second in turn.dice
            board.dice = [first if first in turn.dice else -first, second if left else -second]
            board.to_play = len(turn.dice)
        if not turn or not turn.steps:
            for source, die, _ in match.last_steps:
                if source > die:
                    marks[self._point(source - die, match.last_side)] = MOVED
        if turn and turn.legal() and not match.level():
            self._mark_choices(turn, marks)

    def _mark_choices(self, turn: Turn, marks: dict[int, int]) -> None:
        sources = [source for source, _ in turn.legal()]
        if self._source not in sources:
            self._source = sources[0]
        marks[self._point(self._source)] = CURSOR
        for die in self._dice_for(turn):
            point = self._point(self._source - die) if self._source > die else -1 - turn.side
            marks[point] = marks.get(point, 0) | (CURSOR if die == self._die else TARGET)

    def draw(self, canvas: Canvas) -> None:
        self._board.draw(canvas)
