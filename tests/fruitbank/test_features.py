"""The four features and REPEAT."""

import copy
from collections import Counter

import pytest

from firmware.games.chance import seeded
from firmware.games.fruitbank import state as s
from firmware.games.fruitbank.reels import LADDER
from firmware.games.fruitbank.rules import live, press
from firmware.games.fruitbank.state import COLLECT, GAMBLE, STAKE, UNLIMITED, WAIT
from host_sim.stage import REELS, machine, stop_for
from tests.fruitbank.test_rules import BAR, CHERRY, DOUBLE_BAR, PLUM, Loaded, lamps, told


def feature(which, seed=b"", **fields):
    state = machine(seed=seed, phase=s.CHOICE, letters=9, **fields)
    press(state, GAMBLE, which)
    return state


def line(state):
    return [REELS.symbol(reel, state.stops[reel]) for reel in range(3)]


def test_every_feature_ends_in_repeat():
    assert s.FEATURES == ("CASHPLUS", "SUPERNUDGE", "SPINAWIN", "STOPAREEL")
    for which in range(4):
        state = feature(which)
        for again in (1, 0):
            while state.phase != s.REPEAT:
                press(state, COLLECT if COLLECT in live(state) else GAMBLE, 1)
            state.chance = seeded(b"") if again else Loaded(0, 0)
            assert told(press(state, GAMBLE, again), s.Featured) == [(which,)] * again
        assert (state.phase, state.letters, state.holds_offered) == (s.READY, 0, 0)


def test_repeat_quickens_until_it_is_a_coin_toss():
    times = [lamps(machine(phase=s.REPEAT, repeats=n), 1)[0][1] for n in range(4)]
    assert times == sorted(set(times), reverse=True)
    tosses = [lamp for lamp, _ in lamps(machine(phase=s.REPEAT, repeats=200), 2000)]
    follows = Counter(zip(tosses, tosses[1:], strict=False))
    assert all(400 < follows[pair] < 600 for pair in ((0, 0), (0, 1), (1, 0), (1, 1)))
    state = machine(phase=s.REPEAT, feature=s.SPINAWIN, repeats=255)
    assert told(press(state, GAMBLE, 1), s.Featured) == [(s.SPINAWIN,)]


def test_the_originals_cashplus_example():
    state = feature(s.CASHPLUS, pot=5)
    assert live(state) == (STAKE, COLLECT, GAMBLE) and state.count == 1
    for _ in range(4):
        press(state, STAKE)
    assert 2 * state.count == 10 and STAKE not in live(state)
    lost = copy.copy(state)
    press(lost, GAMBLE, 0)
    assert (lost.score, lost.phase) == (0, s.REPEAT)
    press(state, GAMBLE, 1)
    assert (state.pot, state.count, state.phase) == (10, 1, s.COINS)


@pytest.mark.parametrize(("button", "paid"), [(COLLECT, 300), (GAMBLE, 200)])
def test_collecting_or_losing_cashplus(button, paid):
    state = feature(s.CASHPLUS, pot=6)
    press(state, STAKE)
    press(state, button, 0)
    assert (state.score, state.pot, state.phase) == (paid, 1, s.REPEAT)


def test_one_coin_becomes_fifteen_and_a_repeat_starts_from_one():
    state, pots = feature(s.CASHPLUS), []
    while state.phase == s.COINS:
        pots.append(state.pot)
        for _ in range(15):
            press(state, STAKE)
        assert state.pot + state.count <= 15
        press(state, GAMBLE, 1)
    assert (pots, state.score) == ([1, 2, 4, 8], 750)
    press(state, GAMBLE, 1)
    assert (state.phase, state.pot) == (s.COINS, 1)


