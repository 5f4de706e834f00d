"""The tutor's rating of a person's turns."""

import random

from firmware.games.backgammon.computer import opponent
from firmware.games.backgammon.computer.tutor import Tutor
from firmware.games.backgammon.grading import worst_plays
from firmware.games.backgammon.legal_plays import played
from firmware.games.backgammon.match import GAME_OVER
from host_sim import stage
from tests.backgammon.games import finish, saves_in, state, thought


def after_playing(steps, **fields):
    match = stage.match(seats=(0, 3), **fields)
    turn = match.begin_turn()
    for step in steps:
        turn.step(*step)
    match.hand_in(turn)
    return match


def rated(match):
    thought(Tutor(match).rate_last_turn())
    return match


def test_the_best_play_costs_nothing_and_a_bad_one_is_logged_beside_it():
    match = rated(after_playing([(8, 3), (6, 1)], roll=(3, 1)))
    assert (match.error, match.decisions, worst_plays(match)) == (0, 1, [])
    match = rated(after_playing([(6, 3), (6, 1)], roll=(3, 1)))
    [slip] = worst_plays(match)
    assert slip.loss == match.error > 100 and slip.position == stage.match().position
    assert (slip.roll, slip.played, slip.best) == ((3, 1), [(6, 3), (6, 1)], [(8, 3), (6, 1)])


def test_a_forced_play_is_no_decision():
    match = rated(after_playing([(13, 2), (11, 1)], points={13: 1, 20: -2}, roll=(2, 1)))
    assert (match.decisions, match.unrated) == (0, False)


def test_a_missed_double_is_a_cube_error_but_not_where_there_was_no_double_to_make():
    def cube_errors(**fields):
        ahead = {6: 2, 5: 2, 19: -3, 20: -3}
        steps = [(6, 2), (5, 1)]
        match = after_playing(steps, points=ahead, roll=(2, 1), length=7, **{"moves": 40} | fields)
        return rated(match).cube_errors

    assert cube_errors() == 1
    assert cube_errors(cube=2, owner=1) == cube_errors(crawford=True) == cube_errors(moves=0) == 0


def test_a_thought_that_is_dropped_half_way_changes_nothing():
    match = after_playing([(6, 3), (6, 1)], roll=(3, 1), length=5, moves=9)
    before = state(match)
    for _ in opponent.consider(match, Tutor(match)):
        assert state(match) == before or not match.unrated
    assert match.decisions == 1


def test_a_game_restarted_at_every_save_is_rated_the_same_and_keeps_its_three_worst_plays():
    def play(restarting):
        match, chooser = stage.match(("", "ANN"), (2, 0)), random.Random(4)
        saves, tutor, losses = saves_in(stage.used()), Tutor(match), []
        while match.phase < GAME_OVER and match.moves < 40:
            if match.level():
                error = match.error
                thought(opponent.consider(match, tutor))
                losses.append(match.error - error)
            if (turn := match.begin_turn()) and match.level():
                for step in thought(opponent.play(match)):
                    turn.step(*step)
            elif turn:
                thought(tutor.study())
                finish(turn, chooser)
            if turn:
                match.hand_in(turn)
            if restarting:
                saves.save(0, match)
                match = saves.load(0)
                tutor = Tutor(match)
        return match, losses

    (match, losses), (restarted, _) = play(False), play(True)
    assert state(restarted) == state(match)
    slips = worst_plays(match)
    assert [slip.loss for slip in slips] == sorted(losses, reverse=True)[:3]
    assert all(played(s.position, s.played) != played(s.position, s.best) for s in slips)
