"""Backgammon through the key pins, read off panel memory."""

import pytest

from host_sim import stage
from tests.backgammon.test_door_console import saved, say

WEIGHTS = "firmware/games/backgammon/weights.bin"


def at(boot, **fields):
    return boot(stage.with_match(stage.match(**fields)), "3")


def move(rig, *keys):
    for key in keys:
        rig.press(key)
        rig.run(500)


def under_cursor(rig):
    pixels, found = rig.panel.pixels(), ""
    for y, letters in ((0, "XWVUTS RQPONM"), (55, "ABCDEF GHIJKL")):
        found += "".join(c for at, c in enumerate(letters) if pixels[y * 128 + 8 * at])
    return found.replace(" ", "")


def test_a_quick_game_needs_no_names_and_rule_8_its_roll_is_saved_before_it_is_shown(boot):
    rig = boot(None, "3", "1", "1")
    assert rig.shows("ONE TO ROLL") and rig.shows("167")
    assert (
        len(rig.pictures("backgammon", "checker0"))
        == len(rig.pictures("backgammon", "checker1"))
        == 10
    )
    rig.press("#")
    roll = saved(rig).roll
    rig.restart("3")
    assert all(rig.pictures("backgammon", f"die{die}") for die in roll)


def test_the_cursor_visits_only_legal_points(boot):
    rig = at(boot, roll=(6, 5))
    visited = [rig.press("9") or under_cursor(rig) for _ in range(4)]
    assert visited == ["M", "H", "X", "M"], "F's checkers are blocked"
    rig.press("#")
    assert [rig.press("7") or under_cursor(rig) for _ in range(2)] == ["MH", "MG"]


def test_rules_8_11_and_14_a_turn_with_undo_no_and_yes(boot):
    rig = at(boot, roll=(4, 3))
    rig.press("9")
    start = rig.panel.pixels()
    move(rig, "3")
    assert rig.shows("164")
    rig.press("*")
    assert rig.panel.pixels() == start
    rig.press("3")
    move(rig, "1")  # without waiting for the first to land
    assert rig.shows("IS THIS OK?")
    rig.press("7")
    assert rig.shows("167") and not rig.shows("160") and saved(rig).moves == 0
    rig.keyboard("m jM-I", 400)
    rig.keyboard("y")
    assert rig.shows("BOB TO ROLL") and rig.shows("LAST M-J M-I") and rig.shows("BOB", lit=True)
    assert len(rig.pictures("backgammon", "moved0")) == 2 and saved(rig).code() == 2


def test_moves_and_bumps_are_animated(boot):
    rig = at(boot, points={13: 2, 7: -1, 20: -2}, roll=(6, 1))
    paths = {"checker0": set(), "checker1": set()}
    rig.set_key("1", True)
    for _ in range(30):
        rig.run(20)
        for name, path in paths.items():
            path.update(rig.pictures("backgammon", name))
    assert all(len(path) >= 7 for path in paths.values())
    assert (48, 22) in rig.pictures("backgammon", "checker1")


def test_rule_7_a_typed_move_is_refused_with_its_reason(boot):
    rig = at(boot, roll=(5, 3))
    rig.keyboard("xs")
    assert rig.shows("S is blocked.")


def test_rules_9_and_14_no_move_shows_its_roll_until_a_key(boot):
    rig = at(boot, points={25: 1, 6: 2} | dict.fromkeys(range(19, 25), -2))
    rig.press("#")
    rig.run(9000)
    assert rig.shows("ANN: NO-MOVE") and saved(rig).code() == 2
    assert rig.pictures("backgammon", f"die{saved(rig).last_roll[0]}")
    rig.press("5")
    assert rig.shows("BOB TO ROLL")


def test_rules_1_to_5_and_13_enter_view_resign_and_clear(boot):
    rig = boot(None, "3", "2", "#", "5", "1")
    rig.keyboard("zoe\r")
    assert rig.shows("SET 2") and rig.shows("ZOE") and rig.shows("WAITS")
    rig.press("5", "1")
    rig.keyboard("zoe\r")
    assert rig.shows("already")
    rig.press("#", "5", "1", "#")
    assert rig.shows("ZOE TO ROLL") and saved(rig, 13).names == ["ZOE", "TWO"]
    rig.press("*", "2", "5", "2", "#")
    assert saved(rig, 13).roll is None, "viewing rolls nothing"
    rig.press("*", "5", "3", "#")
    assert saved(rig, 13).code() == 1
    rig.press("5", "3", "9", "#")
    assert saved(rig, 13).code() == 4 and rig.shows("✓")
    rig.press("5", "2", "9", "#")
    assert not rig.shows("ZOE") and not saved(rig, 13).names


def test_resigning_from_the_board(boot):
    rig = at(boot, roll=(2, 1))
    rig.press("*", "3", "9", "#")
    assert rig.shows("WINNER: BOB")


def test_a_quick_game_replaces_only_a_finished_one_and_asks_first(boot):
    rig = boot(stage.fullest(), "3", "*", "2", "1", "1")
    assert rig.shows("All 18 games")
    nvm = stage.with_match(stage.match(code=3), 7, stage.fullest())
    rig = boot(nvm, "3", "1", "1", "#")
    assert saved(rig, 7).code() == 3
    rig.press("1", "1", "9", "#")
    assert saved(rig, 7).names == ["ONE", "TWO"]


def test_a_last_move_of_four_is_shown_whole(boot):
    steps = [(24, 4, False), (20, 4, False)] * 2
    rig = at(boot, names=("WILLIAM", "MARGARET"), code=2, last_roll=(4, 4), last_steps=steps)
    assert rig.shows("LAST X-T T-P X-T T-P") and rig.shows("ROLL")


def test_a_whole_game_on_the_keypad(boot):
    rig = boot(None, "3", "1", "1", stride=250)
    while "#" in rig.tap.legends() or not rig.shows("WINNER: "):
        rig.press("#", ms=250)
    assert rig.shows("15") and saved(rig).code() in (3, 4)


def test_a_game_begun_on_the_keypad_is_finished_in_the_door(boot):
    rig = at(boot, points={2: 2, 1: 1, 24: -3}, roll=(6, 5))
    move(rig, *"###", *"####")
    rig.press("*", "2", "5")
    assert "ANN has won" in say(rig, "ann\rm\r1\raz\ry\r")


def test_a_hint_asks_first_and_plays_the_best_move_without_handing_it_in(boot):
    rig = at(boot, roll=(3, 1))
    rig.press("8", "9", "#")
    rig.wait_for("BEST PLAY WINS")
    rig.wait_for_key("#", "YES")
    assert saved(rig).moves == 0
    rig.press("#")
    assert saved(rig).position[5] == 2


@pytest.mark.parametrize("seats", [(3, 0), (1, 2)])
def test_the_computer_takes_any_seat_and_a_key_hurries_it(boot, seats):
    results = []
    for keys in ("", "#"):
        rig = boot(stage.with_match(stage.match(seats=seats)), "3", *keys)
        rig.run(9000, lambda rig=rig: saved(rig).code() == 2)
        results.append((rig.now, saved(rig).position))
    assert results[1][0] + 1200 < results[0][0] < 9000 and results[0][1] == results[1][1]


@pytest.mark.parametrize("weights", [None, b"", b"damaged" * 4000])
def test_without_its_weights_the_computer_says_so_and_people_still_play(boot, weights):
    rig = boot(stage.with_match(stage.match(seats=(3, 0))), "3", files={WEIGHTS: weights})
    rig.wait_for("still play")
    rig.press("#", "1", "1", "#")
    rig.wait_for_key("8", "HINT")
