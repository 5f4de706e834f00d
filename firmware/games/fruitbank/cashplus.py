"""CASHPLUS: each coin of the pot that is staked flashes as two, to be won or lost together."""

from __future__ import annotations

from firmware.games.fruitbank.state import COIN, COINS, COLLECT, FULL_POT, GAMBLE, STAKE, State


def begin(state: State) -> None:
    state.enter(COINS)
    state.count = 1


def live(state: State) -> str:
    room = state.count < state.pot and state.pot + state.count < FULL_POT
    return (STAKE if room else "") + COLLECT + GAMBLE


def press(state: State, button: str, lit: int) -> None:
    if button == STAKE:
        state.count += 1
        return
    coins = state.pot  # the steady coins and half the flashing ones
    if button == GAMBLE:
        state.tell("gamble", lit)
        coins += state.count if lit else -state.count
        if lit and coins < FULL_POT:
            state.pot, state.count = coins, 1
            state.streak += 1
            return
    state.award(coins * COIN, "CASHPOT" if coins == FULL_POT else "CASHPLUS")
    state.pot = 1
    state.finish()
