"""FRUITBANK's saves, made to order."""

from itertools import count
from typing import Any

from firmware.games.chance import seeded
from firmware.games.fruitbank import records, rules
from firmware.games.fruitbank import saves as fruitbank
from firmware.games.fruitbank.reels import STOPS, Reels
from firmware.games.fruitbank.state import FULL_POT, START, State
from host_sim.stage.shelves import score_table, shelf, used
from host_sim.virtual.flash import Nvm

REELS = Reels(seeded(b"stage").state())


def stop_for(reel: int, symbol: int, mark: int = 0) -> int:
    wanted = (symbol, mark)
    return next(
        at for at in range(STOPS) if (REELS.symbol(reel, at), REELS.mark(reel, at)) == wanted
    )


def machine(line: tuple[int, int, int] = (0, 1, 2), seed: bytes = b"", **fields: Any) -> State:
    state = State(REELS, seeded(seed), 30)
    state.stops = [stop_for(reel, symbol) for reel, symbol in enumerate(line)]
    vars(state).update(fields)
    return state


def about_to_fill_the_pot() -> State:
    """Its next spin brings the fifteenth coin."""
    for seed in count():
        state = machine(seed=b"%d" % seed, pot=FULL_POT - 1)
        rules.press(state, START)
        if state.cashpots:
            break
    return machine(seed=b"%d" % seed, pot=FULL_POT - 1)


def with_machine(state: State, nvm: Nvm | None = None) -> Nvm:
    nvm = used() if nvm is None else nvm
    options = fruitbank.Options(b"", state.reels.seed).record()
    shelf(nvm, "fruitbank").put(
        {fruitbank.MACHINE: fruitbank.record(state), fruitbank.OPTIONS: options}
    )
    return nvm


def fill(nvm: Nvm) -> None:
    """All that FRUITBANK can save."""
    with_machine(machine(), nvm)
    top = score_table([f"HIGH ROLLER{place}" for place in range(10)], 9000, 500)
    tables = dict.fromkeys(fruitbank.SCORES.values(), top)
    rest = {fruitbank.NAME: b"HIGH ROLLER0", fruitbank.RECORDS: records.blank()}
    shelf(nvm, "fruitbank").put(tables | rest)
