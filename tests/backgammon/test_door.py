"""The text door: the WWIV game, as a caller meets it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.storage.owner import Owner
from firmware.storage.store import Store
from host_sim import stage
from tests.backgammon.games import Caller, first_moves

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


def in_a_turn(**fields):
    caller = Caller(stage.match(**{"roll": (4, 3)} | fields))
    caller.say("m\r1\r")
    return caller


@pytest.mark.parametrize(
    "moves",
    [
        "M-J\rM-I\rY\r",
        "m j\nm i\nyes\n",
        "mj\r\nmi\r\ny\r\n",
        "m\rj\rmk\x7fi\ry\r",
        "m-j m-i\ry\r",
        "13/10 13/9\ry\r",
        "13-10, 13 / 9\ry\r",
        "13 10\rm\r9\ry\r",
    ],
)
def test_the_originals_sample_board(moves):
    caller = in_a_turn()
    assert "Is this Ok? " in caller.say(moves)
    assert SAMPLE + "    In numbers: 13/10 13/9\n" in caller.say("v\r1\r")


def test_signing_up_in_two_sets():
    caller = Caller(name="The Hightailer")
    assert "Who is calling?" in caller.log and "Set 1" in caller.log
    menu = r"C - Change.*E - Enter.*I - Inst.*M - Make.*V - View.*Q - Quit"
    assert re.search(menu, caller.log, re.S) and "two sets of nine" in caller.say("i\r")
    assert "is player 1" in caller.say("c\re\r1\r")
    assert "waiting for a partner" in caller.say("e\r1\r")
    assert "not started" in caller.say("m\r1\r")
    caller = Caller(name="bugs bunny", nvm=caller.nvm)
    assert "BUGS BUNNY is player 2. The game has started." in caller.say("c\re\r1\r")
    assert "Game set 2\n1: [1] THE HIGHTAILER vs. BUGS BUNNY\n2: [-] (open)" in caller.say("v\rq\r")
    assert "two players already" in caller.say("e\r1\r") and not caller.saved(0).names
    assert Owner(Store(caller.nvm)).name == "THE HIGHTAILER"


@pytest.mark.parametrize(("name", "told"), [("bob", "not your turn"), ("eve", "not playing in")])
def test_anyone_may_view_but_only_the_mover_may_move(name, told):
    caller = Caller(stage.match(), name)
    assert told in caller.say("m\r1\r") and "TOTAL MOVES: 0" in caller.say("v\r1\r")
    assert caller.saved().roll is None


@pytest.mark.parametrize("moves", ["v\rbar-u", "bar/22* 25/21", "22\r21", "bar 22 bar 21"])
def test_the_bar_is_filled_in(moves):
    caller = in_a_turn(points={25: 2, 22: -1, 1: -2})
    assert caller.log.endswith("FROM: BAR  TO: ")
    assert "LM: BAR-V(BUMP) BAR-U" in caller.say(moves + "\ry\r")


@pytest.mark.parametrize("moves", ["bz az", "2/off 1/0"])
def test_bearing_off_the_last_checker_wins(moves):
    caller = in_a_turn(points={2: 1, 1: 1, 24: -9})
    assert "ANN has won" in caller.say(moves + "\ry\r") and "1: [3] ANN" in caller.say("v\rq\r")


def test_numbers_count_from_the_movers_own_home_and_appear_on_the_board():
    caller = Caller(stage.match(roll=(3, 3), side=1), "bob")
    assert " 13 " not in caller.say("m\r1\r")
    board = caller.say("24/21/18\r")
    assert "  1  2  3  4  5  6   7  8  9 10 11 12\n  X  W" in board
    assert "K  L\n 24 23 22 21 20 19  18 17 16 15 14 13\n" in board
    assert " 13\n" not in caller.say("#\r")
    assert "LM: A-D D-G L-O L-O" in caller.say("13/10(2)\ry\r")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("13", "Give both points"),
        ("13/26", "Give both points"),
        ("m/10", "Give both points"),
        ("13/10(9)", "Give both points"),
        ("14/10", "no checker on 14."),
        ("13/12", "12 is blocked"),
        ("8/11", "from 24 to 1"),
        ("65: 13/9", "not your roll"),
        ("qu", "no checker there"),
        ("my", "Points are A to X"),
    ],
)
def test_a_bad_move_is_refused_in_the_callers_own_terms(line, reason):
    told = in_a_turn().say(line + "\r")
    assert reason in told and told.endswith("Roll: 4 3  FROM: ")


def test_undo_no_help_and_escape():
    caller = in_a_turn()
    assert "Escape leaves" in caller.say("?\r") and "no move to undo" in caller.say("<\r")
    assert "Roll: 4  FROM" in caller.say("mj\r") and "Roll: 4 3  FROM" in caller.say("<\r")
    assert "no more moves" in caller.say("mf mj\r") and "Roll: 4 3  FROM" in caller.say("n\r")
    assert "roll is kept" in caller.say("mj\r\x1b")
    assert (caller.saved().roll, caller.saved().moves) == ((4, 3), 0)


def test_no_move_saves_itself_and_shows_the_board():
    caller = Caller(stage.match(points={25: 1, 6: 2} | dict.fromkeys(range(19, 25), -2)))
    told = caller.say("m\r1\r")
    assert re.search(r"\|-2 -2 -2 -2 -2 -2 \|.*ON BAR: 1.*LR: \d\d LM: NO-MOVE", told, re.S)
    assert caller.saved().code() == 2


def test_resigning_and_clearing_ask_first():
    caller = Caller(stage.match())
    assert "Only a finished" in caller.say("k\r1\r")
    caller.say("r\r1\r\r")
    assert caller.saved().code() == 1
    assert "1: [4] ANN" in caller.say("r\r1\ry\rk\r1\rn\r") and caller.saved().names
    caller.say("k\r1\ry\r")
    assert not caller.saved().names


def test_names_are_sixteen_characters_of_text():
    caller = Caller(name="x" * 17)
    assert "up to 16" in caller.log
    caller.say("a\x07b\x9b\re\r1\r")
    assert caller.saved().names == ["AB"]
    caller = Caller(stage.match(("\x1b[2J\x07", "BOB")))
    assert not re.search("[\x00-\x09\x0b-\x1f]", caller.say("v\r1\r"))


def test_columns_stay_straight_with_minus_15():
    board = Caller(stage.match(points={19: -15, 6: 15})).say("v\r1\r")
    rows = [row for row in board.splitlines() if row[:1] == "|"]
    assert [len(row) for row in rows] == [39] * 3 and [row[19] for row in rows] == ["|", "+", "|"]
    assert "-15|" in rows[0]


def test_a_whole_game_against_the_computer():
    caller = Caller()
    told = caller.say("e\r1\ra\r1\r2\rm\r1\r")
    while "has won" not in told:
        told = caller.say(first_moves(caller.saved()) + "\ry\r")
    assert "OFF BOARD [Z]: 15" in told and "FAIR has won" in told
    assert re.search(r"ANN's error rate: \d\d+, [A-Z]+", told)
    assert caller.say("t\r1\r").count("Best: ") == 3
    records = caller.say("s\r")
    assert re.search(r"FAIR +0 +1 +0 +0", records)
    rolls = re.findall(r"LR: (\d)(\d)", "".join(re.findall(r"FAIR rolls .*?LM", caller.log, re.S)))
    doubles = sum(first == second for first, second in rolls)
    pips = sum((int(first) + int(second)) * (1 + (first == second)) for first, second in rolls)
    row = f"Computer +{len(rolls)} +{100 * doubles / len(rolls):.1f}% +{pips / len(rolls):.2f}\n"
    assert re.search(row + r"Chance +16.7% +8.17", records)


def test_two_computers_play_one_turn_for_each_m():
    caller = Caller(stage.match(seats=(1, 2)))
    assert [caller.say("m\r1\r").count("LR: ") for _ in range(3)] == [1, 1, 1]
    assert caller.saved().code() == 2


@pytest.mark.parametrize("name", ["ann", "easy"])
def test_nobody_resigns_for_a_computer_but_their_game_can_be_cleared(name):
    caller = Caller(stage.match(seats=(1, 2)), name)
    assert "not playing in" in caller.say("r\r1\ry\r") and caller.saved().playing()
    assert "Cleared" in caller.say("k\r1\ry\r") and not caller.saved().names


@pytest.mark.parametrize(("turns", "told"), [(1, "1 turn."), (41, "41 turns."), (None, "")])
def test_a_result_counts_turns_if_they_were_counted(turns, told):
    board = Caller(stage.match(code=3, turns=turns)).say("v\r1\r")
    assert board.partition("The game took ")[2].partition("\n")[0] == told


def test_18_games_with_36_long_names_are_kept():
    nvm = stage.used()
    for seat in ("first player", "other player"):
        for number in range(18):
            caller = Caller(name=f"{seat} n{number:02d}", nvm=nvm)
            caller.say("c\r" * (number // 9) + f"e\r{number % 9 + 1}\rq\r")
    listed = re.findall(r"\d: \[1\] (.{16}) vs. (.{16})\n", Caller(nvm=nvm).say("v\rq\rc\rv\rq\r"))
    assert listed == [(f"FIRST PLAYER N{n:02d}", f"OTHER PLAYER N{n:02d}") for n in range(18)]


_SCRAPS = "\r m\r1\r d\r1\r y\r mj\r 13/9\r bar - / ( z <\r \x1b \x7f double\r take\r r\r1\r"
_LINES = st.text("acdefghijmprstvwxyz#170", max_size=2).map(lambda line: line + "\r")


@settings(max_examples=150)
@given(st.sampled_from([0, 3]), st.lists(st.sampled_from(_SCRAPS.split(" ")) | _LINES))
def test_any_input_prints_only_text_and_leaves_a_game_that_loads(length, scraps):
    caller = Caller(stage.match(length=length, side=0))
    caller.say("m\r1\r" + "".join(scraps))
    assert caller.log.replace("\n", "").replace("\b \b", "").isprintable()
    assert caller.saved().names == ["ANN", "BOB"]


def test_no_write_needs_a_large_gap_in_the_heap(monkeypatch):
    written = []
    monkeypatch.setattr(Caller, "_hear", lambda _, text: written.append(text))
    in_a_turn().say("#\r8\ry\rv\r1\r")
    assert "".join(written).count("TOTAL MOVES") == 3
    assert max(map(len, written)) < 200
