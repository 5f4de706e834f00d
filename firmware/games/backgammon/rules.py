"""The rules of backgammon, one checker at a time.

A position is 26 counts, seen from the side to move. The mover's checkers are positive, go
from point 24 to point 1, and wait at index 25 when bumped. The opponent's are negative and
wait at index 0. Checkers not counted are borne off. A step is (source, die).
"""

from __future__ import annotations

BAR, OFF = 25, 0
CHECKERS = 15
HOME = 6  # the highest point of the home board

_OPPONENT_BAR = 0


def opening() -> list[int]:
    position = [0] * (BAR + 1)
    for point, count in ((24, 2), (13, 5), (8, 3), (6, 5)):
        position[point] = count
        position[BAR - point] = -count
    return position


def flipped(position: list[int]) -> list[int]:
    """The same position, seen from the other side."""
    return [-count for count in reversed(position)]


def pips(position: list[int]) -> int:
    return sum([point * count for point, count in enumerate(position) if count > 0])


def borne_off(position: list[int]) -> int:
    return CHECKERS - sum([count for count in position if count > 0])


def all_home(position: list[int]) -> bool:
    return max(position[HOME + 1 :]) <= 0


def defeat(position: list[int]) -> int:
    """If the mover lost now: 1, or 2 for a gammon, or 3 for a backgammon."""
    if borne_off(position):
        return 1
    return 3 if max(position[BAR - HOME :]) > 0 else 2


def dice_of(roll: tuple[int, int]) -> list[int]:
    return list(roll) * (2 if roll[0] == roll[1] else 1)


def move(position: list[int], source: int, die: int) -> bool:
    """Make a step in place, unchecked. True if it bumped a checker."""
    position[source] -= 1
    target = source - die
    if target <= OFF:
        return False
    if position[target] < 0:
        position[target] = 1
        position[_OPPONENT_BAR] -= 1
        return True
    position[target] += 1
    return False


def unmove(position: list[int], source: int, die: int, bumped: bool) -> None:
    position[source] += 1
    target = source - die
    if bumped:
        position[target] = -1
        position[_OPPONENT_BAR] += 1
    elif target > OFF:
        position[target] -= 1


def can_step(position: list[int], source: int, die: int) -> bool:
    """Whether this one step is allowed, whatever it does to the rest of the turn."""
    if position[source] <= 0 or (position[BAR] and source != BAR):
        return False
    target = source - die
    if target > OFF:
        return position[target] >= -1
    if target == OFF:
        return all_home(position)
    return max(position[source + 1 :]) <= 0  # a higher die bears off only the rearmost


def steps(position: list[int], dice: list[int]) -> list[tuple[int, int]]:
    """The legal next steps with the dice still unplayed; none when the turn is over.

    They come from the highest source down, the smaller die first.
    """
    if not dice:
        return []
    low, high = min(dice), max(dice)
    faces = (low,) if low == high else (low, high)
    sources = [point for point in range(BAR, OFF, -1) if position[point] > 0]
    allowed = [(point, die) for point in sources for die in faces if can_step(position, point, die)]
    if low == high:
        return allowed  # with equal dice, no step can take another away

    playing_both = []
    for source, die in allowed:
        other = low + high - die
        bumped = move(position, source, die)
        for point in sources + [max(source - die, OFF)]:
            if can_step(position, point, other):
                playing_both.append((source, die))
                break
        unmove(position, source, die, bumped)
    return playing_both or [step for step in allowed if step[1] == high] or allowed
