"""The rules against GNU Backgammon's, and the opponents that the bench takes from it."""

import pytest

from firmware.games.backgammon.plays import played, plays
from firmware.games.backgammon.rules import dice_of, opening
from host_sim.bench.backgammon import gnubg_board, gnubg_player, pubeval_player
from tests.backgammon.positions import position_of, random_turns, reached_by_steps

gnubg = pytest.importorskip("gnubg_nn")


def _oracle(position, roll):
    results = []
    for key in gnubg.moves(gnubg_board(position), *roll):
        opponent, mover = gnubg.board_from_position_key(key)
        results.append(list(map(int.__sub__, (0, *mover), (*opponent[::-1], 0))))
    return sorted(results)


def _results(position, roll):
    return sorted(played(position, play) for play in plays(position, dice_of(roll)))


def test_rule_7_whole_plays_agree_on_20000_rolls():
    for position, roll in random_turns(20_000, seed=3):
        assert _results(position, roll) == _oracle(position, roll), (position, roll)


def test_rule_7_single_steps_agree_and_meet_no_dead_end():
    for position, roll in random_turns(800, seed=4):
        ends = sorted(map(list, reached_by_steps(position, roll)))
        assert ends == (_oracle(position, roll) or [position]), (position, roll)


@pytest.mark.parametrize("make", [gnubg_player, pubeval_player])
def test_the_yardsticks_play_legally_and_from_the_right_side(make):
    player = make()
    for position, roll in random_turns(200, seed=5):
        assert player(position, roll) in (_results(position, roll) or [position])
    assert player(opening(), (3, 1)) == played(opening(), [(8, 3), (6, 1)])
    assert max(player(position_of({5: 1, 2: 1}, {24: 1}), (5, 2))) == 0
