"""A person's error rate, and the word for it."""

from __future__ import annotations

from firmware.games.backgammon.match import BACKGAMMON, SINGLE

if False:  # for the type checker
    from firmware.games.backgammon.match import Match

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
