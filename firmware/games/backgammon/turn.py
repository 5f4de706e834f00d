"""A turn being played: moves can be tried and taken back until it is handed in."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.notation import letter, point_name
from firmware.games.backgammon.rules import BAR, OFF

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.notation import Step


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

    def route(self, source: int, target: int, numbered: bool = False) -> list[tuple[int, int]]:
        """The steps that take a checker there. Raises ValueError with the reason why none do."""
        for start, die in self.legal():  # the smaller die comes first
            if start == source and max(source - die, OFF) == target:
                return [(source, die)]
        ways: dict[tuple[int, ...], list[tuple[int, int]]] = {}
        for dice in (list(self.dice), list(reversed(self.dice))):
            way: list[tuple[int, int]] = []
            at = source
            for die in dice:
                if at <= target or (at, die) not in self.legal():
                    break
                self.step(at, die)
                way.append((at, die))
                at = max(at - die, OFF)
            if way and at == target:
                ways[tuple(self.position)] = way
            for _ in way:
                self.undo()
        if len(ways) > 1:
            raise ValueError("Two ways differ: move one die at a time.")
        if not ways:
            name = point_name if numbered else lambda point: letter(point, self.side)
            raise ValueError(why_not(self.position, self.dice, source, target, name))
        return list(ways.values())[0]


def why_not(
    position: list[int], dice: list[int], source: int, target: int, name: Callable[[int], str]
) -> str:
    """`name` writes a point the way that the player did."""
    distance = source - target
    if position[BAR] and source != BAR:
        return "Come in from the bar first."
    if source == OFF or position[source] <= 0:
        return "You have no checker on " + name(source) + "."
    if distance <= 0:
        return "You move from " + name(24) + " to " + name(1) + "."
    if target == OFF and not rules.all_home(position):
        return "All 15 must be home to bear off."
    if target != OFF and position[target] < -1:
        return name(target) + " is blocked."
    if distance in dice:
        return "Play both dice if you can, else the larger."
    if target == OFF and max(dice) > distance:
        return "Bear off from your highest point."
    if distance in [sum(dice[:count]) for count in (2, 3, 4)]:
        return "The way there is blocked."
    return f"That is {distance}, and you have " + " ".join([str(die) for die in dice]) + "."
