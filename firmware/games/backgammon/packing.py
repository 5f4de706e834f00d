"""A place in few bytes, so that the save memory is seldom erased.

Each reader raises ValueError for bytes that no game could have left.
"""

from __future__ import annotations

from micropython import const

from firmware.games.backgammon.match import GAME_OVER, MOVING, RESIGNED
from firmware.games.backgammon.rules import BAR, CHECKERS
from firmware.games.chance import STATE_BYTES, Chance

if False:  # for the type checker
    from firmware.games.backgammon.match import Match

# Widths in bits. What changes at every turn is in the board.
# Both scores, cube, owner, Crawford, ending, points, cube errors, unused bits, who started.
SCORE = bytes((3, 3, 4, 2, 1, 3, 5, 4, 14, 1))
# Phase, side, last side, hinted, unrated, moves, error, decisions, two rolls, four steps, position.
BOARD = bytes((3, 1, 1, 1, 1, 12, 14, 8, 6, 6, 9, 9, 9, 9, 79))

SCORE_BYTES = const(5)
_NO_OWNER = const(2)
_BOARD_BYTES = const(21)  # then the generator, and the count of turns if there is one


def seats(match: Match) -> bytes:
    """The score; a byte for both levels, the length and `quick`; the first name's length; names."""
    owner = _NO_OWNER if match.owner is None else match.owner
    score = match.scores + [match.cube, owner, match.crawford, match.ending, match.points]
    score += [match.cube_errors, 0, match.starter]
    levels = match.levels + [0]
    terms = levels[0] << 6 | levels[1] << 4 | match.length << 1 | match.quick
    return pack(SCORE, score) + bytes([terms, len(match.names[0])]) + "".join(match.names).encode()


def board(match: Match) -> bytes:
    fields = [match.phase, match.side, match.last_side, match.hinted, match.unrated]
    fields += [
        match.moves,
        match.error,
        match.decisions,
        roll_number(match.roll),
        roll_number(match.last_roll),
    ]
    for source, die, bumped in (match.last_steps + [(0, 0, False)] * 4)[:4]:
        fields.append(source << 4 | die << 1 | bumped)
    turns = b"" if match.turns is None or match.turns > 255 else bytes([match.turns])
    return pack(BOARD, fields + [position_number(match.position)]) + match.chance.state() + turns


def pack(widths: bytes, values: list[int]) -> bytes:
    """The first value is highest. One that is too large is held at its most."""
    number = 0
    for width, value in zip(widths, values):
        number = number << width | min(value, (1 << width) - 1)
    return number.to_bytes(sum(widths) // 8, "big")


def position_number(position: list[int]) -> int:
    """In binary, a 1 for each checker and a 0 between points: the mover's 25, then the other's."""
    sides = ((1, position[1:]), (-1, position[:BAR]))
    runs = [b"1" * max(sign * count, 0) for sign, counts in sides for count in counts]
    return int(b"0".join(runs), 2)


def roll_number(roll: tuple[int, int] | None) -> int:
    return roll[0] << 3 | roll[1] if roll else 0


def read_score(match: Match, data: bytes) -> None:
    fields = unpack(SCORE, data)
    match.scores = fields[:2]
    match.cube, owner, crawford, match.ending, match.points, match.cube_errors = fields[2:8]
    match.owner = owner if owner < _NO_OWNER else None
    match.crawford, match.starter = crawford > 0, fields[9]
    reached = match.length and match.playing() and max(match.scores) >= match.length
    if reached or match.cube not in (1, 2, 4, 8) or match.ending > RESIGNED:
        raise ValueError


def read_board(match: Match, data: bytes) -> None:
    fields = unpack(BOARD, data[:_BOARD_BYTES])
    chance, turns = data[_BOARD_BYTES:][:STATE_BYTES], data[_BOARD_BYTES + STATE_BYTES :]
    if len(chance) < STATE_BYTES or len(turns) > 1:
        raise ValueError
    match.last_side, hinted, unrated, match.moves, match.error, match.decisions = fields[2:8]
    match.hinted, match.unrated = hinted > 0, unrated > 0
    match.roll, match.last_roll = roll_of(fields[8]), roll_of(fields[9])
    match.last_steps = [(step >> 4, step >> 1 & 7, step & 1 > 0) for step in fields[10:14] if step]
    match.position = position_of(fields[14])
    match.chance = Chance(chance)
    match.turns = turns[0] if turns else None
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
