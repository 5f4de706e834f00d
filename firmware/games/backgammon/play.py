"""The screen on which a game is played or viewed."""

from __future__ import annotations

from firmware.games.backgammon.animation import Animation
from firmware.games.backgammon.moving import UNDO, Moving
from firmware.games.backgammon.notation import written
from firmware.games.backgammon.prompts import Confirming, Landing, Prompt
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.view import Board
from firmware.ui.art import load
from firmware.ui.menu import Message, Question
from firmware.ui.modes import ModalScreen, Mode
from firmware.ui.screen import BACK, BUZZ, CLICK, FINAL, FLASH, HELP, LIVE, MENU, QUIET, Key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.backgammon.saves import Saves
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Item, Script

_PACE_MS = 600


class Play(ModalScreen):
    """Takes a game from turn to turn."""

    _turn: Turn
    _moving: Moving

    def __init__(self, host: Host, table: Saves, number: int, viewing: bool) -> None:
        super().__init__(host)
        self._table = table
        self._number = number
        self._viewing = viewing
        self._match = table.load(number)
        self._board = Board(load(__file__), self._match.names)
        self._animation = Animation(self, self._match, self._board)
        self._next_turn()

    def draw(self, canvas: Canvas) -> None:
        self._board.draw(canvas)

    def menu(self) -> list[Item]:
        match = self._match
        items: list[Item] = [("Games menu", "", self.host.pop)]
        if self._viewing or not match.playing() or min(match.levels):
            return items
        side = 1 - match.side if match.level() else match.side

        def resign() -> None:
            match.resign(side)
            self._save()
            self._next_turn()

        question = Question(self.host, "Resign the game for\n" + match.names[side] + "?", resign)
        return items + [("Resign", "", lambda: self.host.push(question))]

    def _save(self) -> None:
        self._table.save(self._number, self._match)

    def _act(self, remark: str, script: Script) -> None:
        hurry = [Key("#", "HURRY", LIVE)] if self._match.level() else []
        self.mode = Prompt([Key("", remark, 0)] + hurry + [MENU, HELP], self._hurry)
        self.run(script)

    def _hurry(self, _: str) -> None:
        self._animation.hurried, self.due = True, 0

    def _next_turn(self) -> None:
        match = self._match
        name = match.names[match.side]
        last = match.last_roll and "LAST " + written(match.last_steps, match.last_side, "!")
        remark = Key("", last or "", 0)
        self.run(None)
        self.between_turns, self._animation.hurried = True, False
        self._animation.show_between_turns()
        if not match.playing():
            self.mode = Prompt([Key("", "WINNER: " + name, 0), BACK, HELP])
        elif self._viewing:
            self.mode = Prompt([BACK, remark, HELP])
        elif match.level():
            self._act(name + " IS PLAYING", self._computer_turn())
        elif match.roll:
            self._act("", self._person_turn())
        else:
            roll = Key("#", name + " TO ROLL" if len(name + remark.label) < 20 else "ROLL", FLASH)
            self.mode = Prompt(
                [roll, remark, MENU, HELP], lambda _: self._act("", self._person_turn())
            )

    def _roll(self) -> Generator[int | None, None, Turn | None]:
        match = self._match
        fresh = not match.roll
        turn = match.begin_turn()
        self._save()
        self.between_turns = False
        if fresh:
            yield from self._animation.tumble()
        if turn:
            self._animation.show_turn(turn)
            return turn
        self.host.play(BUZZ)
        self._animation.show_between_turns(passed=True)
        self.between_turns = True
        passer = Key("", match.names[match.last_side][:9] + ": NO-MOVE", 0)
        keys = [passer, Key("#", "OK", FLASH), MENU, HELP, Key("123456789", "OK", LIVE | QUIET)]
        self.mode = Prompt(keys, lambda _: self._next_turn())
        return None

    def _person_turn(self) -> Script:
        turn = yield from self._roll()
        if turn and self._match.roll:
            self._turn = turn
            self._moving = Moving(self.host, turn, self._match.roll, self._move, self._ask_for_hint)
            self._moving.point_at(BAR)
            self._ask()

    def _ask(self) -> None:
        self._animation.show_turn(self._turn)
        if self._turn.legal():
            marks = self._board.marks
            for point, mark in self._moving.marks().items():
                marks[point] = marks.get(point, 0) | mark
            self.mode = self._moving
        else:
            keys = [Key("", "IS THIS OK?", 0), Key("#", "YES", FLASH | FINAL), UNDO]
            self.mode = Confirming(keys + [Key("7", "NO", LIVE), HELP], self._answer)

    def _answer(self, key: str) -> None:
        if key == "#":
            self._hand_in(self._turn)
            return
        self.host.play(CLICK)
        (self._moving.undo if key == "*" else self._moving.restart)()
        self._ask()

    def _move(self, steps: list[tuple[int, int]]) -> None:
        if steps:
            self.mode = Landing([Key("1379", "MOVE ON", LIVE | QUIET), MENU, HELP], self._land)
            self.run(self._make(steps))
        else:
            self._ask()

    def _make(self, steps: list[tuple[int, int]], wait: int = 0) -> Script:
        for source, die in steps:
            yield from self._animation.step(self._turn, source, die)
            self._moving.point_at(source - die if source > die else source)
        yield wait
        self._ask()

    def _land(self) -> Mode:
        for _ in self.script or ():
            pass
        self.run(None)
        return self.mode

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
        from firmware.games.backgammon import opponent, tutor

        try:
            if self._match.level():
                return (yield from opponent.play(self._match)), 0
            return (yield from tutor.Tutor(self._match).study())[0][:2]
        except ValueError as error:
            if self._match.level():
                self.host.pop()
            self.host.push(Message(self.host, str(error) + " People can still play."))
            return None

    def _computer_turn(self) -> Script:
        animation, level = self._animation, self._match.level()
        yield _PACE_MS // 2
        turn = yield from self._roll()
        if not turn:
            if min(self._match.levels):  # with nobody playing, nobody need press a key
                yield animation.pause(_PACE_MS)
                self._next_turn()
            return
        yield 1  # the dice are shown before the thinking starts
        thought = yield from self._think(level)
        if thought:
            for source, die in thought[0]:
                yield animation.pause(_PACE_MS // 2)
                yield from animation.step(turn, source, die)
            yield animation.pause(_PACE_MS)
            self._hand_in(turn)

    def _ask_for_hint(self) -> None:
        def hint() -> None:
            self._act("THINKING...", self._hint())

        if self._match.hinted:
            hint()
        else:
            text = "Take a hint? It plays the best move, which you can undo."
            self.host.push(Question(self.host, text, hint))

    def _hint(self) -> Script:
        self._moving.restart()
        self._animation.show_turn(self._turn)
        yield 1
        thought = yield from self._think(3)
        if thought:
            self._match.hinted = True
            self._save()
            self.mode = Prompt(
                [Key("", f"BEST PLAY WINS {(thought[1] + 5) // 10}%", 0), MENU, HELP]
            )
            yield from self._make(thought[0], 2 * _PACE_MS)
        else:
            self._ask()
