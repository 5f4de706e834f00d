"""Tours of backgammon's screens."""

from host_sim import stage
from host_sim.virtual.flash import Nvm
from tools.screens.tour import Tour, with_saves


def _mixed_games() -> Nvm:
    nvm = stage.with_match(stage.match(("THE HIGHTAILER", "BUGS"), code=2), 0)
    stage.with_match(stage.match(("ANN",)), 1, nvm)
    stage.with_match(stage.match(("MAX", "WENDY"), code=3), 3, nvm)
    return stage.with_match(stage.match(("YOU", ""), (0, 3), code=4), 4, nvm)


_CROWDED = {25: 2, 24: 1, 13: 3, 9: 1, 6: 8, 0: -1, 19: -12, 17: -1, 22: -1}
_ENDING = {6: 1, 3: 2, 2: 4, 1: 3, 24: -5, 23: -2}


TOURS: dict[str, Tour] = {
    "backgammon": (
        with_saves(_mixed_games),
        "wait 9; press 3; = menu; press 1; = quick; press * 2; = grid; press 1; = game;"
        "press * 2; = seats; press * 4 1; = won; press * * 5; = door",
    ),
    "backgammon-turn": (
        with_saves(lambda: stage.with_match(stage.match(roll=(4, 3)))),
        "wait 9; press 3 9; = from; press #; = to; press #; settle; type mj;"
        "= confirm; press #; = last",
    ),
    "backgammon-bar": (
        with_saves(lambda: stage.with_match(stage.match(points=_CROWDED, roll=(3, 3)))),
        "wait 9; press 3; = entry; type s; = refused",
    ),
    "backgammon-shut": (
        with_saves(lambda: stage.with_match(stage.match(points=_CROWDED, roll=(6, 6)))),
        "wait 9; press 3; = out",
    ),
    "backgammon-off": (
        with_saves(lambda: stage.with_match(stage.match(points=_ENDING, roll=(6, 2)))),
        "wait 9; press 3 #; = bearing",
    ),
}

# For the manual: three of the screens, and what each key does.
STRIP = ("backgammon-grid", "backgammon-turn-from", "backgammon-turn-last")
KEYS = [
    "move by/the left die",
    "",
    "move by/the right die",
    "",
    "",
    "",
    "previous point/no",
    "hint",
    "next point",
    "undo/menu",
    "help",
    "roll or pick/yes",
]
