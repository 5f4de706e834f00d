"""Matches, the cube and the tutor, through the text door."""

import re

import pytest

from firmware.games.backgammon.match import DOUBLED, GAME_OVER, MOVING, OVER, ROLLING
from host_sim import stage
from host_sim.stage.backgammon import with_records, with_slips
from tests.backgammon.games import Caller, first_moves

FAR_AHEAD = {2: 3, 1: 3, 19: -6, 20: -6}  # for player 1
FAR_BEHIND = {6: 6, 5: 6, 23: -3, 24: -3}


def test_a_match_is_started_joined_and_listed():
    caller = Caller()
    assert "No such length" in caller.say("p\r1\r4\r") and not caller.saved().names
    assert "It is a match to 5" in caller.say("p\r1\r5\r")
    assert "needs an open place" in caller.say("p\r1\r")
    caller = Caller(name="bob", nvm=caller.nvm)
    assert "The match has started" in caller.say("e\r1\r")
    told, match = caller.say("v\r1\r"), caller.saved()
    assert "ANN vs. BOB  (match to 5: 0-0)" in told and "MATCH TO 5: [+] 0  [-] 0   CUBE: 1" in told
    starter = match.names[match.side]
    assert f"{starter} throws {match.roll[0]} and" in told and f"so {starter} starts" in told


def test_the_cube_adds_no_line_to_an_ordinary_turn():
    transcripts = []
    for length in (0, 5):
        caller = Caller(stage.match(seats=(0, 3), length=length, roll=(3, 1), last_roll=(2, 1)))
        transcripts.append(caller.say("m\r1\rhe fe\ry\r"))
        assert caller.saved().phase == MOVING and re.search(r"Roll: [\d ]+ FROM", caller.log[-40:])
    assert transcripts[0].count("\n") == transcripts[1].count("\n")


def test_only_the_whole_word_doubles_and_only_a_whole_word_answers():
    ann = Caller(stage.match(length=5, side=0))
    ann.say("d\r1\rd\ry\ryes\rmj\r")
    assert ann.saved().phase == ROLLING
    assert "ANN doubles to 2." in ann.say("double\r") and "not your turn" in ann.say("m\r1\r")
    bob = Caller(name="bob", nvm=ann.nvm)
    assert "TAKE to play for 2, or PASS to lose 1 point" in bob.say("m\r1\r")
    bob.say("y\rn\rp\rt\r\r\x1b")
    assert bob.saved().phase == DOUBLED
    assert "BOB takes. The cube is at 2." in bob.say("m\r1\rtake\r")
    ann = Caller(nvm=bob.nvm)
    assert "CUBE: 2 [-]" in ann.say("v\r1\r") and "cannot double" in ann.say("d\r1\r")


@pytest.mark.parametrize(
    "fields", [{}, {"length": 1}, {"length": 5, "crawford": True}, {"length": 5, "roll": (2, 1)}]
)
def test_d_neither_doubles_nor_rolls_when_the_cube_is_not_there_to_turn(fields):
    caller = Caller(stage.match(side=0, **fields))
    assert "cannot double" in caller.say("d\r1\r") and caller.saved().roll == fields.get("roll")


def test_d_for_a_yes_stops_before_the_next_roll_against_the_computer():
    caller = Caller(stage.match(seats=(0, 3), length=5, roll=(3, 1)))
    assert "Type DOUBLE" in caller.say("m\r1\rhe fe\rd\r") and caller.saved().phase == ROLLING
    assert "The tutor would roll" in caller.say("8\r") and caller.saved().hinted
    assert "ACE takes. The cube is at 2." in caller.say("double\r")
    assert (caller.saved().phase, caller.saved().cube_errors) == (MOVING, 1)


def test_the_computer_passes_a_lost_game_and_the_next_is_the_crawford_game():
    caller = Caller(stage.match(seats=(0, 3), points=FAR_AHEAD, length=5, scores=[3, 1]))
    told = caller.say("d\r1\rdouble\r")
    assert "ACE passes, and ANN wins 1 point. The score is ANN 4, ACE 1." in told
    caller.say("n\r")
    assert caller.saved().phase == GAME_OVER
    told = caller.say("m\r1\ry\r")
    assert "CRAWFORD GAME" in told and "offer me the cube" not in told


