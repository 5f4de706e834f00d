"""SPINAWIN: the reels spin to three alike."""

from __future__ import annotations

from firmware.games.fruitbank.reels import LADDER
from firmware.games.fruitbank.state import ALL_REELS, State


def begin(state: State) -> None:
    reels, stops = state.reels, state.random_stops(ALL_REELS)
    symbol = reels.symbol(0, stops[0])
    for reel in (1, 2):
        stops[reel] -= reels.steps_down_to(reel, stops[reel], symbol)
    state.spin(ALL_REELS, stops)
    state.award(LADDER[reels.rung(stops)], "SPINAWIN")
    state.finish()
