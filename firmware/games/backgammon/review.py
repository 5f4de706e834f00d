"""What the tutor has to say after a game: the error rate, a word for it, and the worst plays."""

from __future__ import annotations

from collections import namedtuple

from firmware.games.backgammon import packing

if False:  # for the type checker
    from firmware.games.backgammon.match import Match

# A play that lost `loss` thousandths of a point. The position is seen by the one who played it.
Slip = namedtuple("Slip", ("loss", "position", "roll", "played", "best"))

_KEPT = 3
_SLIP = (10, 6, packing.POSITION_BITS)  # loss, roll, position; then four bytes for each play
_SLIP_BYTES = 20
_WORDS = ((6, "EXPERT"), (13, "STRONG"), (23, "GOOD"), (41, "CASUAL"), (66, "LEARNING"))


def error_rate(match: Match) -> int | None:
    """Thousandths of a point lost at each decision, if any was rated."""
    return (match.error + match.decisions // 2) // match.decisions if match.decisions else None


def word(rate: int) -> str:
    for below, name in _WORDS:
        if rate < below:
            return name
    return "BEGINNER"


def log(match: Match, slip: Slip) -> None:
    """Keeps it if it is among the worst. The loss comes first, so the bytes sort by it."""
    fields = (slip.loss, packing.roll_key(slip.roll), packing.position_key(slip.position))
    entry = packing.pack(_SLIP, fields)
    for play in (slip.played, slip.best):
        entry += (bytes([source << 3 | die for source, die in play]) + bytes(4))[:4]
    match.worst = b"".join(sorted(_entries(match) + [entry], reverse=True)[:_KEPT])


def worst_plays(match: Match) -> list[Slip]:
    """The worst first."""
    slips = []
    for entry in _entries(match):
        played, best = [
            [(byte >> 3, byte & 7) for byte in play if byte] for play in (entry[-8:-4], entry[-4:])
        ]
        try:
            loss, roll, key = packing.unpack(_SLIP, entry[:-8])
            slips.append(Slip(loss, packing.position_of(key), packing.roll_of(roll), played, best))
        except ValueError:
            break  # a damaged log costs only the review
    return slips


def _entries(match: Match) -> list[bytes]:
    return [match.worst[at : at + _SLIP_BYTES] for at in range(0, len(match.worst), _SLIP_BYTES)]
