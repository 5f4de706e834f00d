"""Tours of FRUITBANK's screens."""

from collections.abc import Callable

from firmware.games.fruitbank import state as fruit
from host_sim import stage
from host_sim.handheld import Handheld
from tools.screens.tour import Tour, with_saves


def _machine(line: tuple[int, int, int] = (0, 1, 2), **fields: int) -> Callable[[], Handheld]:
    state = stage.machine(line, b"", **{"credits": 21, "score": 1240, "pot": 7} | fields)
    return with_saves(lambda: stage.with_machine(state))


TOURS: dict[str, Tour] = {
    "fruitbank": (
        with_saves(stage.used),
        "wait 9; press 2; = splash; press #; ! title; press 0 9; = wins; press 9; = marks;"
        "press * *; = menu; press * #; ! ready; press #; wait 700; ! spin; hold * 700; = boss",
    ),
    "fruit-hold": (_machine((3, 3, 5), holds_offered=1, letters=4), "wait 9; press 2 4; ! one"),
    "fruit-win": (_machine((1, 1, 1), phase=fruit.WIN, rung=3), "wait 9; press 2; ! ladder"),
    "fruit-letters": (_machine(phase=fruit.LETTERS, letters=3), "wait 9; press 2; ! gamble"),
    "fruit-feature": (_machine(phase=fruit.CHOICE, letters=9), "wait 9; press 2; ! choice"),
    "fruit-cashplus": (
        _machine(phase=fruit.COINS, feature=fruit.CASHPLUS, count=3),
        "wait 9; press 2; wait 150; ! lit",
    ),
    "fruit-nudge": (
        _machine(phase=fruit.STRIP, feature=fruit.SUPERNUDGE),
        "wait 9; press 2; ! strip; press 9; wait 600; ! ladder; press 8; ! buttons",
    ),
    "fruit-stopareel": (
        _machine((7, 1, 2), phase=fruit.STOPPING, feature=fruit.STOPAREEL, count=2),
        "wait 9; press 2; ! pause",
    ),
    "fruit-repeat": (
        _machine(phase=fruit.REPEAT, feature=fruit.SPINAWIN),
        "wait 9; press 2; wait 150; ! yes",
    ),
    "fruit-end": (
        _machine(phase=fruit.OVER, credits=0),
        "wait 9; press 2; ! over; press #; = name; type max wallace\\r; = scores;"
        "press #; wait 5600; ! title",
    ),
}

# For the manual: three of the screens, and what each key does.
STRIP = ("fruit-win-ladder", "fruit-nudge-buttons", "fruit-cashplus-lit")
KEYS = [
    "nudge up",
    "nudge up",
    "nudge up",
    "hold/nudge down",
    "hold/nudge down",
    "hold/nudge down",
    "STAKE",
    "COLLECT",
    "GAMBLE",
    "menu/held: boss key",
    "help/win amounts",
    "START",
]
