"""What staging any game's saves needs."""

from firmware.games import GAMES
from firmware.storage.scores import Scores
from firmware.storage.store import Shelf, Store
from host_sim.virtual.flash import Nvm

OWNERS = {"shell": 1} | {folder: owner for folder, _, owner in GAMES}


def shelf(nvm: Nvm, owner: str) -> Shelf:
    return Shelf(Store(nvm), OWNERS[owner])


def used() -> Nvm:
    """The saves of a handheld that is past its first start."""
    nvm = Nvm()
    shelf(nvm, "shell").put({0: bytes([1, 3, 3])})
    return nvm


def score_table(names: list[str], best: int, step: int) -> bytes:
    table = Scores(b"")
    for place, name in enumerate(names):
        table.add(name, best - place * step, marked=place == 2 and best < 1000)
    return table.record()
