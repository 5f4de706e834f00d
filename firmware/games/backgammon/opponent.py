"""Asks the computer for a play, the same way for both faces."""

from __future__ import annotations

from firmware.games.backgammon.computer import Computer
from firmware.games.chance import seeded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.backgammon.match import Match

_computer = Computer()


def play(match: Match, level: int) -> Generator[None, None, tuple[list[tuple[int, int]], int]]:
    """The steps for the roll that is down, and the mover's chance in thousandths after them."""
    assert match.roll
    mistakes = seeded(match.chance.state())  # apart from the dice, and the same after a restart
    steps = yield from _computer.think(match.seen_by(match.side), match.roll, level, mistakes)
    return steps, _computer.win
