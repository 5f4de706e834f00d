"""Asks the computer for a play, the same way for both faces."""

from __future__ import annotations

from firmware.games.backgammon import computer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.backgammon.match import Match


def play(match: Match, level: int) -> Generator[None, None, tuple[list[tuple[int, int]], int]]:
    """The steps for the roll that is down, and the mover's chance in thousandths after them."""
    assert match.roll
    position, seed = match.seen_by(match.side), match.chance.state()
    if match.level():
        return (yield from computer.choose(position, match.roll, None, level, seed)), 0
    best = (yield from computer.best_plays(position, match.roll, None, 1))[0]
    return best.play, best.win
