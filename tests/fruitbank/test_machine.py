"""The machine's rules. R numbers are the original's rules and U numbers our decisions,
as docs/fruitbank.md lists them."""

import copy
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.games.chance import seeded
from firmware.games.fruitbank import flashes, saves
from firmware.games.fruitbank import state as s
from firmware.games.fruitbank.reels import LADDER, MARK_COUNTS, POUND, QUERY, Reels, money
from firmware.games.fruitbank.rules import live, press
from firmware.games.fruitbank.state import COLLECT, GAMBLE, NUDGES, START
from host_sim.bench import fruitbank as bench
from host_sim.stage import REELS, machine, stop_for

CHERRY, LEMON, ORANGE, PLUM, MELON, BELL, BAR, DOUBLE_BAR = range(8)


class Loaded:
    """A generator that gives these draws first, then its highest."""

    def __init__(self, *draws):
        self.draws = list(draws)

    def below(self, limit):
        return self.draws.pop(0) if self.draws else limit - 1


def spun(line=(0, 1, 2), marks=(0, 0, 0), then=(), **fields):
    """The machine after a START that lands on this line. `then` decides holds and letters."""
    state = machine(**fields)
    stops = [stop_for(reel, line[reel], marks[reel]) for reel in range(3)]
    state.chance = Loaded(*(stops[r] for r in range(3) if not state.held >> r & 1), *then)
    state.stops = stops
    press(state, START)
    state.chance = seeded(b"")
    return state


def lamps(state, count):
    return list(islice(flashes.flashes(state, seeded(b"")), count))


def test_r60_u4_u5_u6_each_reel_has_500_stops_in_fixed_numbers():
    for reels in (REELS, Reels(b"others")):
        for reel in range(3):
            symbols = Counter(reels.symbol(reel, stop) for stop in range(500))
            marks = Counter(reels.mark(reel, stop) for stop in range(500))
            assert [symbols[kind] for kind in range(8)] == [120, 100, 80, 60, 50, 40, 30, 20]
            assert tuple(marks[kind] for kind in range(7)) == MARK_COUNTS


def test_r61_u36_the_seed_decides_the_strips():
    def strips(seed):
        reels = Reels(seed)
        return [tuple(reels.symbol(reel, stop) for stop in range(500)) for reel in range(3)]

    assert strips(b"abcdef") == strips(b"abcdef")
    assert len({*strips(b"abcdef"), *strips(b"abcdeg")}) == 6


@pytest.mark.parametrize(("symbol", "pence"), list(enumerate([40, 60, 100, 160, 200, 240, 300])))
def test_r12_r14_u1_u2_three_alike_may_be_collected(symbol, pence):
    state = spun([symbol] * 3)
    assert live(state) == COLLECT + GAMBLE and state.score == 0
    press(state, COLLECT)
    assert (state.score, state.credits, state.phase) == (pence, 29, s.READY)


def test_r13_r53_double_bars_pay_the_jackpot_with_no_gamble():
    state = spun([DOUBLE_BAR] * 3)
    assert (state.score, state.phase) == (480, s.READY)


def test_u3_only_a_left_pair_pays():
    assert LADDER[spun((BAR, BAR, PLUM)).rung] == 20
    assert spun((BAR, PLUM, BAR)).phase == spun((PLUM, BAR, BAR)).phase == s.READY


def test_r11_u33_the_last_credit_finishes_its_gamble_and_ends_the_game():
    state = spun((BAR, BAR, PLUM), credits=1, letters=5)
    assert (state.credits, state.phase) == (0, s.WIN)
    press(state, COLLECT)
    assert (state.phase, state.letters, live(state)) == (s.OVER, 0, "")
    state = spun(marks=(4, 4, 1), credits=1)
    press(state, GAMBLE, s.SPINAWIN)
    press(state, GAMBLE, 1)
    assert state.phase == s.REPEAT


def test_r15_r16_r17_u7_the_ladder_climbs_to_the_jackpot():
    state = spun((BAR, BAR, PLUM))
    seen = []
    while state.phase == s.WIN:
        seen.append(LADDER[state.rung])
        press(state, GAMBLE, 1)
    assert seen == [20, 40, 60, 100, 160, 200, 240, 300] and state.score == 480


@pytest.mark.parametrize(("symbols", "paid"), [((BAR, BAR, PLUM), 0), ((MELON,) * 3, 160)])
def test_r17_u8_stopping_below_pays_the_rung_below(symbols, paid):
    state = spun(symbols)
    press(state, GAMBLE, 0)
    assert (state.score, state.phase) == (paid, s.READY)


def test_r18_u9_loop_2_the_flashing_slows_snaps_back_and_quickens_with_success():
    times = [ms for _, ms in lamps(machine(phase=s.WIN), 60)]
    snap = times.index(60, 2)
    assert times[:snap] == sorted(times[:snap]) and (times[0], times[snap - 1]) == (60, 250)
    assert 4000 <= sum(times[:snap]) < 5000
    slowest = [max(ms for _, ms in lamps(machine(phase=s.WIN, streak=n), 99)) for n in range(7)]
    assert slowest == sorted(set(slowest), reverse=True) and slowest[-1] == 60


