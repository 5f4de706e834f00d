"""A person's three worst choices of a game, packed so that they sort by their loss."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from . import packing
from .computer.stakes import Stakes

if False:  # for the type checker
    from .match import Match

# What to do with the cube, for the side that must decide: its chances, and the cost of the
# other choice, all in thousandths.
CubeAdvice = namedtuple("CubeAdvice", ("answering", "yes", "win", "gammon", "lose_gammon", "cost"))
# Each lost `loss` thousandths of a point, and has the position and stakes as the person saw them.
# `wins` is the percent chance after each play. It and `stakes` are None if they were not kept.
Slip = namedtuple("Slip", ("loss", "position", "stakes", "roll", "played", "best", "wins"))
CubeSlip = namedtuple("CubeSlip", ("loss", "position", "stakes", "advice"))

# Widths in bits. Loss, roll, position, two plays; both sides' points away, the cube's doublings,
# its owner, and two chances. With no roll, the plays' bits hold the advice.
FIELDS = bytes((10, 6, 80, 64, 3, 3, 2, 2, 7, 7))
ADVICE = bytes((8, 8, 16, 16, 16))
_BYTES = const(23)
_EARLIER_BYTES = const(20)  # a release before this one kept no stakes or chances
_KEPT = const(3)
CUBES = (1, 2, 4, 8)


def keep(match: Match, slip: Slip | CubeSlip) -> None:
    """If it is among the worst."""
    if isinstance(slip, CubeSlip):
        roll, wins, choices = None, (0, 0), packing.pack(ADVICE, list(slip.advice)[:5])
    else:
        roll, wins, choices = slip.roll, slip.wins, _packed(slip.played) + _packed(slip.best)
    stakes = slip.stakes or Stakes(0, 0, 1, 0, False)
    fields = [slip.loss, packing.roll_number(roll), packing.position_number(slip.position)]
    fields += [int.from_bytes(choices, "big"), stakes.away, stakes.other_away]
    fields += [CUBES.index(stakes.cube), stakes.owner + 1, wins[0], wins[1]]
    entries = entries_of(match) + [packing.pack(FIELDS, fields)]
    match.worst = b"".join(sorted(entries, reverse=True)[:_KEPT])


def entries_of(match: Match) -> list[bytes]:
    log = match.worst
    size = _BYTES if len(log) % _EARLIER_BYTES else _EARLIER_BYTES
    return [log[at : at + size] + bytes(_BYTES - size) for at in range(0, len(log), size)]


def _packed(play: list[tuple[int, int]]) -> bytes:
    return (bytes([source << 3 | die for source, die in play]) + bytes(4))[:4]
