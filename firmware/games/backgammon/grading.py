"""What the tutor has to say after a game: the error rate, a word for it, and the worst plays."""

from __future__ import annotations

from collections import namedtuple

from firmware.games.backgammon.packing import SLIP, SLIP_BYTES, position_of, roll_of, unpack

if False:  # for the type checker
    from firmware.games.backgammon.match import Match

# A play that lost `loss` thousandths of a point. The position is seen by the one who played it.
Slip = namedtuple("Slip", ("loss", "position", "roll", "played", "best"))

_WORDS = ((5, "MASTER"), (10, "EXPERT"), (20, "STRONG"), (35, "GOOD"), (55, "CASUAL"))


def error_rate(match: Match) -> int | None:
    """Thousandths of a point lost at each decision, if any was rated."""
    return (match.error + match.decisions // 2) // match.decisions if match.decisions else None


def word(rate: int) -> str:
    for below, name in _WORDS:
        if rate < below:
            return name
    return "BEGINNER"


def worst_plays(match: Match) -> list[Slip]:
    """The worst first."""
    slips = []
    for at in range(0, len(match.worst), SLIP_BYTES):
        entry = match.worst[at : at + SLIP_BYTES]
        played, best = [
            [(byte >> 3, byte & 7) for byte in play if byte] for play in (entry[-8:-4], entry[-4:])
        ]
        try:
            loss, roll, position = unpack(SLIP, entry[:-8])
            slips.append(Slip(loss, position_of(position), roll_of(roll), played, best))
        except ValueError:
            break  # a damaged log costs only the review
    return slips
