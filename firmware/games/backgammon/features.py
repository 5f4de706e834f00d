"""What a player would count: pips, shots, builders, escapes and primes, as inputs for the judge.

Like `odds`, this is compiled by the trainer, and keeps sets of points as bit masks.
"""

from __future__ import annotations

from micropython import const

from firmware.games.backgammon.odds import awkward, builds, shots, size, trapped
from firmware.games.backgammon.rules import BAR, CHECKERS, HOME, OFF

FEATURES = 28

_POINTS = const((1 << 25) - 2)  # 1 to 24
_OUTFIELD = const((1 << 25) - (1 << 12))  # 12 to 24


def features(position: list[int]) -> tuple[int, ...]:
    """The prospects of the side to move, each scaled to a few hundred."""
    own = made = pairs = marks = walls = 0
    checkers = pips = other_pips = contact = anchor = hemmed_in = rear_trap = next_trap = 0
    rear, last_opponent = OFF, BAR
    for point in range(BAR + 1):
        count = position[point]
        if count < 0:
            last_opponent = min(last_opponent, point)
            other_pips -= count * max(BAR - point, 3)  # the lowest points waste pips
            if count == -1:
                marks |= 1 << point & _POINTS
            else:
                walls |= 1 << point & _POINTS
        elif count:
            own |= 1 << point
            checkers += count
            pips += count * max(point, 3)
            contact += count * max(point - last_opponent, 0)
            rear, next_trap, rear_trap = point, rear_trap, trapped(point, walls)
            hemmed_in += count * rear_trap
            if count > 1:
                next_trap = rear_trap
                made |= 1 << point & _POINTS
                if count == 2:
                    pairs |= 1 << point & _POINTS
                if last_opponent < point < BAR:
                    anchor = point

    barred, free = position[BAR], _POINTS ^ walls
    passed = (1 << last_opponent) - 1
    blots = own & ~made & ~passed & _POINTS
    closed = size(walls >> BAR - HOME)
    bumps, damage, outside, double, covers = shots(own, barred, free, marks, blots)
    useful = best = on_marks = blotting = worst_trap = 0
    if contact:
        for point in range(BAR - HOME, BAR + 1):
            worst_trap = max(worst_trap, trapped(point, walls))
        if not barred:
            useful, best, on_marks = builds(own & (~pairs | _OUTFIELD), made, free, marks)
            blotting = awkward(own & (~pairs | passed), pairs, free, (own | passed) & free, rear)
    # The roll is worth four pips, and a lead counts for less in a long race.
    lead = (other_pips - pips + 4) * 3072 // (pips + other_pips + 120)
    return (
        (pips - 100) * 6,
        max(-768, min(lead, 768)),
        (CHECKERS - checkers) * 48,
        checkers % 2 * 128 if rear <= HOME else 0,
        rear * 16,
        anchor * 12,
        contact * 4,
        0 if contact else 128,
        bumps * 16,
        damage,
        outside * 16,
        double * 32,
        covers * 16,
        useful * 16,
        best * 20,
        on_marks * 32,
        blotting * 16,
        size(blots) * 96,
        size(made & ~passed) * 64,
        size(~made & ~passed & (1 << min(rear, 12)) - 1) * 64,
        rear_trap * 16,
        next_trap * 16,
        worst_trap * 16,
        hemmed_in * 3,
        _longest_prime(walls & (1 << rear) - 1) * 64,
        _longest_prime(walls) * 64,
        closed * closed * 12,
        closed * closed * 16 if barred else 0,
    )


def _longest_prime(walls: int) -> int:
    length = 0
    while walls:
        walls &= walls >> 1
        length += 1
    return length
