"""The computer player: a sieve shortlists the plays, and at the top level a judge picks one."""

from __future__ import annotations

from firmware.games.backgammon import network
from firmware.games.backgammon.plays import played, plays
from firmware.games.backgammon.rules import BAR, dice_of
from firmware.games.backgammon.vectors import ONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from io import BufferedReader

    from firmware.games.backgammon.plays import Play
    from firmware.games.chance import Chance

TOP_LEVEL = 3

_SHORTLIST = 8
_MARGIN = ONE // 2  # a play that is this far behind the first is not worth judging
_BLUR = {1: ONE * 3 // 2, 2: ONE // 4}  # how far a lower level may misjudge a play
_PLAYS_A_SLICE = 4
_MOST_PLAYS = 900  # bounds the thought; hardly any roll has more


class Computer:
    def __init__(self) -> None:
        self.win = 500  # in thousandths, after the play last chosen

    def think(
        self, position: list[int], roll: tuple[int, int], level: int, chance: Chance
    ) -> Generator[None, None, Play]:
        """Choose a play, in slices. Raises ValueError if the weights cannot be used."""
        with network.opened() as file:
            yield from network.check(file)
            shortlist = yield from _shortlist(file, position, roll, level, chance)
            judge = network.Judge(file)
            ratings = []
            for play in shortlist:
                yield
                ratings.append((yield from judge.rate(played(position, play))))
        best = max(ratings)
        self.win = network.thousandths(best)
        return shortlist[ratings.index(best)]


def _shortlist(
    file: BufferedReader, position: list[int], roll: tuple[int, int], level: int, chance: Chance
) -> Generator[None, None, list[Play]]:
    """The plays to judge, the likeliest first; of equals, the one from further back."""
    racing = _is_race(position)
    size = _SHORTLIST if level == TOP_LEVEL and not racing else 1
    sieve = network.Racer(file) if racing else network.Sieve(file)
    sieve.rate(position)  # the first rating is the slow one
    yield
    best: list[tuple[int, int, Play]] = []
    for number, play in enumerate(plays(position, dice_of((max(roll), min(roll))))):
        after = played(position, play)
        if max(after) <= 0:
            return [play]
        cost = -sieve.rate(after)
        if level < TOP_LEVEL and not racing:
            cost += chance.below(_BLUR[level])
        if len(best) < size or cost < best[-1][0]:
            best = sorted(best + [(cost, number, play)])[:size]
        if number == _MOST_PLAYS:
            break
        if number % _PLAYS_A_SLICE == 0:
            yield
    return [play for cost, _, play in best if cost <= best[0][0] + _MARGIN] or [[]]


def _is_race(position: list[int]) -> bool:
    """Whether the two sides have passed each other."""
    for point in range(BAR + 1):
        if position[point] < 0:
            return max(position[point:]) <= 0
    return True
