"""What a player would count: pips, shots, escapes and primes, as inputs for the network.

Sets of points are bit masks (bit n is point n), which stay small integers on a board. The
trainer compiles these very functions with numba, so they use only loops and integers.
"""

from __future__ import annotations

from firmware.games.backgammon.rules import BAR, CHECKERS, HOME, OFF

FEATURES = 15


def features(position: list[int]) -> tuple[int, ...]:
    """The prospects of the side to move, each scaled to a few hundred."""
    own = blots = free = 0
    checkers = pips = contact = closed = anchor = 0
    rear, last_opponent = OFF, BAR
    for point in range(BAR + 1):
        count = position[point]
        if count < 0 and point < last_opponent:
            last_opponent = point
        if count > 0:
            own |= 1 << point
            checkers += count
            pips += count * point
            contact += count * max(point - last_opponent, 0)
            rear = point
            if count > 1 and last_opponent < point < BAR:
                anchor = point
        if OFF < point < BAR:
            if count >= -1:
                free |= 1 << point
            elif point >= BAR - HOME:
                closed += 1
            if count == -1:
                blots |= 1 << point

    shots, damage, double_shots = _shots(own, position[BAR], free, blots)
    walls = free ^ (1 << BAR) - 2
    walls_ahead = walls & (1 << rear) - 1
    return (
        (pips - 100) * 6,
        (CHECKERS - checkers) * 48,
        checkers % 2 * 128 if rear <= HOME else 0,
        rear * 16,
        anchor * 12,
        contact * 4,
        0 if contact else 128,
        shots * 16,
        damage * 6,
        double_shots * 32,
        _trapped(rear, walls_ahead) * 16,
        _longest_prime(walls_ahead) * 64,
        _longest_prime(walls) * 64,
        closed * closed * 12,
        closed * closed * 16 if position[BAR] else 0,
    )


def _shots(own: int, barred: int, free: int, blots: int) -> tuple[int, int, int]:
    """Of 36 rolls: those that bump, the quarters of the board they cost, those with two marks."""
    shots = damage = double_shots = 0
    if blots:
        for high in range(1, 7):
            for low in range(1, high + 1):
                reach = _reach(own, barred, free, high, low)
                ways = 1
                if low != high:
                    reach |= _reach(own, barred, free, low, high)
                    ways = 2
                hit = reach & blots
                if hit:
                    shots += ways
                    damage += ways * ((hit >= 1 << 7) + (hit >= 1 << 13) + (hit >= 1 << 19))
                    if hit & hit - 1:
                        double_shots += ways
    return shots, damage, double_shots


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


def _trapped(rear: int, walls: int) -> int:
    """Of 36 rolls, those with which the rearmost checker cannot run both dice."""
    # Bit 12 - n is the point n ahead.
    walls = walls >> rear - 12 if rear > 12 else walls << 12 - rear
    rolls = 0
    if walls:
        for first in range(1, 7):
            for second in range(1, 7):
                both = walls >> 12 - first & walls >> 12 - second
                rolls += (both | walls >> 12 - first - second) & 1
    return rolls


def _longest_prime(walls: int) -> int:
    length = 0
    while walls:
        walls &= walls >> 1
        length += 1
    return length
