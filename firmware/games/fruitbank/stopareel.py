"""STOPAREEL: pick the left reel's symbol from up to five, and the others hunt for it."""

from __future__ import annotations

from firmware.games.fruitbank.reels import LADDER, PAIR, STOPS
from firmware.games.fruitbank.state import COLLECT, SPINS, STOPPING, WAIT, State


def begin(state: State) -> None:
    state.spin(0b111 if state.repeats else 0b001)  # or a repeat would start on the last win
    state.enter(STOPPING)
    state.count = 1


def live(state: State) -> str:
    return COLLECT + WAIT


def press(state: State, button: str, lit: int) -> None:
    if button == WAIT and state.count < SPINS:
        state.count += 1
        state.spin(0b001)
        return
    reels, stops = state.reels, state.stops
    symbol = reels.symbol(0, stops[0])
    second, third = (reels.steps_down_to(reel, stops[reel], symbol) for reel in (1, 2))
    if second:  # all stops when reel 2 finds it; if it was there already, reel 3 runs on
        third = min(third, second)
    state.stops = [stops[0], (stops[1] - second) % STOPS, (stops[2] - third) % STOPS]
    state.tell("hunt", [0, second, third])
    rung = reels.rung(state.stops)
    state.award(LADDER[rung], "REEL 2 FOUND IT FIRST" if rung == PAIR else "STOPAREEL")
    state.finish()
