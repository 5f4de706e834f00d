"""A place in few bytes, so that the save memory is seldom erased. loading.py reads them."""

from __future__ import annotations

from micropython import const

from .rules import BAR

if False:  # for the type checker
    from .match import Match

# Widths in bits. What changes at every turn is in the board.
# Both scores, cube, owner, Crawford, ending, points, cube errors, unused bits, who started.
SCORE = bytes((3, 3, 4, 2, 1, 3, 5, 4, 14, 1))
# Phase, side, last side, hinted, unrated, moves, error, decisions, two rolls, four steps, position.
BOARD = bytes((3, 1, 1, 1, 1, 12, 14, 8, 6, 6, 9, 9, 9, 9, 79))

SCORE_BYTES = const(5)
NO_OWNER = const(2)


def seats(match: Match) -> bytes:
    """The score; a byte for both levels, the length and `quick`; the first name's length; names."""
    owner = NO_OWNER if match.owner is None else match.owner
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
