"""FRUITBANK's rules: a button and what was lit go in, and what happened comes out."""

from __future__ import annotations

from firmware.games.fruitbank import events, features
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.reels import JACKPOT, POUND, QUERY
from firmware.games.fruitbank.state import (
    ALL_REELS,
    COIN,
    COLLECT,
    DOWN_BUTTONS,
    FULL_POT,
    GAMBLE,
    STAKE,
    START,
    UP_BUTTONS,
    WAIT,
    WORD,
    State,
)


def live(state: State) -> str:
    """The buttons that do something now."""
    buttons = _PHASES[state.phase][0]
    if state.phase == phases.READY and state.holds_offered:
        return buttons + DOWN_BUTTONS
    if state.phase == phases.COINS and state.count < min(state.pot, FULL_POT - state.pot):
        return STAKE + buttons
    return buttons


def press(state: State, button: str, lit: int = 0) -> list[object]:
    """Returns the events. For GAMBLE, `lit` is the lamp that showed: one of `flashes.lamps`."""
    state.events = []
    if button in live(state):
        _PHASES[state.phase][1](state, button, lit)
    return state.events


def _press_ready(state: State, button: str, lit: int) -> None:
    if button != START:
        state.held ^= 1 << DOWN_BUTTONS.index(button)
        return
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
    state.tell(events.Banked(state.pot))
    if state.pot == FULL_POT:
        state.award(FULL_POT * COIN, events.CASHPOT_PRIZE)
        state.pot = 1
        state.tell(events.Banked(1))


def _light(state: State, letters: int, gamble: bool) -> None:
    state.letters = min(letters, len(WORD))
    state.tell(events.Spelled(state.letters))
    if state.letters == len(WORD):
        state.enter(phases.CHOICE)
    elif gamble:
        state.enter(phases.LETTERS)
    else:
        state.ready()


def _press_win(state: State, button: str, lit: int) -> None:
    if button == GAMBLE:
        state.gamble(lit)
        state.rung += 1 if lit else -1
        if lit and state.rung < JACKPOT:
            return
    state.pay_rung()


def _press_letters(state: State, button: str, lit: int) -> None:
    _light(state, lit + 1, False)


def _press_choice(state: State, button: str, lit: int) -> None:
    state.feature = lit
    features.begin(state)


def _press_repeat(state: State, button: str, lit: int) -> None:
    state.gamble(lit)
    if lit:
        state.repeats = min(state.repeats + 1, 255)  # only the speed depends on it
        features.begin(state)
    else:
        state.ready()


# Each phase's buttons, and the rule for a press of one.
_PHASES = {
    phases.READY: (START, _press_ready),
    phases.WIN: (COLLECT + GAMBLE, _press_win),
    phases.LETTERS: (GAMBLE, _press_letters),
    phases.CHOICE: (GAMBLE, _press_choice),
    phases.COINS: (COLLECT + GAMBLE, features.press_coins),
    phases.STRIP: (GAMBLE, features.press_strip),
    phases.NUDGE_LADDER: (COLLECT + GAMBLE, features.press_nudge_ladder),
    phases.NUDGING: (UP_BUTTONS + DOWN_BUTTONS + COLLECT, features.press_nudging),
    phases.STOPPING: (COLLECT + WAIT, features.press_stopping),
    phases.REPEAT: (GAMBLE, _press_repeat),
    phases.OVER: ("", _press_ready),
}
