"""The cursor, which visits only legal FROM and TO points."""

from __future__ import annotations

from firmware.games.backgammon.notation import written
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.view import CURSOR, TARGET, on_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.backgammon.turn import Turn


class Cursor:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.source = BAR
        self.die = 0  # once FROM is picked: the die that reaches the TO under the cursor

    def sources(self) -> list[int]:
        """Left to right along the top row, then along the bottom."""

        def place(source: int) -> int:
            point = on_board(source, self._turn.side)
            return point if point <= 12 else -point

        return sorted({source for source, _ in self._turn.legal()}, key=place)

    def dice(self) -> list[int]:
        """One die for each place that the checker under the cursor can reach."""
        dice = [die for source, die in self._turn.legal() if source == self.source]
        return dice[:1] if dice and dice[0] >= self.source else dice

    def pick(self, source: int) -> None:
        self.source = source
        self.die = self.dice()[-1]

    def move(self, step: int) -> None:
        if self.die:
            dice = self.dice()
            self.die = dice[dice.index(self.die) - 1]
        else:
            ring = self.sources()
            self.source = ring[(ring.index(self.source) + step) % len(ring)]

    def label(self, die: int) -> str:
        return written([(self.source, die, False)], self._turn.side)

    def marks(self) -> dict[int, int]:
        """For the board. If its checker can no longer move, it goes to the rearmost that can."""
        side = self._turn.side
        if not self.dice():
            self.source = self._turn.legal()[0][0]
        marks = {on_board(self.source, side): CURSOR}
        for die in self.dice():
            marks[on_board(self.source - die, side)] = CURSOR if die == self.die else TARGET
        return marks
