"""The screen on which a game is played or viewed."""

from __future__ import annotations

from firmware.games.backgammon import scene
from firmware.games.backgammon.cursor import Cursor
from firmware.games.backgammon.notation import point_of, written
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.view import Board
from firmware.ui.hints import meaning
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
    OWN,
    QUIET,
    STEPS,
    Screen,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from firmware.games.backgammon.game import Club
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Item, Key, Script

_OPPONENT = "firmware.games.backgammon.opponent"
_PACE_MS = 600
_UNDO = ("*", "UNDO", LIVE)
_CONFIRM = [("", "IS THIS OK?", 0), ("#", "YES", FLASH | FINAL), _UNDO, ("7", "NO", LIVE), HELP]


class Play(Screen):
    def __init__(self, club: Club, number: int, viewing: bool) -> None:
        super().__init__(club.host)
        self._club = club
        self._number = number
        self._viewing = viewing
        self._match = club.table.load(number)
        self._board = Board(club.art, self._match.names)
        self._next_turn()

    def _next_turn(self) -> None:
        match = self._match
        self._turn: Turn | None = None
        self._cursor: Cursor  # comes with each turn
        self._passed = self._hurried = self._moving = False
        self._remark = ""
        self._board.flying = None
        self._set_board()
        self.run(None)
        if not self._viewing and match.playing() and (match.roll or match.level()):
            self.run(self._computer_turn() if match.level() else self._roll())

    def _set_board(self) -> None:
        turn, board = self._turn, self._board
        self.between_turns = not turn
        if not turn:
            scene.set_between_turns(board, self._match, self._passed)
            return
        scene.set_in_turn(board, self._match, turn)
        if turn.legal() and not self._match.level():
            for point, mark in self._cursor.marks().items():
                board.marks[point] = board.marks.get(point, 0) | mark

    def _save(self) -> None:
        self._club.table.save(self._number, self._match)

    def draw(self, canvas: Canvas) -> None:
        self._board.draw(canvas)

    def keys(self) -> list[Key]:
        match, turn = self._match, self._turn
        if self.script:
            hurry = [("#", "HURRY", LIVE)] if match.level() else []
            if self._moving:
                hurry = [("1379", "MOVE ON", LIVE | QUIET)]
            return [("", self._remark, 0)] + hurry + [MENU, HELP]
        if self._passed:
            passer = ("", match.names[match.last_side][:9] + ": NO-MOVE", 0)
            return [passer, ("#", "OK", FLASH), MENU, HELP, ("123456789", "OK", LIVE | QUIET)]
        if not match.playing():
            return [("", "WINNER: " + match.names[match.side()], 0), BACK, HELP]
        if turn:
            return self._moving_keys(turn) if turn.legal() else _CONFIRM
        last = match.last_roll and "LAST " + written(match.last_steps, match.last_side, "!")
        if self._viewing:
            return [BACK, ("", last or "", 0), HELP]
        # The name is lit beside the board too, so it gives way to a long last move.
        named = match.names[match.side()] + " TO ROLL"
        roll = ("#", named if len(named) + len(last or "") < 28 else "ROLL", FLASH)
        return [roll, ("", last or "", 0), MENU, HELP]

    def _moving_keys(self, turn: Turn) -> list[Key]:
        cursor = self._cursor
        if cursor.die:
            return STEPS + [
                ("#", "MOVE " + cursor.label(cursor.die), FLASH),
                ("*", "BACK", LIVE | OWN),
                HELP,
            ]
        left, right = self._match.roll or (0, 0)
        direct = [
            (key, cursor.label(die), LIVE | (QUIET if key == "3" and left == right else 0))
            for key, die in (("1", left), ("3", right))
            if (cursor.source, die) in turn.legal()
        ]
        others = [_UNDO if turn.steps else MENU, ("8", "HINT", LIVE), ("#", "PICK", FLASH), HELP]
        return STEPS + direct + others

    def menu(self) -> list[Item]:
        match = self._match
        items: list[Item] = [("Games menu", "", self.host.pop)]
        if self._viewing or not match.playing() or min(match.levels):
            return items
        side = 1 - match.side() if match.level() else match.side()
        resign = self._club.ask_to_resign
        return items + [("Resign", "", lambda: resign(self._number, match, side, self._next_turn))]

    def press(self, key: str) -> None:
        turn = self._turn
        if self._moving:
            self._land()
            if meaning(self.keys(), key):
                self.press(key)
        elif self.script:
            self._hurried, self.due = True, 0
        elif self._passed:
            self._next_turn()
        elif not turn:
            self.run(self._roll())
        elif key == "#" and not turn.legal():
            self._hand_in(turn)
        elif key == "8":
            self._ask_for_hint(turn)
        else:
            self._press_moving(turn, self._cursor, key)

    def _press_moving(self, turn: Turn, cursor: Cursor, key: str) -> None:
        if key in "13" and self._match.roll:
            self._set_off(turn, [(cursor.source, self._match.roll[key == "3"])])
            return
        if key == "#" and (cursor.die or len(cursor.dice()) == 1):
            self._set_off(turn, [(cursor.source, cursor.die or cursor.dice()[0])])
            return
        if key == "#":
            cursor.pick(cursor.source)
        elif key == "*" and cursor.die:
            cursor.die = 0
        elif key == "*":
            cursor.source = turn.steps[-1][0]
            turn.undo()
        elif turn.legal():
            cursor.move(1 if key == "9" else -1)
        else:
            turn.restart()
        self.host.play(CLICK)
        self._set_board()

    def typed(self, key: str) -> str | None:
        turn = self._turn
        if turn and key in (" ", "-"):
            return None
        if self._moving and len(key) == 1:
            self._land()
        if not turn or self.script:
            return super().typed(key)
        cursor = self._cursor
        if key in ("<", "BACK"):
            return "*" if turn.steps or cursor.die else None
        if not turn.legal():
            return {"Y": "#", "N": "7"}.get(key) or super().typed(key)
        point = point_of(key, turn.side)
        if point is None:
            return super().typed(key)
        try:
            if cursor.die or turn.position[BAR]:
                self._set_off(turn, turn.route(cursor.source, point))
            elif point in cursor.sources():
                cursor.pick(point)
            else:
                raise ValueError("You have no move from " + key + ".")
        except ValueError as refusal:
            cursor.die = 0
            self.host.play(BUZZ)
            self.host.push(Message(self.host, str(refusal)))
        self._set_board()
        return None

    def _set_off(self, turn: Turn, steps: list[tuple[int, int]]) -> None:
        def moving() -> Script:
            yield from self._move(turn, steps)
            self._moving = False

        self._moving = True
        self.run(moving())

    def _land(self) -> None:
        """A person's next move need not wait for their last checker to land."""
        for _ in self.script or ():
            pass
        self.run(None)

    def _paced(self, waits: Iterator[int] | list[int]) -> Script:
        for ms in waits:
            yield 0 if self._hurried else ms

    def _roll(self) -> Script:
        fresh = not self._match.roll
        turn = self._match.begin_turn()
        self._save()
        self.between_turns = False
        if fresh:
            yield from self._paced(scene.tumble(self.host, self._board))
        self._turn, self._passed = turn, not turn
        if turn:
            self._cursor = Cursor(turn)
        else:
            self.host.play(BUZZ)
        self._set_board()

    def _move(self, turn: Turn, steps: list[tuple[int, int]]) -> Script:
        self._cursor.die = 0
        for source, die in steps:
            yield from self._paced(scene.play_step(self.host, self._board, turn, source, die))
            self._cursor.source = source - die if source > die else source
            self._set_board()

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
                yield from self._paced([_PACE_MS])
                self._next_turn()
            return
        yield 1  # the dice are shown before the thinking starts
        thought = yield from self._think(level)
        if thought:
            for step in thought[0]:
                yield from self._paced([_PACE_MS // 2])
                yield from self._move(turn, [step])
            yield from self._paced([_PACE_MS])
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
        self._set_board()
        yield 1
        thought = yield from self._think(3)
        if thought:
            self._match.hinted = True
            self._save()
            self._remark = f"BEST PLAY WINS {(thought[1] + 5) // 10}%"
            yield from self._move(turn, thought[0])
            yield 2 * _PACE_MS
        self._remark = ""
