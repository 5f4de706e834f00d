"""What the tutor has to say after a game: the error rate, a word for it, and the worst choices."""

from __future__ import annotations

from .computer.stakes import Stakes
from .loading import position_of, roll_of, unpack
from .match import BACKGAMMON, SINGLE
from .slips import (
    ADVICE,
    CUBES,
    FIELDS,
    CubeAdvice,
    CubeSlip,
    Slip,
    entries_of,
)

if False:  # for the type checker
    from .match import Match

FEWEST_DECISIONS = 8  # fewer say nothing about a player
_THROWN_AWAY = 160  # unless they lose this much, two blunders, in a game that is played out
# Each is for rates below its figure. The figures are GNU Backgammon's.
_WORDS = (
    (5, "WORLD CLASS"),
    (8, "EXPERT"),
    (12, "ADVANCED"),
    (18, "INTERMEDIATE"),
    (26, "CASUAL"),
    (35, "BEGINNER"),
)


def error_rate(match: Match) -> int | None:
    """Thousandths of a point lost at each decision, if there were enough to judge by."""
    thrown_away = SINGLE <= match.ending <= BACKGAMMON and match.error >= _THROWN_AWAY
    if match.decisions < (1 if thrown_away else FEWEST_DECISIONS):
        return None
    return (match.error + match.decisions // 2) // match.decisions


def word(rate: int) -> str:
    for below, name in _WORDS:
        if rate < below:
            return name
    return "LEARNING"


def worst(match: Match) -> list[Slip | CubeSlip]:
    """The worst first. A damaged entry costs only itself and those after it."""
    found = []
    try:
        for entry in entries_of(match):
            found.append(_read(entry, match.crawford))
    except ValueError:
        pass
    return found


def _read(entry: bytes, crawford: bool) -> Slip | CubeSlip:
    loss, roll, number, _, away, other_away, cube, owner, own, best = unpack(FIELDS, entry)
    position, choices = position_of(number), entry[12:20]
    stakes = Stakes(away, other_away, CUBES[cube], owner - 1, crawford) if away else None
    if not roll:
        answering, yes, win, gammon, lose_gammon = unpack(ADVICE, choices)
        advice = CubeAdvice(answering > 0, yes > 0, win, gammon, lose_gammon, loss)
        return CubeSlip(loss, position, stakes, advice)
    plays = [[(byte >> 3, byte & 7) for byte in choices[at : at + 4] if byte] for at in (0, 4)]
    if not all(1 <= source <= 25 and 1 <= die <= 6 for source, die in plays[0] + plays[1]):
        raise ValueError
    wins = (own, best) if own or best else None
    return Slip(loss, position, stakes, roll_of(roll), plays[0], plays[1], wins)