@pytest.mark.parametrize(("before", "marks", "after"), [(0, (1, 0, 4), 5), (3, (2, 2, 0), 7)])
def test_r19_r20_r24_u14_numbers_light_letters_which_stay_only_if_held(before, marks, after):
    assert spun(marks=marks, letters=before, then=(99, 54)).letters == after
    lost = spun(marks=marks, letters=before, then=(99, 55))
    assert (after,) in lost.events and lost.letters == 0


def test_r21_r22_r23_u12_a_query_gambles_once_for_the_unlit_letters():
    state = spun(marks=(QUERY, 3, QUERY))
    assert (state.phase, flashes.lamps(state)) == (s.LETTERS, [3, 4, 5, 6, 7, 8])
    short = copy.copy(state)
    assert (6,) in press(short, GAMBLE, 5) and short.phase == s.READY
    press(state, GAMBLE, 8)
    assert state.phase == s.CHOICE
    full = spun(marks=(4, QUERY, 4), letters=3)
    assert (full.phase, full.letters) == (s.CHOICE, 9)


def test_u11_on_a_win_only_the_pound_counts():
    state = spun((CHERRY,) * 3, (4, QUERY, POUND), letters=2)
    assert (state.letters, state.pot, state.phase) == (2, 2, s.WIN)


def test_u13_random_lamps_are_even_and_too_quick_to_aim_at():
    for state, choices in ((machine(phase=s.CHOICE), 4), (machine(phase=s.STRIP), 5)):
        counts = Counter(lamps(state, 2000))
        assert len(counts) == choices and {ms for _, ms in counts} == {60}
        assert all(abs(count * choices - 2000) < 300 for count in counts.values())
    assert [NUDGES[rung] for rung in flashes.lamps(machine(phase=s.STRIP))] == [1, 2, 3, 4, 6]


def test_r26_r27_u19_the_cashpot_fills_coin_by_coin():
    assert machine().pot == 1 and spun(marks=(POUND, 0, POUND)).pot == 3
    state = spun(marks=(POUND,) * 3, pot=14)
    assert (state.score, state.pot) == (750, 3)


def test_r54_r55_u27_the_bottom_three_buttons_toggle_holds():
    assert live(machine()) == START, "U16: no hold on the first spin"
    state = machine(holds_offered=1)
    stops = state.stops
    for button in "14566":
        press(state, button)
    press(state, START)
    assert state.stops[:2] == stops[:2] and state.stops[2] != stops[2]


@pytest.mark.parametrize(("symbol", "percent"), [(MELON, 25), (BELL, 20)])
def test_r56_u15_a_hold_is_less_likely_after_a_spun_win_above_two_pounds(symbol, percent):
    for draw, offered in ((percent - 1, 1), (percent, 0)):
        state = spun([symbol] * 3)
        press(state, GAMBLE, 1)
        state.chance = Loaded(draw)
        press(state, COLLECT)
        assert state.holds_offered == offered


def test_u16_loop_3_holding_a_win_pays_again_for_a_credit():
    state = spun([DOUBLE_BAR] * 3, holds_offered=1, held=7)
    assert (state.score, state.credits) == (480, 29)


def test_u17_loop_4_held_numbers_count_again_and_held_pounds_do_not():
    state = spun(marks=(POUND, 3, POUND), holds_offered=1, held=0b011, then=(99, 0))
    assert (state.pot, state.letters) == (2, 3)


def test_money_is_written_from_whole_pence():
    assert [money(p) for p in (0, 20, 100, 480, 12345)] == [
        "£0.00",
        "20p",
        "£1.00",
        "£4.80",
        "£123.45",
    ]


@settings(max_examples=60)
@given(st.binary(max_size=4), st.randoms(use_true_random=True))
def test_whatever_is_pressed_and_whenever(seed, random):
    state, awarded = machine(seed=seed), 0
    while state.phase != s.OVER:
        assert live(state), "every state has a way on"
        before, credits = saves.record(state), state.credits
        button = random.choice(random.choice([live(state), "123456789*0#."]))
        lit = (
            random.choice(flashes.lamps(state))
            if state.letters < 9 or state.phase != s.LETTERS
            else 0
        )
        resumed, dead = saves.restore(before, REELS), button not in live(state)
        events = press(state, button, lit)
        assert press(resumed, button, lit) == events and saves.record(resumed) == saves.record(
            state
        )
        assert not dead or (saves.record(state), events) == (before, [])
        awarded += sum(getattr(event, "pence", 0) for event in events)
        assert state.score == awarded and 1 <= state.pot <= 15 and len(before) + 6 <= 40
        assert state.credits == credits - (button == START and not dead)


def test_skill_pays_and_features_come_five_to_eight_times_a_game():
    means = []
    for skill in bench.SKILLS:
        scores, features, _ = bench.play(skill, 60, seed=1, timed=1)
        means.append(sum(scores) / 6000)
        assert 4.5 < features.total() / 60 < 8
    assert means == sorted(means) and 8 < means[0] < 18 and 45 < means[-1] < 80
