"""The WWIV game and matches: the opening roll, gammons, the cube and the Crawford game."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.games.backgammon.match import (
    BACKGAMMON,
    DOUBLED,
    GAME_OVER,
    GAMMON,
    LENGTHS,
    MOVING,
    OVER,
    PASSED,
    RESIGNED,
    ROLLING,
    SINGLE,
    Match,
)
from firmware.games.backgammon.resignation import cost
from firmware.games.backgammon.rules import flipped
from firmware.games.chance import seeded
from host_sim import stage
from tests.backgammon.games import act, finish

# Where the loser's checkers are, counted from the loser's own home; the rest are borne off.
LOSERS = st.lists(st.integers(1, 25).filter(lambda point: point != 24), min_size=1, max_size=15)
ALL_FIFTEEN = st.lists(st.integers(1, 20) | st.just(25), min_size=1, max_size=3).map(
    lambda points: (points + [3] * 15)[:15]
)


def seated(length, seed):
    match = Match(length)
    for name in ("ANN", "BOB"):
        match.sign_up(name, 0, seeded(b"%d" % seed).state())
    return match


def bear_off_the_last(loser, winner, **fields):
    seen = [0] * 26
    seen[1] = 1
    for point in loser:
        seen[25 - point] -= 1
    match = stage.match(roll=(2, 1), side=winner, **fields)
    match.position = flipped(seen) if winner else seen
    match.hand_in(finish(match.roll_dice(), random.Random(0)))
    return match


@pytest.mark.parametrize(
    ("seed", "rolls"), [(11, "41 42 51 53 51 52 51 66"), (16, "65 51 51 33 32 62 64 53")]
)
def test_the_wwiv_game_has_the_first_releases_dice_even_after_an_opening_double(seed, rolls):
    match, thrown = seated(0, seed), []
    for _ in range(8):
        match.hand_in(finish(match.roll_dice(), random.Random(0)))
        thrown.append("{}{}".format(*match.last_roll))
    assert " ".join(thrown) == rolls


def test_player_one_starts_the_wwiv_game_and_never_with_a_double():
    for seed in range(100):
        match = seated(0, seed)
        assert match.roll_dice().side == 0 and match.roll[0] != match.roll[1]


def test_the_higher_die_of_the_opening_roll_starts_a_match_and_plays_both():
    for seed in range(100):
        dice, match = seeded(b"%d" % seed), seated(5, seed)
        while (one := dice.die()) == (two := dice.die()):
            pass
        assert (match.phase, match.side) == (MOVING, 0 if one > two else 1)
        assert match.roll == (max(one, two), min(one, two)) and not match.may_double()


@given(LOSERS | ALL_FIFTEEN, st.sampled_from([0, 1]), st.sampled_from([1, 2, 4, 8]))
def test_a_win_pays_the_cube_times_one_two_or_three(loser, winner, cube):
    match = bear_off_the_last(loser, winner, length=7, cube=cube)
    if len(loser) < 15:
        ending, times = SINGLE, 1
    elif any(point >= 19 for point in loser):
        ending, times = BACKGAMMON, 3
    else:
        ending, times = GAMMON, 2
    assert (match.side, match.ending, match.points) == (winner, ending, cube * times)
    assert (match.scores[winner], match.scores[1 - winner]) == (min(cube * times, 7), 0)
    assert match.phase == (OVER if cube * times >= 7 else GAME_OVER)


@given(ALL_FIFTEEN, st.sampled_from([0, 1]))
def test_the_wwiv_game_has_no_gammons(loser, winner):
    match = bear_off_the_last(loser, winner)
    assert (match.code(), match.ending, match.points) == (3 + winner, SINGLE, 1)


@settings(max_examples=40)
@given(st.sampled_from((0,) + LENGTHS), st.integers(0, 999))
def test_the_cube_and_the_score_follow_a_referees_book(length, seed):
    match, chooser = seated(length, seed), random.Random(seed)
    scores, cube, owner, games_at_match_point = [0, 0], 1, None, 0
    while match.playing():
        phase, side = match.phase, match.side
        crawford = games_at_match_point == 1
        allowed = not crawford and owner in (None, side) and scores[side] + cube < length
        assert match.may_double() == (phase == ROLLING and allowed)
        if match.may_double() and chooser.random() < 0.3:
            match.double()
            assert (match.phase, match.side) == (DOUBLED, 1 - side)
        else:
            act(match, chooser)
        if phase == GAME_OVER:
            cube, owner = 1, None
            games_at_match_point += length - 1 in scores
            assert match.crawford == (games_at_match_point == 1)
        elif phase == DOUBLED and match.phase == ROLLING:
            cube, owner = 2 * cube, side
            assert match.side == 1 - side
        elif match.phase >= GAME_OVER:
            winner, times = (1 - side, 1) if phase == DOUBLED else (side, match.ending)
            assert match.side == winner and (match.ending == PASSED) == (phase == DOUBLED)
            scores[winner] = min(scores[winner] + cube * times, length)
        assert (match.scores, match.cube, match.owner) == (scores, cube, owner)
    assert scores[match.side] == length


@given(st.sampled_from([3, 5, 7]), st.lists(st.sampled_from([0, 1]), min_size=13, max_size=13))
def test_the_crawford_game_comes_once_straight_after_a_player_reaches_match_point(length, winners):
    match, seen = stage.match(length=length), []
    for winner in winners:
        seen.append((length - 1 in match.scores, match.crawford))
        match.position = stage.match(points={1: 1, 24: -1}).position
        match.resign_game(1 - winner, 1)
        if match.phase == OVER:
            break
        match.next_game()
    first = [at_match_point for at_match_point, _ in seen].index(True)
    assert [game for game, (_, crawford) in enumerate(seen) if crawford] == [first]


@pytest.mark.parametrize(
    ("points", "fields", "times"),
    [
        ({6: 14, 19: -2}, {}, 1),
        ({13: 15, 19: -2}, {}, 2),
        ({13: 14, 24: 1, 19: -2}, {}, 3),
        ({13: 14, 19: 1, 24: -15}, {}, 2),  # sure to get out of the winner's home
        ({6: 15, 3: -1}, {}, 3),  # could yet be bumped
        ({6: 5, 5: 4, 4: 3, 3: 3, 21: -1, 22: -3, 23: -3, 24: -3}, {}, 1),  # sure to bear one off
        ({6: 14, 3: 1, 24: -4}, {}, 1),
        ({6: 14, 3: 1, 24: -4}, {"side": 1}, 2),
        ({6: 14, 3: 1, 24: -4}, {"side": 1, "roll": (6, 5)}, 1),
        ({6: 14, 4: 1, 24: -4}, {}, 2),
        ({6: 14, 4: 1, 24: -4}, {"roll": (4, 1)}, 1),
        ({13: 14, 24: 1, 19: -2}, {"phase": DOUBLED}, 1),  # no more than a pass
    ],
)
def test_resigning_a_game_costs_the_worst_that_can_still_happen(points, fields, times):
    match = stage.match(points=points, length=7, cube=2, owner=1, **fields)
    match.resign_game(0, cost(match, 0))
    assert (match.phase, match.scores, match.ending) == (GAME_OVER, [0, 2 * times], RESIGNED)


@pytest.mark.parametrize("phase", [ROLLING, DOUBLED, GAME_OVER])
def test_a_match_can_be_resigned_in_any_phase(phase):
    match = stage.match(length=5, scores=[4, 1], phase=phase)
    match.resign(0)
    assert (match.code(), match.scores) == (4, [4, 5])
