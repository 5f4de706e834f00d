"""Reading and playing Yahtzee on a rig."""

from firmware.games.yahtzee import saves
from host_sim import stage
from host_sim.stage.yahtzee import about_to_throw

TABLE = "firmware/games/yahtzee/table.bin"


def dice(rig):
    """Large, held or beside the card, in order."""
    found = [
        (place, face)
        for kind in ("die", "held", "small")
        for face in range(1, 7)
        for place in rig.pictures("yahtzee", f"{kind}{face}")
    ]
    return [face for _, face in sorted(found)]


def held(rig):
    return [x // 26 + 1 for x, _ in rig.pictures("yahtzee", "held")]


def throw(rig):
    rig.press("#")
    rig.run(600)


def saved_game(rig):
    return saves.restore(rig.saved("yahtzee").get)


def first_throw(faces):
    """The saves of a new game whose first throw is these dice, in some order."""
    return stage.with_yahtzee(about_to_throw(lambda thrown: sorted(thrown) == sorted(faces)))
