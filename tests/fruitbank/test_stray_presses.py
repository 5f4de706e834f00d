"""A press that was meant for an animation costs nothing, and quick presses of one's own count."""

import random

import pytest

from firmware.games.fruitbank import saves
from firmware.games.fruitbank import state as s
from tests.fruitbank.test_play import COINS, NUDGING, at, line, saved

# The machine, the key that starts a show, and the keys of what follows that cannot be undone.
SHOWS = {
    "a spin": ({"holds_offered": 1, "held": 7}, "#", "#"),
    "a win": ({"line": (1, 1, 2), "holds_offered": 1, "held": 7}, "#", "89"),
    "a payout": ({"phase": s.WIN, "rung": 1}, "8", "#"),
    "a feature's payout": (COINS, "8", "9"),
    "the nudges' pick": ({"phase": s.STRIP, "feature": s.SUPERNUDGE}, "9", "89"),
    "the last credit": ({"phase": s.WIN, "rung": 1, "credits": 0}, "8", "#19"),
}


def acting(rig):
    return set(rig.tap.legends()) == {"*", "0"}


def ms_of_the_show(rig, key):
    rig.press(key, ms=10)
    start = rig.now
    assert acting(rig) and rig.run(9000, lambda: not acting(rig))
    return rig.now - start


@pytest.mark.parametrize("show", SHOWS)
def test_a_press_during_a_show_or_just_after_it_changes_nothing(boot, show):
    fields, first, keys = SHOWS[show]
    chance, rig = random.Random(show), at(boot, stride=10, **fields)
    ms = ms_of_the_show(rig, first)
    for late in [chance.randrange(-ms, 0), 0, 220, *chance.sample(range(220), 2)]:
        rig = at(boot, stride=10, **fields)
        rig.press(first, ms=10)
        before, key = bytes(rig.nvm.memory), chance.choice(keys)
        rig.run(ms + late)
        chance.choice([rig.press, rig.keyboard])(key)
        assert bytes(rig.nvm.memory) == before, (late, key)
    rig.run(500)
    rig.press(keys[0])
    assert bytes(rig.nvm.memory) != before or rig.shows("Your name"), "a later one counts"


def test_a_press_meant_for_cashpluss_fanfare_stakes_no_coin(boot):
    rig = at(boot, stride=1, phase=s.REPEAT, feature=s.CASHPLUS, pot=5)
    assert rig.run(2000, lambda: rig.shows("YES", lit=True))
    ms_of_the_show(rig, "9")
    rig.press("7")
    assert saved(rig).count == 1
    rig.run(300)
    rig.press("7", "7", "7", ms=20)
    assert saved(rig).count == 4


def test_a_y_typed_at_a_show_answers_no_question(boot):
    rig = at(boot, stride=1, holds_offered=1, held=7)
    ms_of_the_show(rig, "#")
    rig.keyboard("\x1b")
    rig.keyboard("y")
    assert rig.shows("Abandon this game?") and rig.saved("fruitbank").get(saves.MACHINE)
    rig.run(300)
    rig.keyboard("y")
    assert rig.shows("PLAY 30 CREDITS")


def test_nudges_count_however_quick_and_the_reels_end_where_they_should(boot):
    rig = at(boot, stride=1, **NUDGING | {"count": 6})
    stop = saved(rig).stops[2]
    rig.keyboard("33363", 200)
    state = saved(rig)
    assert (state.count, state.stops[2]) == (1, stop + 3) and rig.tap.lines()[0] == "SUPERNUDGE 1"
    assert line(rig) == [state.reels.symbol(reel, state.stops[reel]) for reel in range(3)]


def test_holds_count_from_the_moment_that_they_are_offered(boot):
    for seed in range(40):
        rig = at(boot, phase=s.WIN, rung=1, seed=b"%d" % seed)
        ms_of_the_show(rig, "8")
        if saved(rig).holds_offered:
            break
    rig.keyboard("46")
    assert saved(rig).held == 0b101
