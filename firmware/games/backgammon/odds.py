"""How many of the 36 rolls bump, build, run or go wrong for the side to move.

Sets of points are bit masks (bit n is point n), which stay small integers on a board. The
trainer compiles these very functions with numba, so they use only loops and integers.
"""

from __future__ import annotations

from micropython import const

from firmware.games.backgammon.rules import BAR, HOME

_HOME_POINTS = const(0b1111110)
_BEST_POINTS = const(0b11111000)
_USEFUL_POINTS = const(0b1111111000000111111111100)  # the near side, and anchors


def size(points: int) -> int:
    count = 0
    while points:
        points &= points - 1
        count += 1
    return count


def shots(own: int, barred: int, free: int, marks: int, blots: int) -> tuple[int, ...]:
    """Rolls that bump one of `marks`, the pips they cost it, those that bump outside home,
    those with two to choose from, and rolls that cover one of `blots` at home."""
    bumps = damage = outside = double = covers = 0
    blots &= _HOME_POINTS
    if marks or blots:
        for high in range(1, 7):
            for low in range(1, high + 1):
                reach = _reach(own, barred, free, high, low)
                ways = 1
                if low != high:
                    reach |= _reach(own, barred, free, low, high)
                    ways = 2
                if reach & blots:
                    covers += ways
                hit = reach & marks
                if hit:
                    bumps += ways
                    damage += ways * _highest(hit)
                    if hit > _HOME_POINTS:
                        outside += ways
                    if hit & hit - 1:
                        double += ways
    return bumps, damage, outside, double, covers


def _reach(own: int, barred: int, free: int, first: int, second: int) -> int:
    """Every point on which a checker can land, with the dice played in this order."""
    reach = 0
    for step in range(4 if first == second else 2):
        movers = 1 << BAR if step < barred else own | reach
        landed = movers >> (second if step else first) & free
        if not landed:
            break
        reach |= landed
    return reach


def _highest(points: int) -> int:
    point = 0
    for step in (16, 8, 4, 2, 1):
        if points >> point + step:
            point += step
    return point


def builds(builders: int, made: int, free: int, marks: int) -> tuple[int, ...]:
    """Rolls that make a useful point, one of the best, and one on top of a mark."""
    useful = best = on_marks = 0
    for high in range(1, 7):
        for low in range(1, high + 1):
            ways = 1 if low == high else 2
            new = (made >> high if low == high else builders >> high & builders >> low) & free
            new &= ~made
            if new & _USEFUL_POINTS:
                useful += ways
            if new & _BEST_POINTS:
                best += ways
            if new & marks:
                on_marks += ways
    return useful, best, on_marks


def awkward(spares: int, pairs: int, free: int, havens: int, rear: int) -> int:
    """Roughly, the rolls that open a blot: no spare can play them safely, and no pair."""
    rolls = 0
    for high in range(1, 7):
        by_high = _safe_from(havens, rear, high)
        for low in range(1, high + 1):
            by_low = _safe_from(havens, rear, low)
            if not (
                (spares & by_high and spares & by_low)
                or pairs & by_high & by_low
                or spares >> high & free & by_low
                or spares >> low & free & by_high
            ):
                rolls += 1 if low == high else 2
    return rolls


def _safe_from(havens: int, rear: int, die: int) -> int:
    """The points from which a die reaches a haven or bears off."""
    sources = (havens & (1 << BAR + 1 - die) - 1) << die
    return sources | 1 << min(rear, die) if rear <= HOME else sources


def trapped(point: int, walls: int) -> int:
    """Rolls with which a checker on this point cannot run both dice."""
    walls &= (1 << point) - 1
    walls = walls >> point - 12 if point > 12 else walls << 12 - point  # bit 12 - n is n ahead
    rolls = 0
    if walls:
        for first in range(6):
            blocked = walls >> first & 63
            if walls >> 6 + first & 1:
                blocked |= walls >> 6
            # Counts the bits of each octal digit at once, as this is called often.
            blocked -= (blocked >> 1 & 0o33) + (blocked >> 2 & 0o11)
            rolls += (blocked >> 3) + (blocked & 7)
    return rolls
