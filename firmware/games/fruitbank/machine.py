"""FRUITBANK's rules: a button and what was lit go in, and what happened comes out."""

from __future__ import annotations

from firmware.games.fruitbank.reels import JACKPOT, POUND, QUERY
from firmware.games.fruitbank.state import (
    ALL_REELS,
    CHOICE,
    COIN,
    COLLECT,
    DOWN_BUTTONS,
    FEATURES,
    FULL_POT,
    GAMBLE,
    LETTERS,
    OVER,
    READY,
    REPEAT,
    START,
    WIN,
    WORD,
    State,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _feature(state: State) -> Any:
    """The module of the feature in play. Each is imported when won, so the game opens sooner."""
    name = "firmware.games.fruitbank." + FEATURES[state.feature].lower()
    return __import__(name, None, None, ["begin"])


def live(state: State) -> str:
    """The buttons that do something now."""
    phase = state.phase
    if phase == READY:
        return START + (DOWN_BUTTONS if state.holds_offered else "")
    if phase == WIN:
        return COLLECT + GAMBLE
    if phase in (LETTERS, CHOICE, REPEAT):
        return GAMBLE
    return "" if phase == OVER else _feature(state).live(state)


def press(state: State, button: str, lit: int = 0) -> list[tuple[Any, ...]]:
    """For GAMBLE, `lit` is the lamp that was showing: one of `flashes.lamps(state)`."""
    state.events = []
    phase = state.phase
    if button not in live(state):
        pass
    elif button == START:
        _start(state)
    elif phase == READY:
        state.held ^= 1 << DOWN_BUTTONS.index(button)
    elif phase == WIN:
        _climb(state, button, lit)
    elif phase == LETTERS:
        _light(state, lit + 1, False)
    elif phase == CHOICE:
        state.feature = lit
        _play_feature(state)
    elif phase == REPEAT:
        state.tell("gamble", lit)
        if lit:
            state.repeats = min(state.repeats + 1, 255)  # only the speed depends on it
            _play_feature(state)
        else:
            state.ready()
    else:
        _feature(state).press(state, button, lit)
    return state.events


def _start(state: State) -> None:
    state.credits -= 1
    moving = ALL_REELS ^ state.held
    state.spin(moving)
    marks = [state.reels.mark(reel, state.stops[reel]) for reel in range(3)]
    for reel in range(3):
        if marks[reel] == POUND and moving >> reel & 1:
            _add_coin(state)
    state.spun_rung = state.reels.rung(state.stops)
    if state.spun_rung:
        state.offer(state.spun_rung)
    else:
        numbers = sum(mark for mark in marks if mark < QUERY)
        _light(state, state.letters + numbers, QUERY in marks)


def _add_coin(state: State) -> None:
    state.pot += 1
    state.tell("pot", state.pot)
    if state.pot == FULL_POT:
        state.award(FULL_POT * COIN, "CASHPOT")
        state.pot = 1
        state.tell("pot", 1)


def _light(state: State, letters: int, gamble: bool) -> None:
    state.letters = min(letters, len(WORD))
    state.tell("letters", state.letters)
    if state.letters == len(WORD):
        state.enter(CHOICE)
    elif gamble:
        state.enter(LETTERS)
    else:
        state.ready()


def _climb(state: State, button: str, lit: int) -> None:
    if button == GAMBLE:
        state.tell("gamble", lit)
        state.rung += 1 if lit else -1
        state.streak += 1
        if lit and state.rung < JACKPOT:
            return
    state.pay_rung()


def _play_feature(state: State) -> None:
    state.tell("feature", state.feature)
    _feature(state).begin(state)
