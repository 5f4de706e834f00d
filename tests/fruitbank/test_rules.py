"""The machine's rules, its lamps' timing and its save record."""

import copy
import struct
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
    return list(islice(flashes.rhythm(state, seeded(b"")), count))


def told(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_each_reel_has_500_stops_in_fixed_numbers():
    for reels in (REELS, Reels(b"others")):
        for reel in range(3):
            symbols = Counter(reels.symbol(reel, stop) for stop in range(500))
            marks = Counter(reels.mark(reel, stop) for stop in range(500))
            assert [symbols[kind] for kind in range(8)] == [120, 100, 80, 60, 50, 40, 30, 20]
            assert tuple(marks[kind] for kind in range(7)) == MARK_COUNTS


def test_the_seed_decides_the_strips():
    def strips(seed):
        reels = Reels(seed)
        return [tuple(reels.symbol(reel, stop) for stop in range(500)) for reel in range(3)]

    assert strips(b"abcdef") == strips(b"abcdef")
    assert len({*strips(b"abcdef"), *strips(b"abcdeg")}) == 6


@pytest.mark.parametrize(("symbol", "pence"), list(enumerate([40, 60, 100, 160, 200, 240, 300])))
def test_three_alike_may_be_collected(symbol, pence):
    state = spun([symbol] * 3)
    assert live(state) == (COLLECT, GAMBLE) and state.score == 0
    press(state, COLLECT)
    assert (state.score, state.credits, state.phase) == (pence, 29, s.READY)


def test_double_bars_pay_the_jackpot_with_no_gamble():
    state = spun([DOUBLE_BAR] * 3)
    assert (state.score, state.phase) == (480, s.READY)


def test_only_a_left_pair_pays():
    assert LADDER[spun((BAR, BAR, PLUM)).rung] == 20
    assert spun((BAR, PLUM, BAR)).phase == spun((PLUM, BAR, BAR)).phase == s.READY


def test_the_last_credit_finishes_its_gamble_and_ends_the_game():
    state = spun((BAR, BAR, PLUM), credits=1, letters=5)
    assert (state.credits, state.phase) == (0, s.WIN)
    press(state, COLLECT)
    assert (state.phase, state.letters, live(state)) == (s.OVER, 0, ())
    state = spun(marks=(4, 4, 1), credits=1)
    press(state, GAMBLE, s.SPINAWIN)
    press(state, GAMBLE, 1)
    assert state.phase == s.REPEAT


def test_the_ladder_climbs_to_the_jackpot():
    state = spun((BAR, BAR, PLUM))
    seen = []
    while state.phase == s.WIN:
        seen.append(LADDER[state.rung])
        press(state, GAMBLE, 1)
    assert seen == [20, 40, 60, 100, 160, 200, 240, 300] and state.score == 480


@pytest.mark.parametrize(("symbols", "paid"), [((BAR, BAR, PLUM), 0), ((MELON,) * 3, 160)])
def test_stopping_below_pays_the_rung_below(symbols, paid):
    state = spun(symbols)
    press(state, GAMBLE, 0)
    assert (state.score, state.phase) == (paid, s.READY)


def test_the_flashing_slows_snaps_back_and_quickens_with_success():
    times = [ms for _, ms in lamps(machine(phase=s.WIN), 60)]
    snap = times.index(60, 2)
    assert times[:snap] == sorted(times[:snap]) and (times[0], times[snap - 1]) == (60, 250)
    assert 4000 <= sum(times[:snap]) < 5000
    slowest = [max(ms for _, ms in lamps(machine(phase=s.WIN, streak=n), 99)) for n in range(7)]
    assert slowest == sorted(set(slowest), reverse=True)


@pytest.mark.parametrize("phase", [s.WIN, s.NUDGE_LADDER])
@pytest.mark.parametrize("streak", range(8))
def test_waiting_helps_in_every_gamble_of_a_climb(phase, streak):
    times = [ms for _, ms in lamps(machine(phase=phase, streak=streak), 99)]
    assert max(times) >= 1.5 * times[0] == 1.5 * min(times)


@pytest.mark.parametrize(
    ("fields", "fair"),
    [({"phase": s.WIN}, 0.5), ({"phase": s.REPEAT}, 0.5), ({"phase": s.COINS, "streak": 3}, 0.2)],
)
def test_no_moment_after_a_restart_is_better_than_a_blind_press(fields, fair):
    chance, state = seeded(b""), machine(**fields)
    starts = [
        [lamp for lamp, ms in islice(flashes.flashes(state, chance), 12) for _ in range(ms)]
        for _ in range(400)
    ]
    for ms in range(0, 600, 20):
        assert sum(start[ms] == 1 for start in starts) / 400 < fair + 0.08, ms
    first_lamps = [start[start.count(None)] for start in starts]
    assert abs(sum(first_lamps) / 400 - fair) < 0.07, "nor is pressing again and again"


@pytest.mark.parametrize(("before", "marks", "after"), [(0, (1, 0, 4), 5), (3, (2, 2, 0), 7)])
def test_numbers_light_letters_which_stay_only_if_held(before, marks, after):
    assert spun(marks=marks, letters=before, then=(99, 54)).letters == after
    lost = spun(marks=marks, letters=before, then=(99, 55))
    assert told(lost.events, s.Spelled) == [(after,)] and lost.letters == 0


def test_a_query_gambles_once_for_the_unlit_letters():
    state = spun(marks=(QUERY, 3, QUERY))
    assert (state.phase, flashes.lamps(state)) == (s.LETTERS, [3, 4, 5, 6, 7, 8])
    short = copy.copy(state)
    assert told(press(short, GAMBLE, 5), s.Spelled) == [(6,)] and short.phase == s.READY
    press(state, GAMBLE, 8)
    assert state.phase == s.CHOICE
    full = spun(marks=(4, QUERY, 4), letters=3)
    assert (full.phase, full.letters) == (s.CHOICE, 9)


def test_on_a_win_only_the_pound_counts():
    state = spun((CHERRY,) * 3, (4, QUERY, POUND), letters=2)
    assert (state.letters, state.pot, state.phase) == (2, 2, s.WIN)


def test_random_lamps_are_even_and_too_quick_to_aim_at():
    for state, choices in ((machine(phase=s.CHOICE), 4), (machine(phase=s.STRIP), 5)):
        counts = Counter(lamps(state, 2000))
        assert len(counts) == choices and {ms for _, ms in counts} == {60}
        assert all(abs(count * choices - 2000) < 300 for count in counts.values())
    assert [NUDGES[rung] for rung in flashes.lamps(machine(phase=s.STRIP))] == [1, 2, 3, 4, 6]


def test_the_cashpot_fills_coin_by_coin():
    assert machine().pot == 1 and spun(marks=(POUND, 0, POUND)).pot == 3
    state = spun(marks=(POUND,) * 3, pot=14)
    assert (state.score, state.pot) == (750, 3)


def test_the_bottom_three_buttons_toggle_holds():
    assert live(machine()) == (START,), "no hold on the first spin"
    state = machine(holds_offered=1)
    stops = state.stops
    for button in (s.UP_BUTTONS[0], *s.DOWN_BUTTONS, s.DOWN_BUTTONS[2]):
        press(state, button)
    press(state, START)
    assert state.stops[:2] == stops[:2] and state.stops[2] != stops[2]


@pytest.mark.parametrize(("symbol", "percent"), [(MELON, 25), (BELL, 20)])
def test_a_hold_is_less_likely_after_a_spun_win_above_two_pounds(symbol, percent):
    for draw, offered in ((percent - 1, 1), (percent, 0)):
        state = spun([symbol] * 3)
        press(state, GAMBLE, 1)
        state.chance = Loaded(draw)
        press(state, COLLECT)
        assert state.holds_offered == offered


def test_holding_a_win_pays_again_for_a_credit():
    state = spun([DOUBLE_BAR] * 3, holds_offered=1, held=7)
    assert (state.score, state.credits) == (480, 29)


def test_held_numbers_count_again_and_held_pounds_do_not():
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
        button = random.choice(random.choice([live(state), range(s.WAIT + 1)]))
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
        awarded += sum(event.pence for event in told(events, s.Paid))
        assert state.score == awarded and 1 <= state.pot <= 15 and len(before) + 6 < 38
        assert state.credits == credits - (button == START and not dead)


def test_skill_pays_and_features_come_five_to_eight_times_a_game():
    means = []
    for skill in bench.SKILLS:
        sitting = bench.play(skill, 60, seed=1, timed=1)
        means.append(sum(state.score for state in sitting.games) / 6000)
        assert 4.5 < sitting.features.total() / 60 < 8
        assert 5 < sitting.filled < 25, "the carried cashpot comes every few games"
    assert means == sorted(means) and 8 < means[0] < 18 and 45 < means[-1] < 90


def test_the_first_releases_records_open_whole():
    fields = bytes([50, 41, s.COINS, 6, 9, 0, 0, 0, s.CASHPLUS, 2, 3, 1, 4])
    state = saves.restore(fields + struct.pack("<I3H6s", 12340, 1, 250, 499, b"abcdef"), REELS)
    assert (state.length, state.credits, state.phase, state.pot) == (50, 41, s.COINS, 6)
    assert (state.letters, state.repeats, state.rung, state.streak, state.count) == (9, 2, 3, 1, 4)
    assert (state.score, state.stops, state.gambles) == (12340, [1, 250, 499], 0)
    options = saves.Options(b"abcdef" + bytes([50, 1]), b"unused")
    assert vars(options) == {"seed": b"abcdef", "credits": 50, "always_new_reels": True, "pot": 1}


def test_the_counts_for_the_records_stop_at_what_a_save_can_hold():
    most = {"jackpots": 255, "cashpots": 255, "gambles": 999, "gambles_won": 999}
    state = machine(phase=s.WIN, rung=8, **most)
    press(state, GAMBLE, 1)
    assert vars(saves.restore(saves.record(state), REELS)).items() >= most.items()
