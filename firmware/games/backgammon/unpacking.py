"""Reads what packing.py wrote. It stays loaded in the menus, but gives its heap to a game.

Each function raises ValueError for bytes that no game could have left.
"""

from __future__ import annotations

from firmware.games.backgammon.match import GAME_OVER, MOVING, RESIGNED
from firmware.games.backgammon.packing import BOARD, CENTRED, NO_LOSS, SCORE
from firmware.games.backgammon.rules import BAR, CHECKERS
from firmware.games.chance import STATE_BYTES, Chance

if False:  # for the type checker
    from firmware.games.backgammon.match import Match


def read_score(match: Match, data: bytes) -> None:
    fields = unpack(SCORE, data)
    match.scores = fields[:2]
    match.cube, owner, crawford, match.ending, match.points, match.cube_errors, loss = fields[2:]
    match.owner = owner if owner < CENTRED else None
    match.crawford, match.take_loss = crawford > 0, loss - NO_LOSS
    reached = match.length and match.playing() and max(match.scores) >= match.length
    if reached or match.cube not in (1, 2, 4, 8) or match.ending > RESIGNED:
        raise ValueError


def read_board(match: Match, data: bytes) -> None:
    fields = unpack(BOARD, data[:-STATE_BYTES])
    match.last_side, hinted, unrated, match.moves, match.error, match.decisions = fields[2:8]
    match.hinted, match.unrated = hinted > 0, unrated > 0
    match.roll, match.last_roll = roll_of(fields[8]), roll_of(fields[9])
    match.last_steps = [(step >> 4, step >> 1 & 7, step & 1 > 0) for step in fields[10:14] if step]
    match.position = position_of(fields[14])
    match.chance = Chance(data[-STATE_BYTES:])
    both_on = min(match.position) < 0 < max(match.position)
    if (match.phase < GAME_OVER and not both_on) or (match.phase == MOVING) != bool(match.roll):
        raise ValueError
    if not all(1 <= source <= BAR and 1 <= die <= 6 for source, die, _ in match.last_steps):
        raise ValueError


def unpack(widths: bytes, data: bytes) -> list[int]:
    left = sum(widths)
    if len(data) * 8 != left:
        raise ValueError
    number, values = int.from_bytes(data, "big"), []
    for width in widths:
        left -= width
        values.append(number >> left & (1 << width) - 1)
    return values


def position_of(number: int) -> list[int]:
    digits = bin(number | 2 << BOARD[-1]).encode()  # the added 10 keeps the leading zeros
    counts = [len(run) for run in digits.split(b"0")[-2 * BAR :]]
    own, other = [0] + counts[:BAR], counts[BAR:] + [0]
    position = [mine - theirs for mine, theirs in zip(own, other)]
    # Both sides on one point would cancel out, and the sums would then differ.
    whole = len(other) == BAR + 1 and sum(map(abs, position)) == sum(counts)
    if not whole or max(sum(own), sum(other)) > CHECKERS:
        raise ValueError
    return position


def roll_of(number: int) -> tuple[int, int] | None:
    if number and not 1 <= number & 7 <= number >> 3 <= 6:
        raise ValueError
    return (number >> 3, number & 7) if number else None
