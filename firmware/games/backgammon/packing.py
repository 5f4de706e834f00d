"""A place in few bytes, so that the save memory is seldom erased. unpacking.py reads them."""

from __future__ import annotations

from micropython import const

from firmware.games.backgammon.rules import BAR

if False:  # for the type checker
    from firmware.games.backgammon.match import Match

# Widths in bits. What changes at every turn is in the board.
# Both scores, cube, owner, Crawford, ending, points, cube errors, the loss by a take.
SCORE = bytes((3, 3, 4, 2, 1, 3, 5, 4, 15))
# Phase, side, last side, hinted, unrated, moves, error, decisions, two rolls, four steps, position.
BOARD = bytes((3, 1, 1, 1, 1, 12, 14, 8, 6, 6, 9, 9, 9, 9, 79))
SLIP = bytes((10, 6, 80))  # loss, roll, position; then four bytes for each of two plays

SCORE_BYTES = const(5)
SLIP_BYTES = const(20)
CENTRED = const(2)
NO_LOSS = const(1 << 14)  # added to the loss by a take, which may be negative
_SLIPS_KEPT = const(3)


def seats(match: Match) -> bytes:
    """The score; a byte for both levels, the length and `quick`; the first name's length; names."""
    owner = CENTRED if match.owner is None else match.owner
    score = match.scores + [match.cube, owner, match.crawford, match.ending, match.points]
    score += [match.cube_errors, match.take_loss + NO_LOSS]
    levels = match.levels + [0]
    terms = levels[0] << 6 | levels[1] << 4 | match.length << 1 | match.quick
    return _pack(SCORE, score) + bytes([terms, len(match.names[0])]) + "".join(match.names).encode()


def board(match: Match) -> bytes:
    fields = [match.phase, match.side, match.last_side, match.hinted, match.unrated]
    fields += [match.moves, match.error, match.decisions, _roll(match.roll), _roll(match.last_roll)]
    for source, die, bumped in (match.last_steps + [(0, 0, False)] * 4)[:4]:
        fields.append(source << 4 | die << 1 | bumped)
    return _pack(BOARD, fields + [_position(match.position)]) + match.chance.state()


def log_slip(
    match: Match,
    loss: int,
    position: list[int],
    roll: tuple[int, int],
    plays: tuple[list[tuple[int, int]], list[tuple[int, int]]],
) -> None:
    """Keeps a play and the best one, if it is among the worst. The bytes sort by their loss."""
    slips = [_pack(SLIP, [loss, _roll(roll), _position(position)])]
    for play in plays:
        for source, die in (play + [(0, 0)] * 4)[:4]:
            slips[0] += bytes([source << 3 | die])
    for at in range(0, len(match.worst), SLIP_BYTES):
        slips.append(match.worst[at : at + SLIP_BYTES])
    match.worst = b"".join(sorted(slips, reverse=True)[:_SLIPS_KEPT])


def _pack(widths: bytes, values: list[int]) -> bytes:
    """The first value is highest. One that is too large is held at its most."""
    number = 0
    for width, value in zip(widths, values):
        number = number << width | min(value, (1 << width) - 1)
    return number.to_bytes(sum(widths) // 8, "big")


def _position(position: list[int]) -> int:
    """In binary, a 1 for each checker and a 0 between points: the mover's 25, then the other's."""
    sides = ((1, position[1:]), (-1, position[:BAR]))
    runs = [b"1" * max(sign * count, 0) for sign, counts in sides for count in counts]
    return int(b"0".join(runs), 2)


def _roll(roll: tuple[int, int] | None) -> int:
    return roll[0] << 3 | roll[1] if roll else 0
