"""Yahtzee's rules, and its saves."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.rules import ALL_HELD, Card, Game, scores
from host_sim import stage


def second_opinion(dice):
    """Written from the rule sheet, sharing nothing with the firmware's way."""
    shape = sorted(Counter(dice).values(), reverse=True)
    run = "".join(map(str, sorted(set(dice))))
    return [sum(die for die in dice if die == face) for face in range(1, 7)] + [
        sum(dice) * (shape[0] >= 3),
        sum(dice) * (shape[0] >= 4),
        25 * (shape == [3, 2]),
        30 * any(four in run for four in ("1234", "2345", "3456")),
        40 * (run in ("12345", "23456")),
        50 * (shape == [5]),
        sum(dice),
    ]


def test_all_7776_throws_score_right_in_all_13_boxes():
    for dice in product(range(1, 7), repeat=5):
        assert scores(list(dice)) == second_opinion(dice), dice


def test_the_originals_example():
    assert scores([6, 6, 6, 4, 4]) == [0, 0, 0, 8, 0, 18, 26, 0, 25, 0, 0, 0, 26]


def test_the_third_throw_sticks_by_itself():
    game = stage.yahtzee_game()
    assert not game.stick() and not game.hold(1) and not game.fill(0)
    assert [game.throw() for _ in range(4)] == [True, True, True, False]
    assert game.stuck and not game.hold(0)


def test_holds_stay_from_throw_to_throw():
    game = stage.yahtzee_game()
    game.throw()
    kept = game.dice[0], game.dice[3]
    game.hold(0b01001)
    game.throw()
    game.throw()
    assert (game.dice[0], game.dice[3]) == kept


def test_throwing_with_all_five_held_sticks():
    game = stage.yahtzee_game()
    game.throw()
    dice = game.dice
    game.hold(ALL_HELD)
    game.throw()
    assert (game.stuck, game.throws, game.dice) == (True, 1, dice)


def test_each_box_is_filled_once_in_any_order():
    game = stage.yahtzee_game()
    order = [11, 0, 12, 5, 7, 3, 9, 1, 10, 2, 8, 4, 6]
    for turn, box in enumerate(order):
        game.throw()
        game.stick()
        assert not any(game.fill(used) for used in order[:turn])
        assert game.fill(box)
    assert game.over and not game.throw()
    assert game.cards[0].points[11] == 0


@pytest.mark.parametrize(
    ("upper", "still_open", "bonus"),
    [(62, [], 0), (63, [], 35), (63, [5], 35), (58, [0], None), (57, [0], 0), (8, [4, 5], None)],
)
def test_the_bonus_is_won_lost_or_open(upper, still_open, bonus):
    card = Card()
    card.points[2] = upper
    card.open = sum(1 << box for box in still_open)
    assert card.bonus() == bonus
    assert card.total() == upper + (bonus or 0)


@pytest.mark.parametrize(
    ("dice", "box"),
    [([6, 6, 6, 4, 4], 6), ([6, 6, 6, 6, 4], 7), ([1, 1, 2, 2, 2], 8), ([1, 2, 2, 5, 6], 12)],
)
def test_the_best_box_scores_most_and_spares_chance(dice, box):
    assert Card().best_box(dice) == box


@given(st.integers(1, 4), st.booleans(), st.lists(st.integers(0, 46), max_size=200))
def test_a_save_restores_exactly_whatever_was_done(players, modern, moves):
    game = stage.yahtzee_game(players, modern=modern)
    for move in moves:
        game.hold(move) if move < 32 and move % 2 else game.throw()
        if move > 32:
            game.stick() if move == 33 else game.fill(move - 34)
    seats = [saves.Seat("A B", 0, True), saves.Seat("ACE", 3), saves.Seat("C"), saves.Seat("D", 1)][
        :players
    ]
    records = saves.game_slots(game, seats)
    again, seated = saves.restore(records.get)
    assert [vars(seat) for seat in seated] == [vars(seat) for seat in seats]
    for _ in range(2):
        assert _told(again) == _told(game)
        game.throw(), again.throw()


def _told(game: Game):
    cards = [vars(card) for card in game.cards]
    return cards, game.dice, game.held, game.throws, game.stuck, game.player