def test_cashplus_goes_out_of_step_once_in_five_or_six_and_under_three_a_second():
    timeline = lamps(machine(phase=s.COINS, streak=9), 200)
    periods = [dark + lit for (_, dark), (_, lit) in zip(*[iter(timeline)] * 2, strict=True)]
    late = [at for at, period in enumerate(periods) if period != min(periods)]
    assert {b - a - 1 for a, b in zip(late, late[1:], strict=False)} == {4, 5}
    assert min(periods) > 1000 / 3


@pytest.mark.parametrize(
    ("pick", "presses", "nudges"),
    [(5, [COLLECT], 6), (3, [1, 1, 0], 4), (5, [1, 1, 1], UNLIMITED), (1, [0], 0)],
)
def test_winning_nudges(pick, presses, nudges):
    state = feature(s.SUPERNUDGE)
    press(state, GAMBLE, pick)
    for each in presses:
        press(state, *((COLLECT,) if each == COLLECT else (GAMBLE, each)))
    assert (state.count, state.phase) == (nudges, s.NUDGING if nudges else s.REPEAT)


def nudging(count, **fields):
    return machine(phase=s.NUDGING, feature=s.SUPERNUDGE, count=count, **fields)


def test_six_buttons_nudge_up_and_down_and_marks_do_not_count():
    for button, reel, step in zip(range(6), [0, 1, 2] * 2, [1] * 3 + [-1] * 3, strict=True):
        state = nudging(2)
        stops = list(state.stops)
        stops[reel] = (stops[reel] + step) % 500
        press(state, button)
        assert (state.stops, state.pot, state.letters) == (stops, 1, 0)


def test_any_win_ends_the_nudging_and_a_repeat_respins():
    state = nudging(5, stops=[stop_for(0, BAR) + 1, stop_for(1, BAR), stop_for(2, PLUM)])
    press(state, s.DOWN_BUTTONS[0])
    assert live(state) == (COLLECT, GAMBLE)
    press(state, GAMBLE, 1)
    press(state, COLLECT)
    assert (state.score, state.phase) == (40, s.REPEAT)
    press(state, GAMBLE, 1)
    assert state.phase == s.STRIP and not REELS.rung(state.stops)


def test_unlimited_nudges_can_be_given_up():
    state = nudging(UNLIMITED)
    for _ in range(150):
        press(state, s.UP_BUTTONS[2])
    assert state.count == UNLIMITED
    press(state, COLLECT)
    assert (state.phase, state.score) == (s.REPEAT, 0)


def test_spinawin_pays_three_alike_as_often_as_reel_1_has_them():
    wins = Counter()
    for seed in range(1000):
        state = feature(s.SPINAWIN, b"%d" % seed)
        (symbol,) = set(line(state))
        assert (state.score, state.phase) == (LADDER[symbol + 2], s.REPEAT)
        wins[symbol] += 1
    assert 200 < wins[CHERRY] < 280 and 20 < wins[DOUBLE_BAR] < 60


def test_stopareel_spins_the_left_reel_five_times_then_takes_the_fifth():
    state = feature(s.STOPAREEL)
    others = state.stops[1:]
    for _ in range(4):
        assert press(state, WAIT)[0].moving == 1 and state.stops[1:] == others
    fifth = line(state)[0]
    press(state, WAIT)
    assert state.phase == s.REPEAT and line(state)[:2] == [fifth] * 2


@pytest.mark.parametrize(
    ("second", "third", "paid"), [(2, 5, 20), (5, 2, 300), (3, 3, 300), (0, 4, 300), (4, 0, 300)]
)
def test_the_hunt(second, third, paid):
    def away(reel, steps):
        return next(at for at in range(500) if REELS.steps_down_to(reel, at, BAR) == steps)

    stops = [stop_for(0, BAR), away(1, second), away(2, third)]
    state = machine(phase=s.STOPPING, feature=s.STOPAREEL, count=1, stops=stops)
    press(state, COLLECT)
    assert state.score == paid == LADDER[REELS.rung(state.stops)]
    assert press(state, GAMBLE, 1)[2].moving == 7, "a repeat respins them"
