"""A way to reach every screen: the saves to start from, and a script."""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from firmware.games.fruitbank import state as fruit
from firmware.games.yahtzee.rules import Game
from firmware.games.yahtzee.saves import Seat
from host_sim import stage
from host_sim.handheld import Handheld
from host_sim.script import Script
from host_sim.virtual.boards import BOARDS
from host_sim.virtual.flash import Nvm


def _machine(line: tuple[int, int, int] = (0, 1, 2), **fields: int) -> Callable[[], Handheld]:
    state = stage.machine(line, b"", **{"credits": 21, "score": 1240, "pot": 7} | fields)
    return _with(lambda: stage.with_machine(state))


def _with(saves: Callable[[], Nvm]) -> Callable[[], Handheld]:
    return lambda: Handheld(nvm=saves(), seed=1)


def _about_to_throw_a_yahtzee() -> Game:
    for seed in range(99_999):
        trial = stage.yahtzee_game(seed=b"%d" % seed)
        if trial.throw() and len(set(trial.dice)) == 1:
            return Game(trial.seed, 1)
    raise LookupError


def _broken(path: str, content: bytes) -> Callable[[], Handheld]:
    def make() -> Handheld:
        handheld = Handheld(nvm=stage.with_yahtzee(stage.yahtzee_game()), seed=1)
        handheld.drive.files[path] = content
        return handheld

    return make


def _mixed_games() -> Nvm:
    nvm = stage.with_match(stage.match(("THE HIGHTAILER", "BUGS"), code=2), 0)
    stage.with_match(stage.match(("ANN",)), 1, nvm)
    stage.with_match(stage.match(("MAX", "WENDY"), code=3), 3, nvm)
    return stage.with_match(stage.match(("YOU", ""), (0, 3), code=4), 4, nvm)


_CROWDED = {25: 2, 24: 1, 13: 3, 9: 1, 6: 8, 0: -1, 19: -12, 17: -1, 22: -1}
_ENDING = {6: 1, 3: 2, 2: 4, 1: 3, 24: -5, 23: -2}

# In a script, "= name" takes the picture once the panel has settled, and "! name" at once.
_TOURS: dict[str, tuple[Callable[[], Handheld], str]] = {
    "shell": (
        _with(Nvm),
        "= welcome; press 0; = launcher; press 0 9; = help; press * 4; = settings;press 5; = about",
    ),
    "selftest": (
        _with(stage.used),
        "wait 99; type t; = border; wait 6000; ! checks; wait 4200; press 1 2 4; = keys;"
        "press 4 5 6 7 8 9 * 0 #; wait 700; = verdict; press 1; = lamps; press 1 1 1 1; = saves",
    ),
    "fault": (
        _broken("firmware/games/yahtzee/art.bin", b"\x01\x09\x09x"),
        "wait 9; press 1; = screen",
    ),
    "trouble": (_broken("settings.toml", b"PARLOUR_ROTATION = 90"), "= cause; wait 6000; ! fix"),
    "no-saves": (
        lambda: Handheld(replace(BOARDS["pico"], lacks=frozenset({"nvm"}))),
        "= message",
    ),
    "yahtzee-new": (
        _with(stage.used),
        "wait 9; press 1; = menu; press 3; = levels; press * 2; = name; press # #; = start;"
        "press #; ! tumble; settle; press 0; = keymap; press 9 9 9 9 9; = help",
    ),
    "yahtzee": (
        _with(lambda: stage.with_yahtzee(stage.yahtzee_game(2, 14))),
        "wait 9; press 1 #; settle; press 1 3; = held; press 8; = question; press 9 #; = hint;"
        "press 9; = stuck; press 7; = chosen; press * *; = pause",
    ),
    "yahtzee-five": (
        _with(lambda: stage.with_yahtzee(_about_to_throw_a_yahtzee())),
        "wait 9; press 1 #; wait 700; ! alike",
    ),
    "yahtzee-end": (
        _with(stage.fullest),
        "wait 9; press 1 #; settle; press 9 9 #; wait 3000; = results; press 8; = coach;"
        "press # # #; = scores",
    ),
    "yahtzee-computer": (
        _with(lambda: stage.with_yahtzee(stage.yahtzee_game(2, 5), Seat("ANN"), Seat("ACE", 3))),
        "wait 9; press 1; wait 1700; ! playing",
    ),
    "fruitbank": (
        _with(stage.used),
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
    "backgammon": (
        _with(_mixed_games),
        "wait 9; press 3; = menu; press 1; = quick; press * 2; = grid; press 1; = game;"
        "press * 2; = seats; press * 4 1; = won; press * * 5; = door",
    ),
    "backgammon-turn": (
        _with(lambda: stage.with_match(stage.match(roll=(4, 3)))),
        "wait 9; press 3 9; = from; press #; = to; press #; settle; type mj;"
        "= confirm; press #; = last",
    ),
    "backgammon-bar": (
        _with(lambda: stage.with_match(stage.match(points=_CROWDED, roll=(3, 3)))),
        "wait 9; press 3; = entry; type s; = refused",
    ),
    "backgammon-shut": (
        _with(lambda: stage.with_match(stage.match(points=_CROWDED, roll=(6, 6)))),
        "wait 9; press 3; = out",
    ),
    "backgammon-off": (
        _with(lambda: stage.with_match(stage.match(points=_ENDING, roll=(6, 2)))),
        "wait 9; press 3 #; = bearing",
    ),
}
TOURS = list(_TOURS)


def visit(tour: str, misprints: set[str] | None = None) -> Iterator[tuple[str, bytes]]:
    """The name and panel memory of each screen on a tour."""
    make, lines = _TOURS[tour]
    with make() as handheld:
        for line in map(str.strip, lines.split(";")):
            if line[0] == "=":
                handheld.settle()
            if line[0] in "=!":
                yield f"{tour}-{line[2:]}", handheld.panel.pixels()
            else:
                Script(handheld, line.encode(), io.StringIO(), Path()).run_steps()
        if misprints is not None:
            misprints |= handheld.tap.misprints
