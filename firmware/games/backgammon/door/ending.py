"""How a game has ended, and how well it was played."""

from __future__ import annotations

from ..grading import error_rate, word
from ..match import OVER
from .describe import counted
from .terminal import words

if False:  # for the type checker
    from ..match import Match

_ENDINGS = ("", "single", "gammon", "backgammon", "passed", "resigned")  # their texts


def result(match: Match) -> str:
    winner, loser = match.names[match.side], match.names[1 - match.side]
    news = words("won", winner)
    if match.length:
        news = words(_ENDINGS[match.ending], winner, loser, counted(match.points, "point"))
        scores = match.scores[match.side], match.scores[1 - match.side]
        news += words("match won" if match.phase == OVER else "match on", winner, loser, *scores)
    return news + "\n" + words("turns", counted(match.turns, "turn")) if match.turns else news


def grade(match: Match) -> str:
    rate, name = error_rate(match), match.names[match.levels.index(0)]
    line = words("no rate", name)
    if rate is not None:
        line = words("rate", name, rate, word(rate), " with hints" if match.hinted else "")
    return line + words("cube errors", match.cube_errors) if match.length else line
