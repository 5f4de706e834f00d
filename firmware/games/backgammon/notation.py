"""The original's way of writing points and moves. Sides are 0 for [+] and 1 for [-]."""

from __future__ import annotations

from firmware.games.backgammon.rules import BAR, OFF

if False:  # for the type checker
    Step = tuple[int, int, bool]  # from where, by which die, and whether it bumped

SIGNS = ("[+]", "[-]")


def letter(point: int, side: int) -> str:
    """A-X are player 1's points 1-24; `point` is counted from `side`'s own home."""
    if point <= OFF:
        return "OFF"
    return "BAR" if point == BAR else chr(64 + (BAR - point if side else point))


def point_name(point: int) -> str:
    """By number, as books have it."""
    return str(point) if OFF < point < BAR else letter(point, 0)


def point_of(name: str, side: int) -> int | None:
    if name in ("Z", "OFF", "BAR"):
        return BAR if name == "BAR" else OFF
    if len(name) != 1 or not "A" <= name <= "X":
        return None
    return BAR - (ord(name) - 64) if side else ord(name) - 64


def written(steps: list[Step], side: int, bump: str = "(BUMP)") -> str:
    moves = [
        letter(source, side) + "-" + letter(source - die, side) + (bump if bumped else "")
        for source, die, bumped in steps
    ]
    return " ".join(moves) or "NO-MOVE"
