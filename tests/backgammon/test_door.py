"""The text door, on the handheld's USB console."""

import re

import pytest

from firmware.games.backgammon.notation import written
from firmware.games.backgammon.saves import Saves
from firmware.games.backgammon.turn import Turn
from host_sim import stage

SAMPLE = """\
[-] BOB
    ON BAR: 0   OFF BOARD [Z]: 0
  X  W  V  U  T  S   R  Q  P  O  N  M
+--+--+--+--+--+--++--+--+--+--+--+--++
| 2             -5 |   -3           3 |
|--+--+--+--+--+--++--+--+--+--+--+--+|
|-2              5 |    3  1  1    -5 |
+--+--+--+--+--+--++--+--+--+--+--+--++
  A  B  C  D  E  F   G  H  I  J  K  L
[+] ANN
    ON BAR: 0   OFF BOARD [Z]: 0
TOTAL MOVES: 2
[+] LR: 43 LM: M-J M-I
"""


def call(boot, match=None, name="ann", **options):
    nvm = stage.used()
    if match:
        Saves(stage.shelf(nvm, "backgammon")).save(0, match)
    rig = boot(nvm, "3", "5", stride=1, **options)
    say(rig, name + "\r")
    return rig


def say(rig, text):
    start = len(rig.serial.log)
    rig.keyboard(text, 60)
    rig.run(20_000, lambda: not rig.tap.screen.script or rig.tap.screen.due > 0)
    return rig.serial.log[start:]


def saved(rig, number=0):
    return Saves(rig.saved("backgammon")).load(number)


def play_turn(rig, number=0):
    """The first legal moves, after M has rolled."""
    match = saved(rig, number)
    turn = Turn(match.seen_by(match.side), match.roll, match.side)
    while turn.legal():
        turn.step(*turn.legal()[0])
    return say(rig, written(turn.steps, turn.side) + "\ry\r")


@pytest.mark.parametrize(
    "moves",
    ["M-J\rM-I\rY\r", "m j\nm i\nyes\n", "mj\r\nmi\r\ny\r\n", "m\rj\rmk\x7fi\ry\r", "m-j m-i\ry\r"],
)
def test_rule_12_the_originals_sample_board(boot, moves):
    rig = call(boot, stage.match(roll=(4, 3)))
    assert "Is this Ok? " in say(rig, "m\r1\r" + moves)
    assert SAMPLE in say(rig, "v\r1\r")


def test_rules_1_to_4_and_14_signing_up_in_two_sets(boot):
    rig = call(boot, name="The Hightailer")
    assert "Who is calling?" in rig.serial.log and rig.shows("Open a terminal")
    assert re.search(
        r"C - Change.*E - Enter.*I - Inst.*M - Make.*V - View.*Q - Quit", rig.serial.log, re.S
    )
    assert "Set 1" in rig.serial.log and "two sets of nine" in say(rig, "i\r")
    assert "is player 1" in say(rig, "c\re\r1\r") and "waiting for a partner" in say(rig, "e\r1\r")
    assert "not started" in say(rig, "m\r1\r")
    say(rig, "q\r")
    assert rig.shows("Quick game")
    rig.press("5")
    assert "has started" in say(rig, "bugs bunny\rc\re\r1\r")
    listing = say(rig, "v\rq\r")
    assert "Game set 2\n1: [1] THE HIGHTAILER vs. BUGS BUNNY\n2: [-] (open)" in listing
    assert "two players already" in say(rig, "e\r1\r") and not saved(rig, 0).names


@pytest.mark.parametrize(("name", "told"), [("bob", "not your turn"), ("eve", "not playing in")])
def test_rule_5_anyone_may_view_but_only_the_mover_may_move(boot, name, told):
    rig = call(boot, stage.match(), name)
    assert told in say(rig, "m\r1\r") and "TOTAL MOVES: 0" in say(rig, "v\r1\r")
    assert saved(rig).roll is None


def test_rule_6_the_bar_is_filled_in_and_z_bears_off(boot):
    rig = call(boot, stage.match(points={25: 2, 22: -1, 1: -2}, roll=(4, 3)))
    assert "FROM: BAR  TO: " in say(rig, "m\r1\r")
    assert "LM: BAR-V(BUMP) BAR-U" in say(rig, "v\rbar-u\ry\r")
    rig = call(boot, stage.match(points={2: 1, 1: 1, 24: -9}, roll=(4, 3)))
    assert "ANN has won" in say(rig, "m\r1\rbz az\ry\r") and "1: [3] ANN" in say(rig, "v\rq\r")


