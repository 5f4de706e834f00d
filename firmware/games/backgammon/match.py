"""One of the eighteen games: its players, its board, and whose turn it is."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.turn import Turn
from firmware.games.chance import Chance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.backgammon.notation import Step

NAME_LETTERS = 16
LEVELS = ("EASY", "FAIR", "ACE")
WON = 3  # the turn code is 1 or 2 for who is to move, and 3 or 4 for who has won


class Match:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.levels: list[int] = []  # 0 for a person
        self.code = 0  # until the second player signs up
        self.position = rules.opening()  # as player 1 sees it
        self.roll: tuple[int, int] | None = None
        self.moves = 0
        self.last_side = 0
        self.last_roll: tuple[int, int] | None = None
        self.last_steps: list[Step] = []
        self.hinted = False
        self.chance = Chance(bytes(6))

    def playing(self) -> bool:
        return 0 < self.code < WON

    def side(self) -> int:
        """Who is to move, or who has won."""
        return (self.code - 1) % 2

    def level(self) -> int:
        """Of the computer, if it is to move."""
        return self.levels[self.side()] if self.playing() else 0

    def seat_of(self, name: str) -> int | None:
        for side, seated in enumerate(self.names):
            if seated == name and not self.levels[side]:
                return side
        return None

    def sign_up(self, name: str, level: int, seed: bytes) -> None:
        self.names.append(LEVELS[level - 1] if level else name)
        self.levels.append(level)
        if len(self.names) == 2:
            self.code, self.chance = 1, Chance(seed)

    def seen_by(self, side: int) -> list[int]:
        return rules.flipped(self.position) if side else self.position

    def begin_turn(self) -> Turn | None:
        """Rolls, unless the dice are already down. With no legal move the turn passes: None."""
        while not self.roll:
            roll = (self.chance.die(), self.chance.die())
            if self.last_roll or roll[0] != roll[1]:  # the first roll is never a double
                self.roll = (max(roll), min(roll))
        turn = Turn(self.seen_by(self.side()), self.roll, self.side())
        if turn.legal():
            return turn
        self.hand_in(turn)
        return None

    def hand_in(self, turn: Turn) -> None:
        side = turn.side
        self.position = rules.flipped(turn.position) if side else list(turn.position)
        self.moves += len(turn.steps)
        self.last_side, self.last_roll, self.last_steps = side, self.roll, list(turn.steps)
        self.roll = None
        won = rules.borne_off(turn.position) == rules.CHECKERS
        self.code = WON + side if won else 2 - side

    def resign(self, side: int) -> None:
        self.code, self.roll = WON + 1 - side, None
