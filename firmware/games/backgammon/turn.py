"""A turn being played: moves can be tried and taken back until it is handed in."""

from __future__ import annotations

from . import rules

if False:  # for the type checker
    from .notation import Step


class Turn:
    """One side's position and dice, as the steps so far have left them."""

    def __init__(self, position: list[int], roll: tuple[int, int], side: int) -> None:
        """`position` is seen from `side`, and is copied."""
        self.position = list(position)
        self.side = side
        self.dice = rules.dice_of(roll)  # those still to play
        self.steps: list[Step] = []
        self.checked: list[int] = []  # the last position that was looked at for a blunder
        self._legal: list[tuple[int, int]] | None = None

    def legal(self) -> list[tuple[int, int]]:
        """Each (from, die) that may come next. None is left when the turn is over."""
        if self._legal is None:
            self._legal = rules.steps(self.position, self.dice) if self.dice else []
        return self._legal

    def step(self, source: int, die: int) -> None:
        self.steps.append((source, die, rules.move(self.position, source, die)))
        self.dice.remove(die)
        self._legal = None

    def undo(self) -> None:
        source, die, bumped = self.steps.pop()
        rules.unmove(self.position, source, die, bumped)
        self.dice.append(die)
        self._legal = None

    def restart(self) -> None:
        while self.steps:
            self.undo()
