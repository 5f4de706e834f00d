"""The rules of the four features."""

from __future__ import annotations

from firmware.games.fruitbank import events
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.reels import LADDER, PAIR, STOPS
from firmware.games.fruitbank.state import (
    ALL_REELS,
    COIN,
    COLLECT,
    FULL_POT,
    GAMBLE,
    NUDGES,
    SPINS,
    STAKE,
    UNLIMITED,
    UP_BUTTONS,
    WAIT,
    State,
)

_LEFT_REEL = 0b001


def begin(state: State) -> None:
    state.tell(events.Featured(state.feature))
    (_cashplus, _supernudge, _spinawin, _stopareel)[state.feature](state)


def _cashplus(state: State) -> None:
    """Each coin of the pot that is staked flashes as two, to be won or lost together."""
    state.enter(phases.COINS)
    state.count = 1


def press_coins(state: State, button: str, lit: int) -> None:
    if button == STAKE:
        state.count += 1
        return
    coins = state.pot  # the steady coins and half the flashing ones
    if button == GAMBLE:
        state.gamble(lit)
        coins += state.count if lit else -state.count
        if lit and coins < FULL_POT:
            state.pot, state.count = coins, 1
            return
    state.award(coins * COIN, events.CASHPOT_PRIZE if coins == FULL_POT else events.FEATURE_PRIZE)
    state.pot = 1
    state.finish()


def _supernudge(state: State) -> None:
    """Win some nudges, gamble them for more, then line up a win."""
    stops = state.stops
    while state.reels.rung(stops):  # or a repeat would be paid for the last win again
        stops = state.random_stops(ALL_REELS)
    if stops is not state.stops:
        state.spin(ALL_REELS, stops)
    state.enter(phases.STRIP)


def press_strip(state: State, button: str, lit: int) -> None:
    state.tell(events.Gambled(1))
    state.rung = lit
    state.enter(phases.NUDGE_LADDER)


def press_nudge_ladder(state: State, button: str, lit: int) -> None:
    if button == GAMBLE:
        state.gamble(lit)
        state.rung += 1 if lit else -1
        if lit and NUDGES[state.rung] != UNLIMITED:
            return
    state.enter(phases.NUDGING)
    _leave_nudges(state, NUDGES[state.rung])


def press_nudging(state: State, button: str, lit: int) -> None:
    if button == COLLECT:
        _leave_nudges(state, 0)
        return
    reel, step = (int(button) - 1) % 3, 1 if button in UP_BUTTONS else -1
    state.stops[reel] = (state.stops[reel] + step) % STOPS
    state.tell(events.Nudged(reel, step))
    rung = state.reels.rung(state.stops)
    if rung:
        state.offer(rung)
    elif state.count != UNLIMITED:
        _leave_nudges(state, state.count - 1)


def _leave_nudges(state: State, count: int) -> None:
    state.count = count
    if not count:
        state.award(0, events.NO_NUDGES)
        state.finish()


def _spinawin(state: State) -> None:
    """The reels spin to three alike."""
    reels, stops = state.reels, state.random_stops(ALL_REELS)
    symbol = reels.symbol(0, stops[0])
    for reel in (1, 2):
        stops[reel] -= reels.steps_down_to(reel, stops[reel], symbol)
    state.spin(ALL_REELS, stops)
    state.award(LADDER[reels.rung(stops)], events.FEATURE_PRIZE)
    state.finish()


def _stopareel(state: State) -> None:
    """Pick the left reel's symbol from up to five, and the others hunt for it."""
    state.spin(ALL_REELS if state.repeats else _LEFT_REEL)  # a repeat must not start on a win
    state.enter(phases.STOPPING)
    state.count = 1


def press_stopping(state: State, button: str, lit: int) -> None:
    if button == WAIT and state.count < SPINS:
        state.count += 1
        state.spin(_LEFT_REEL)
        return
    reels, stops = state.reels, state.stops
    symbol = reels.symbol(0, stops[0])
    second, third = (reels.steps_down_to(reel, stops[reel], symbol) for reel in (1, 2))
    if second:  # all stops when reel 2 finds it; if it was there already, reel 3 runs on
        third = min(third, second)
    state.stops = [stops[0], (stops[1] - second) % STOPS, (stops[2] - third) % STOPS]
    state.tell(events.Hunted([0, second, third]))
    rung = reels.rung(state.stops)
    state.award(LADDER[rung], events.PIPPED if rung == PAIR else events.FEATURE_PRIZE)
    state.finish()