@pytest.mark.parametrize(("answer", "errors"), [("take", 1), ("pass", 0)])
def test_the_computers_double_waits_through_a_hang_up_and_the_answer_is_rated(answer, errors):
    caller = Caller(stage.match(seats=(0, 3), points=FAR_BEHIND, length=7, side=1))
    assert caller.say("m\r1\r").count("ACE doubles to 2.") == 1
    caller = Caller(nvm=caller.nvm)
    caller.say(f"m\r1\r{answer}\r")
    assert (caller.saved().decisions, caller.saved().cube_errors) == (1, errors)


def test_resigning_the_game_or_the_match_names_the_cost_and_asks_first():
    caller = Caller(stage.match(points={13: 15, 19: -2}, length=7))
    assert "GAME, for 2 points" in caller.say("r\r1\ry\rr\r1\rg\rn\r") and caller.saved().playing()
    assert "ANN resigns, and BOB wins 2 points" in caller.say("r\r1\rg\ry\r")
    assert "BOB has won the match, 7-0" in caller.say("r\r1\ry\r")


def test_a_whole_match_against_the_computer():
    caller = Caller()
    caller.say("p\r1\r3\ra\r1\r3\rm\r1\r")
    answers = {DOUBLED: "pass", GAME_OVER: "y"}
    while (match := caller.saved()).phase != OVER:
        caller.say(answers.get(match.phase) or first_moves(match) + "\ry")
        caller.say("\r")
    assert "ACE has won the match, 3-" in caller.log and "Cube errors: " in caller.log
    assert re.search(r"ACE +0 +0 +0 +1\n\nStreak: 1 lost", caller.say("s\r"))


def test_a_hint_lists_the_best_plays_with_their_chances_and_makes_the_first():
    caller = Caller(stage.match(seats=(0, 1), roll=(3, 1)))
    told = caller.say("m\r1\r8\r")
    plays = re.findall(r"  \d\. (\S+ \S+) +wins (\d+)%", told)
    assert len(plays) > 1 and plays[0][0] == "H-E F-E" and 52 <= int(plays[0][1]) <= 58
    assert "The computer plays H-E F-E for you." in told and told.endswith("Is this Ok? ")
    assert "out of the records" in told and caller.saved().hinted
    assert "1. 8/5 6/5 " in caller.say("#\r8\r")


@pytest.mark.parametrize(
    ("option", "play", "warned"),
    [("w\r", "fc fe", True), ("w\r", "he fe", False), ("", "fc fe", False)],
)
def test_a_blunder_is_warned_of_by_choice_and_can_be_taken_back(option, play, warned):
    caller = Caller(stage.match(seats=(0, 1), roll=(3, 1)))
    told = caller.say(f"{option}m\r1\r{play}\r")
    assert ("Better is H-E F-E" in told, caller.saved().hinted) == (warned, warned)
    assert told.endswith("Is this Ok? ") and "Roll: 3 1" in caller.say("n\r")


def test_the_review_shows_the_worst_plays_once_the_game_is_over():
    caller = Caller(with_slips(stage.match(seats=(0, 1))))
    assert "has finished" in caller.say("t\r1\r")
    told = caller.say("r\r1\ry\rt\r1\r")
    assert re.findall(r"Mistake \d: ANN rolled (\d\d)", told) == ["31", "61", "42"]
    assert "Played: F-C F-E\nBest:   H-E F-E\nThat gave away 0.240 of a point." in told
    assert "error rate: 24, " in told


def test_clearing_the_records_asks_first():
    caller = Caller(nvm=with_records(stage.used()))
    assert "last 20 games" in caller.say("z\r\rs\r") and "Streak: 4 won" in caller.log
    assert "Streak" not in caller.say("z\ry\rs\r")
