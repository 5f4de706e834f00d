"""Moves as backgammon books write them, counted from the mover's own home: 13/8 6/5*(2)."""

from __future__ import annotations

from firmware.games.backgammon.door.terminal import words
from firmware.games.backgammon.rules import BAR, OFF

_NAMED = {"BAR": BAR, "OFF": OFF, "Z": OFF}


def numbered_moves(line: str, given: int | None) -> list[tuple[int, int]]:
    """Each (from, to). `given` is a FROM already filled in. Raises ValueError with the reason."""
    line = line.replace("(BUMP)", "").replace("*", "").replace(",", " ").replace("-", "/")
    line = line.replace(" /", "/").replace("/ ", "/").replace(" (", "(")
    moves: list[tuple[int, int]] = []
    source = None  # a FROM whose TO is the next word, as in "13 8"
    for word in line.split():
        path, _, times = word.partition("(")
        points = [_point(name) for name in path.split("/")]
        if source is not None:
            points.insert(0, source)
        elif len(points) == 1 and given is not None and not moves and points[0] != given:
            points.insert(0, given)
        source = points[0] if len(points) == 1 else None
        if times not in ("", "1)", "2)", "3)", "4)"):
            raise ValueError(words("bad number"))
        moves += list(zip(points, points[1:])) * int(times[:1] or "1")
    if source is not None:
        raise ValueError(words("bad number"))
    return moves


def _point(name: str) -> int:
    if name in _NAMED:
        return _NAMED[name]
    if not name.isdigit() or int(name) > BAR:
        raise ValueError(words("bad number"))
    return int(name)
