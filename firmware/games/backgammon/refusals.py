"""Why a move that was typed cannot be made."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.rules import BAR, OFF

if False:  # for the type checker
    from collections.abc import Callable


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
