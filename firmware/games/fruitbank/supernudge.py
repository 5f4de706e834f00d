"""SUPERNUDGE: win some nudges, gamble them for more, then line up a win."""

from __future__ import annotations

from firmware.games.fruitbank.reels import STOPS
from firmware.games.fruitbank.state import (
    ALL_REELS,
    COLLECT,
    DOWN_BUTTONS,
    GAMBLE,
    NUDGE_LADDER,
    NUDGES,
    NUDGING,
    STRIP,
    UNLIMITED,
    UP_BUTTONS,
    State,
)


def begin(state: State) -> None:
    stops = state.stops
    while state.reels.rung(stops):  # or a repeat would be paid for the last win again
        stops = state.random_stops(ALL_REELS)
    if stops is not state.stops:
        state.spin(ALL_REELS, stops)
    state.enter(STRIP)


def live(state: State) -> str:
    if state.phase == NUDGING:
        return UP_BUTTONS + DOWN_BUTTONS + COLLECT
    return GAMBLE if state.phase == STRIP else COLLECT + GAMBLE


def press(state: State, button: str, lit: int) -> None:
    if state.phase == STRIP:
        state.tell("gamble", 1)
        state.rung = lit
        state.enter(NUDGE_LADDER)
    elif state.phase == NUDGE_LADDER:
        if button == GAMBLE:
            state.tell("gamble", lit)
            state.rung += 1 if lit else -1
            state.streak += 1
            if lit and NUDGES[state.rung] != UNLIMITED:
                return
        state.enter(NUDGING)
        _leave(state, NUDGES[state.rung])
    elif button == COLLECT:
        _leave(state, 0)
    else:
        _nudge(state, (int(button) - 1) % 3, 1 if button in UP_BUTTONS else -1)


def _nudge(state: State, reel: int, step: int) -> None:
    state.stops[reel] = (state.stops[reel] + step) % STOPS
    state.tell("nudge", reel, step)
    rung = state.reels.rung(state.stops)
    if rung:
        state.offer(rung)
    elif state.count != UNLIMITED:
        _leave(state, state.count - 1)


def _leave(state: State, nudges: int) -> None:
    state.count = nudges
    if not nudges:
        state.award(0, "NO NUDGES LEFT")
        state.finish()
