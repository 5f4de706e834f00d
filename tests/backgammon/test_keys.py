"""No key does what was not meant, and the computer never leaves the panel still."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from firmware.games.backgammon.match import DOUBLED, MOVING, ROLLING
from host_sim import stage
from tests.backgammon.panel import V_ACE, at, move, saved
from tests.support import Rig

BEHIND = {6: 3, 5: 3, 19: -2, 20: -2}


@settings(max_examples=12)
@example(points=None, first=300, gap=250)
@given(st.sampled_from([None, BEHIND]), st.integers(0, 1900), st.integers(30, 270))
def test_a_press_meant_as_hurry_never_rolls_or_answers_a_double(points, first, gap):
    made = stage.match(length=7, side=1, moves=4, points=points, **V_ACE)
    with Rig(stage.with_match(made), stride=10) as rig:
        rig.run(20)
        rig.press("3")
        rig.run(first, lambda: not rig.tap.legends().get("#", "").startswith("HURRY"))
        for ms in (gap - 20, 3000):
            rig.set_key("#", True)
            rig.run(10)
            rig.set_key("#", False)
            rig.run(ms)
        assert (saved(rig).phase, saved(rig).side) == (DOUBLED if points else ROLLING, 0)
        assert not rig.tap.faults


def test_hurry_shows_that_it_was_heard_and_a_later_press_rolls(boot):
    rig = at(boot, length=7, side=1, moves=4, **V_ACE)
    rig.press("#")
    assert rig.shows("HURRYING")
    rig.settle()
    rig.press("#")
    assert (saved(rig).phase, saved(rig).side) == (MOVING, 0)


def test_a_second_tap_that_hurries_ones_own_dice_does_not_bear_off(boot):
    rig = at(boot, points={1: 6, 24: -6}, last_roll=(2, 1))
    rig.press("#", "#", "#")
    rig.run(1500)
    assert (saved(rig).phase, saved(rig).moves) == (MOVING, 0)


@pytest.mark.parametrize(
    ("keys", "fields"), [("1*", {}), ("13**", {}), ("#*", {"points": {2: 6, 24: -6}})]
)
def test_undo_in_flight_takes_the_move_back(boot, keys, fields):
    rig = at(boot, roll=(4, 3), **fields)
    before = rig.tap.screen.animation.board.position[:]
    rig.press(*keys)
    rig.run(1000)
    assert rig.tap.screen.animation.board.position == before and saved(rig).moves == 0
    assert rig.tap.legends()["*"] == "MENU"


def test_the_computers_dice_are_shown_before_it_has_chosen_and_a_sign_moves_meanwhile(boot):
    rig = boot(stage.with_match(stage.match(roll=(6, 6), side=1, moves=4, **V_ACE)), stride=0)
    rig.press("3", ms=1)
    rig.run(50, lambda: rig.tap.legends().get("#") == "HURRY")
    rig.set_key("#", True)
    signs = set()
    rig.run(3000, lambda: signs.update(line for line in rig.tap.lines() if "THINKS" in line))
    assert signs and saved(rig).side == 0


def test_the_quick_pace_shortens_the_computers_turn_and_changes_no_play(boot):
    ends = []
    for quick in (b"", b"\1"):
        nvm = stage.with_match(stage.match(side=1, moves=4, **{**V_ACE, "seats": (0, 1)}))
        stage.shelf(nvm, "shell").put({3: quick})
        rig = boot(nvm, "3")
        rig.run(5000, lambda rig=rig: "ROLL" in rig.tap.legends()["#"])
        ends.append((rig.now, saved(rig).position))
    assert ends[1][0] + 150 < ends[0][0] and ends[0][1] == ends[1][1]


def test_the_last_play_is_named_in_numbers_or_in_letters(boot):
    rig = at(boot, roll=(4, 3))
    move(rig, "1", "3", "#")
    assert rig.shows("LAST 24/21 24/20")
    rig.keyboard("-")
    assert rig.shows("X-T X-U")


def test_the_first_menu_keeps_a_change_of_set_and_names_what_is_out_of_sight(boot):
    rig = boot(None, "3")
    assert rig.shows("RECORDS") and rig.shows("OPTIONS")
    rig.keyboard("ecqm")
    assert rig.tap.legends()["#"] == "SET 1"
    rig.press("*", "8")
    assert rig.shows("Blunder warning")
