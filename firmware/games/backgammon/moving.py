"""The mode in which a person moves checkers, with a cursor that visits only legal points."""

from __future__ import annotations

from firmware.games.backgammon.notation import point_of, written
from firmware.games.backgammon.prompts import HINT, INFO, UNDO
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.view import CURSOR, on_board
from firmware.ui.menu import Message
from firmware.ui.modes import Mode
from firmware.ui.screen import BUZZ, CLICK, FINAL, FLASH, HELP, LIVE, MENU, OWN, QUIET, STEPS, Key

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.turn import Turn
    from firmware.games.backgammon.view import Board
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings


class Moving(Mode):
    """Chooses steps for `move` to make; given none, `move` only shows the turn anew."""

    def __init__(
        self,
        host: Host,
        board: Board,
        turn: Turn,
        move: Callable[[list[tuple[int, int]]], None],
        others: Callable[[str], None],
    ) -> None:
        """`others` is given the keys that move no single checker."""
        self._host = host
        self._board = board
        self._move = move
        self._others = others
        self.roll = (max(turn.dice), min(turn.dice))
        self.turn = turn
        self.source = BAR
        self.die = 0  # once FROM is picked: the die that reaches the TO under the cursor
        self.steered = False  # the player put the cursor where it is
        self.whole_turn = ""  # the label of #, where it can play the whole turn

    def point_at(self, source: int) -> None:
        """If no checker there can move, the cursor goes to the rearmost that can."""
        self.source, self.die, self.steered = source, 0, False
        if self.turn.legal() and not self.dice():
            self.source = self.turn.legal()[0][0]

    def marks(self) -> dict[int, int]:
        side = self.turn.side
        marks = {on_board(self.source, side): CURSOR}
        for die in self.dice():
            marks[on_board(self.source - die, side)] = die + CURSOR * (die == self.die)
        return marks

    def undo(self) -> None:
        source = self.turn.steps[-1][0]
        self.turn.undo()
        self.point_at(source)

    def restart(self) -> None:
        self.turn.restart()
        self.point_at(self.source)

    def sources(self) -> list[int]:
        """Left to right along the top row, then along the bottom."""

        def place(source: int) -> int:
            point = on_board(source, self.turn.side)
            return point if point <= 12 else -point

        return sorted({source for source, _ in self.turn.legal()}, key=place)

    def dice(self) -> list[int]:
        """One die for each place that the checker under the cursor can reach."""
        dice = [die for source, die in self.turn.legal() if source == self.source]
        return dice[:1] if dice and dice[0] >= self.source else dice

    def _label(self, die: int) -> str:
        if self._board.letters:
            return written([(self.source, die, False)], self.turn.side)
        return ("MOVE " if die < self.source else "OFF ") + str(die)

    def _plays_whole_turn(self) -> bool:
        return bool(self.whole_turn) and not (self.turn.steps or self.steered or self.die)

    def keys(self) -> Bindings:
        if self.die:
            return STEPS + [
                Key("#", self._label(self.die), FLASH),
                Key("*", "BACK", LIVE | OWN),
                HELP,
            ]
        left, right = self.roll
        direct = [
            Key(key, self._label(die), LIVE | (QUIET if key == "3" and left == right else 0))
            for key, die in (("1", left), ("3", right))
            if (self.source, die) in self.turn.legal()
        ]
        keys = direct + STEPS + ([UNDO, HINT] if self.turn.steps else [HINT, MENU]) + [INFO]
        if self._plays_whole_turn():
            return [Key("#", self.whole_turn, FLASH | FINAL)] + keys + [HELP]
        return keys + [Key("#", "PICK", FLASH), HELP]

    def press(self, key: str) -> None:
        dice = self.dice()
        if key in "58" or (key == "#" and self._plays_whole_turn()):
            self._others(key)
        elif key in "13":
            self._move([(self.source, self.roll[key == "3"])])
        elif key == "#" and (self.die or len(dice) == 1):
            self._move([(self.source, self.die or dice[0])])
        else:
            self._steer(key, dice)
            self._host.play(CLICK)
            self._move([])

    def _steer(self, key: str, dice: list[int]) -> None:
        if key == "#":
            self.die = dice[-1]
        elif key == "*" and self.die:
            self.die = 0
        elif key == "*":
            self.undo()
        elif self.die:
            self.die = dice[dice.index(self.die) - 1]
        else:
            ring, self.steered = self.sources(), True
            self.source = ring[(ring.index(self.source) + (1 if key == "9" else -1)) % len(ring)]

    def typed(self, key: str) -> str | None:
        turn, steps = self.turn, []
        if key in (" ", "-"):
            return None
        if key in ("<", "BACK"):
            return "*" if turn.steps or self.die else None
        point = point_of(key, turn.side)
        if point is None:
            return super().typed(key)
        try:
            if self.die or turn.position[BAR]:
                steps = turn.route(self.source, point)
            elif point in self.sources():
                self.source = point
                self.die = self.dice()[-1]
            else:
                raise ValueError("You have no move from " + key + ".")
        except ValueError as refusal:
            self.die = 0
            self._host.play(BUZZ)
            self._host.push(Message(self._host, str(refusal)))
        self._move(steps)
        return None
