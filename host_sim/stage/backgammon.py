"""Backgammon's saves, made to order."""

from typing import Any

from firmware.games.backgammon import table as backgammon
from firmware.games.backgammon.match import Match
from firmware.games.chance import seeded
from host_sim.stage.shelves import shelf, used
from host_sim.virtual.flash import Nvm


def match(
    names: tuple[str, ...] = ("ANN", "BOB"),
    seats: tuple[int, int] = (0, 0),
    points: dict[int, int] | None = None,
    **fields: Any,
) -> Match:
    """`seats` are the computer's levels; `points` is a position as player 1 sees it."""
    made = Match()
    for name, level in zip(names, seats, strict=False):
        made.sign_up(name, level, seeded(" ".join(names).encode()).state())
    if points:
        made.position = [points.get(point, 0) for point in range(26)]
    vars(made).update(fields)
    return made


def with_match(made: Match, number: int = 0, nvm: Nvm | None = None) -> Nvm:
    nvm = used() if nvm is None else nvm
    table = backgammon.Table(shelf(nvm, "backgammon"))
    table.save(number, made, {backgammon.OPEN: bytes([number])})
    return nvm


def fill(nvm: Nvm) -> None:
    """All that backgammon can save."""
    shelf(nvm, "backgammon").put({backgammon.LAST_NAME: b"SECOND PLAYER 17"})
    for number in range(backgammon.GAMES):
        names = (f"THE FIRST ONE {number:02d}", f"SECOND PLAYER {number:02d}")
        with_match(match(names), number, nvm)
