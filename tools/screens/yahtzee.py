"""Tours of Yahtzee's screens."""

from firmware.games.yahtzee.rules import Game
from firmware.games.yahtzee.saves import Seat
from host_sim import stage
from tools.screens.tour import Tour, with_saves


def _about_to_throw_a_yahtzee() -> Game:
    for seed in range(99_999):
        trial = stage.yahtzee_game(seed=b"%d" % seed)
        if trial.throw() and len(set(trial.dice)) == 1:
            return Game(trial.seed, 1)
    raise LookupError


TOURS: dict[str, Tour] = {
    "yahtzee-new": (
        with_saves(stage.used),
        "wait 9; press 1; = menu; press 3; = levels; press * 2; = name; press # #; = start;"
        "press #; ! tumble; settle; press 0; = keymap; press 9 9 9 9 9; = help",
    ),
    "yahtzee": (
        with_saves(lambda: stage.with_yahtzee(stage.yahtzee_game(2, 14))),
        "wait 9; press 1 #; settle; press 1 3; = held; press 8; = question; press 9 #; = hint;"
        "press 9; = stuck; press 7; = chosen; press * *; = pause",
    ),
    "yahtzee-five": (
        with_saves(lambda: stage.with_yahtzee(_about_to_throw_a_yahtzee())),
        "wait 9; press 1 #; wait 700; ! alike",
    ),
    "yahtzee-end": (
        with_saves(stage.fullest),
        "wait 9; press 1 #; settle; press 9 9 #; wait 3000; = results; press 8; = coach;"
        "press # # #; = scores",
    ),
    "yahtzee-computer": (
        with_saves(
            lambda: stage.with_yahtzee(stage.yahtzee_game(2, 5), Seat("ANN"), Seat("ACE", 3))
        ),
        "wait 9; press 1; wait 1700; ! playing",
    ),
}

# For the manual: three of the screens, and what each key does.
STRIP = ("yahtzee-held", "yahtzee-chosen", "yahtzee-end-coach")
KEYS = [
    "hold die 1/Ones",
    "hold die 2/Twos",
    "hold die 3/Threes",
    "hold die 4/Fours",
    "hold die 5/Fives",
    "/Sixes",
    "other card/previous box",
    "hint",
    "stick/next box",
    "menu/no",
    "help",
    "throw/yes",
]
