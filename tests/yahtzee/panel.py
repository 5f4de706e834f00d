"""Reading and playing Yahtzee on a rig."""

import numpy as np

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.rules import choices
from host_sim import stage
from host_sim.stage.yahtzee import about_to_throw
from tools import make_art

TABLE = "firmware/games/yahtzee/table.bin"
_SMALL_PLACES = [(118, 11 * n) for n in range(5)] + [(11 * n, 11) for n in range(5)]


def squares(rig, row):
    """(x, y, number from 1) wherever the panel shows one of a picture's row of squares."""
    picture = np.array([[cell == "#" for cell in line] for line in make_art.read("yahtzee")[row]])
    size = len(picture)
    panel = np.frombuffer(rig.panel.pixels(), np.uint8).reshape(64, 128) > 0
    places = {23: [(x, 10) for x in range(0, 128, 26)], 10: _SMALL_PLACES}[size]
    return [
        (x, y, face)
        for x, y in places
        for face in range(1, 7)
        if (panel[y:, x:][:size, :size] == picture[:, (size + 1) * (face - 1) :][:, :size]).all()
    ]


def dice(rig):
    """Large, held or small, in order."""
    found = squares(rig, "dice") + squares(rig, "dark") + squares(rig, "small")
    return [face for _, _, face in sorted(found)]


def held(rig):
    return [x // 26 + 1 for x, _ in rig.pictures("yahtzee", "held")]


def throw(rig):
    rig.press("#")
    rig.run(600)


def saved_game(rig):
    return saves.restore(rig.saved("yahtzee").get)


def boxes_filled(rig):
    return [choices(turn)[2] for turn in saved_game(rig)[0].turns]


def first_throw(faces):
    """The saves of a new game whose first throw is these dice, in some order."""
    return stage.with_yahtzee(about_to_throw(lambda thrown: sorted(thrown) == sorted(faces)))
