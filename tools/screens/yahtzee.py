"""Tours of Yahtzee's screens."""

from firmware.games.yahtzee.saves import Seat
from host_sim import stage
from host_sim.stage.yahtzee import about_to_throw, with_coach, with_records
from tools.screens.tour import Tour, with_saves

TOURS: dict[str, Tour] = {
    "yahtzee-new": (
        with_saves(stage.used),
        "wait 9; press 1; = menu; press 3; = levels; press * 2; = name; press # #; = start;"
        "press #; ! tumble; settle; press 0; = keymap; press 9 9 9 9 9; = help;"
        "press * 9 # 9 9; = card",
    ),
    "yahtzee": (
        with_saves(lambda: stage.with_yahtzee(stage.yahtzee_game(2, 14))),
        "wait 9; press 1; = standings; press #; settle; press 1 3; = held; press 7 7; = other-card;"
        "press 7 8; = question; press 9 #; = hint; press #; settle; press #; wait 500;"
        "! last-throw; = stuck; press #; = chosen; press * *; = pause",
    ),
    "yahtzee-alone": (
        with_saves(lambda: with_coach(stage.with_yahtzee(stage.yahtzee_game(1, 4)))),
        "wait 9; press 1 #; settle; press 9; = coach; press 9 1 #; press 9; ! scored;"
        "wait 900; = standings",
    ),
    "yahtzee-five": (
        with_saves(lambda: stage.with_yahtzee(about_to_throw(lambda dice: len(set(dice)) == 1))),
        "wait 9; press 1 #; wait 700; ! alike",
    ),
    "yahtzee-end": (
        with_saves(lambda: stage.with_yahtzee(stage.yahtzee_game(2, 25, b"7"))),
        "wait 9; press 1 #; settle; press 9 9 #; wait 3000; = results; press 7; = card; press * 8;"
        "= luck; press #; = coach; press * #; = scores",
    ),
    "yahtzee-best": (
        with_saves(lambda: with_records(stage.with_yahtzee(stage.yahtzee_game(1, 12, b"7")))),
        "wait 9; press 1 #; settle; press 9 9 #; wait 3000; = results; press 9; = records;"
        "press #; = against; press #; = costs",
    ),
    "yahtzee-computer": (
        with_saves(
            lambda: stage.with_yahtzee(stage.yahtzee_game(2, 5), Seat("WWWWW"), Seat("ACE", 3))
        ),
        "wait 9; press 1; wait 1500; ! playing",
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
    "the cards/previous box",
    "hint",
    "stick/next box",
    "menu/no",
    "help",
    "throw/top box, yes",
]