def test_rules_7_8_and_15_refusal_undo_no_help_and_escape(boot):
    rig = call(boot, stage.match(roll=(4, 3)))
    say(rig, "m\r1\r")
    assert "no checker there" in say(rig, "qu\r") and "Escape leaves" in say(rig, "?\r")
    assert "Roll: 4  FROM" in say(rig, "mj\r") and "Roll: 4 3  FROM" in say(rig, "<\r")
    assert "Roll: 4 3  FROM" in say(rig, "mf\rn\r")
    assert "roll is kept" in say(rig, "mj\r\x1b") + say(rig, "")
    assert (saved(rig).roll, saved(rig).moves) == ((4, 3), 0)


def test_rule_9_no_move_saves_itself(boot):
    shut = {25: 1, 6: 2} | dict.fromkeys(range(19, 25), -2)
    rig = call(boot, stage.match(points=shut))
    assert "LM: NO-MOVE" in say(rig, "m\r1\r") and saved(rig).code() == 2


def test_rule_13_resigning_and_clearing_ask_first(boot):
    rig = call(boot, stage.match())
    assert "Only a finished" in say(rig, "k\r1\r")
    say(rig, "r\r1\r\r")
    assert saved(rig).code() == 1
    assert "1: [4] ANN" in say(rig, "r\r1\ry\rk\r1\rn\r") and saved(rig).names
    say(rig, "k\r1\ry\r")
    assert not saved(rig).names


def test_long_lines_escape_codes_and_a_hang_up_lose_nothing(boot):
    rig = call(boot, stage.match())
    say(rig, "m\r1\r")
    roll = saved(rig).roll
    assert "over 60 characters" in say(rig, "mj" * 300 + "\r")
    assert say(rig, "\x1b[A\x1b[200~\x1b[1;5C\x00\x07") == ""
    rig.serial.connected = False
    rig.run(300)
    rig.serial.connected = True
    rig.run(300)
    assert rig.serial.log.endswith("Who is calling? ")
    assert "Roll: {} {}".format(*roll) in say(rig, "ANN\rm\r1\r")


def test_rule_13_names_are_sixteen_characters_of_text(boot):
    rig = call(boot, name="x" * 17)
    assert "up to 16" in rig.serial.log
    say(rig, "a\x07\x1b[2Jb\x9b\re\r1\r")
    assert saved(rig).names == ["AB"]
    rig = call(boot, stage.match(("\x1b[2J\x07", "BOB")))
    assert not re.search("[\x00-\x09\x0b-\x1f]", say(rig, "v\r1\r"))


def test_a_terminal_that_stops_reading_does_not_stop_the_handheld(boot):
    rig = call(boot)
    rig.serial.stalled = True
    say(rig, "i\r" * 9)
    rig.press("*")
    assert rig.shows("Quick game")


def test_a_whole_game_against_the_computer_begun_here_and_finished_on_the_keypad(boot):
    rig = call(boot)
    say(rig, "a\r1\r1\re\r1\rm\r1\r")
    assert saved(rig).names == ["EASY", "ANN"] and "[+] LR: " in rig.serial.log
    say(rig, "8\r")
    assert rig.run(20_000, lambda: " for you." in rig.serial.log)
    say(rig, "n\r")
    for _ in range(3):
        play_turn(rig)
    rig.stride = 100
    rig.press("*", "2", "1", "1")
    while saved(rig).playing():
        keys = rig.tap.legends()
        rig.press("#" if "#" in keys else "5")
    rig.wait_for("WINNER: " + saved(rig).names[saved(rig).side])


def test_a_whole_game_through_the_door_alone(boot):
    rig = call(boot)
    told = say(rig, "e\r1\ra\r1\r2\rm\r1\r")
    while "has won" not in told:
        told = play_turn(rig)
    assert "OFF BOARD [Z]: 15" in told and saved(rig).code() in (3, 4)


def test_18_games_with_36_long_names_survive_a_restart(boot):
    rig = boot(None, "3", stride=1)
    for seat in ("first player", "other player"):
        for number in range(18):
            rig.press("5")
            say(
                rig, f"{seat} n{number:02d}\r" + "c\r" * (number // 9) + f"e\r{number % 9 + 1}\rq\r"
            )
    rig.restart("3", "5")
    listed = re.findall(r"\d: \[1\] (.{16}) vs. (.{16})\n", say(rig, "x\rv\rq\rc\rv\rq\r"))
    assert listed == [(f"FIRST PLAYER N{n:02d}", f"OTHER PLAYER N{n:02d}") for n in range(18)]
