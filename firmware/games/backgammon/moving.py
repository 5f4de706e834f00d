"""The mode in which a person moves checkers, with a cursor that visits only legal points."""

from __future__ import annotations

from firmware.games.backgammon.notation import point_of, written
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.view import CURSOR, TARGET, on_board
from firmware.ui.menu import Message
from firmware.ui.modes import Mode
from firmware.ui.screen import BUZZ, CLICK, FLASH, HELP, LIVE, MENU, OWN, QUIET, STEPS, Key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.games.backgammon.turn import Turn
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Bindings

UNDO = Key("*", "UNDO", LIVE)


class Moving(Mode):
    """Chooses steps for `move` to make; given none, `move` only shows the turn anew."""

    def __init__(
        self,
        host: Host,
        turn: Turn,
        roll: tuple[int, int],
        move: Callable[[list[tuple[int, int]]], None],
        hint: Action,
    ) -> None:
        self._host = host
        self._turn = turn
        self._roll = roll
        self._move = move
        self._hint = hint
        self._source = BAR
        self._die = 0  # once FROM is picked: the die that reaches the TO under the cursor

    def point_at(self, source: int) -> None:
        """If no checker there can move, the cursor goes to the rearmost that can."""
        self._source, self._die = source, 0
        if self._turn.legal() and not self._dice():
            self._source = self._turn.legal()[0][0]

    def marks(self) -> dict[int, int]:
        side = self._turn.side
        marks = {on_board(self._source, side): CURSOR}
        for die in self._dice():
            marks[on_board(self._source - die, side)] = CURSOR if die == self._die else TARGET
        return marks

    def undo(self) -> None:
        source = self._turn.steps[-1][0]
        self._turn.undo()
        self.point_at(source)

    def restart(self) -> None:
        self._turn.restart()
        self.point_at(self._source)

    def _sources(self) -> list[int]:
        """Left to right along the top row, then along the bottom."""

        def place(source: int) -> int:
            point = on_board(source, self._turn.side)
            return point if point <= 12 else -point

        return sorted({source for source, _ in self._turn.legal()}, key=place)

    def _dice(self) -> list[int]:
        """One die for each place that the checker under the cursor can reach."""
        dice = [die for source, die in self._turn.legal() if source == self._source]
        return dice[:1] if dice and dice[0] >= self._source else dice

    def _label(self, die: int) -> str:
        return written([(self._source, die, False)], self._turn.side)

    def keys(self) -> Bindings:
        if self._die:
            move = Key("#", "MOVE " + self._label(self._die), FLASH)
            return STEPS + [move, Key("*", "BACK", LIVE | OWN), HELP]
        left, right = self._roll
        direct = [
            Key(key, self._label(die), LIVE | (QUIET if key == "3" and left == right else 0))
            for key, die in (("1", left), ("3", right))
            if (self._source, die) in self._turn.legal()
        ]
        back = UNDO if self._turn.steps else MENU
        return STEPS + direct + [back, Key("8", "HINT", LIVE), Key("#", "PICK", FLASH), HELP]

    def press(self, key: str) -> None:
        dice = self._dice()
        if key == "8":
            self._hint()
        elif key in "13":
            self._move([(self._source, self._roll[key == "3"])])
        elif key == "#" and (self._die or len(dice) == 1):
            self._move([(self._source, self._die or dice[0])])
        else:
            self._steer(key, dice)
            self._host.play(CLICK)
            self._move([])

    def _steer(self, key: str, dice: list[int]) -> None:
        if key == "#":
            self._die = dice[-1]
        elif key == "*" and self._die:
            self._die = 0
        elif key == "*":
            self.undo()
        elif self._die:
            self._die = dice[dice.index(self._die) - 1]
        else:
            ring = self._sources()
            self._source = ring[(ring.index(self._source) + (1 if key == "9" else -1)) % len(ring)]

    def typed(self, key: str) -> str | None:
        turn, steps = self._turn, []
        if key in (" ", "-"):
            return None
        if key in ("<", "BACK"):
            return "*" if turn.steps or self._die else None
        point = point_of(key, turn.side)
        if point is None:
            return super().typed(key)
        try:
            if self._die or turn.position[BAR]:
                steps = turn.route(self._source, point)
            elif point in self._sources():
                self._source = point
                self._die = self._dice()[-1]
            else:
                raise ValueError("You have no move from " + key + ".")
        except ValueError as refusal:
            self._die = 0
            self._host.play(BUZZ)
            self._host.push(Message(self._host, str(refusal)))
        self._move(steps)
        return None
