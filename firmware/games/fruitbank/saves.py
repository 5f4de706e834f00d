"""The machine's save record, and the options that outlive a game."""

from __future__ import annotations

import struct

from firmware.games.chance import STATE_BYTES, Chance
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.reels import JACKPOT, STOPS, Reels
from firmware.games.fruitbank.state import FULL_POT, NO_FEATURE, OVER, WORD, State

MACHINE, OPTIONS, NAME = 0, 1, 2  # slots
SCORES = {30: 3, 50: 4}  # the slot for each length of game
# One byte each, with the most that it may hold.
_FIELDS = (
    ("length", 50),
    ("credits", 50),
    ("phase", OVER),
    ("pot", FULL_POT - 1),
    ("letters", len(WORD)),
    ("holds_offered", 1),
    ("held", 7),
    ("spun_rung", JACKPOT),
    ("feature", NO_FEATURE),
    ("repeats", 255),
    ("rung", JACKPOT),
    ("streak", 99),
    ("count", 99),
)
_REST = "<I3H6s"  # score, stops, the generator


def record(state: State) -> bytes:
    stops = state.stops
    rest = struct.pack(_REST, state.score, stops[0], stops[1], stops[2], state.chance.state())
    return bytes([getattr(state, name) for name, _ in _FIELDS]) + rest


def restore(data: bytes, reels: Reels) -> State:
    """Raises ValueError for a record that no game could have left."""
    if len(data) != len(_FIELDS) + struct.calcsize(_REST):
        raise ValueError
    score, first, second, third, chance = struct.unpack(_REST, data[len(_FIELDS) :])
    state = State(reels, Chance(chance), 0)
    state.score, state.stops = score, [first, second, third]
    for (name, most), value in zip(_FIELDS, data):
        if value > most:
            raise ValueError
        setattr(state, name, value)
    sound = state.length in SCORES and state.pot and max(state.stops) < STOPS and score < 10**7
    if not (sound and _fits_its_phase(state)):
        raise ValueError
    return state


def _fits_its_phase(state: State) -> bool:
    nudging = state.feature == phases.SUPERNUDGE
    staked = 0 < state.count <= min(state.pot, FULL_POT - state.pot)
    return {
        phases.READY: state.credits > 0 and state.feature == NO_FEATURE,
        phases.WIN: 0 < state.rung < JACKPOT,
        phases.LETTERS: state.letters < len(WORD),
        phases.COINS: state.feature == phases.CASHPLUS and staked,
        phases.STRIP: nudging,
        phases.NUDGE_LADDER: nudging and 0 < state.rung < 8,
        phases.NUDGING: nudging and state.count > 0,
        phases.STOPPING: state.feature == phases.STOPAREEL and 0 < state.count <= 5,
        phases.REPEAT: state.feature != NO_FEATURE,
    }.get(state.phase, True)


class Options:
    def __init__(self, data: bytes, fresh_seed: bytes) -> None:
        known = len(data) == STATE_BYTES + 2 and data[-2] in SCORES
        self.seed = data[:STATE_BYTES] if known else fresh_seed  # of the reels
        self.credits = data[-2] if known else 30
        self.always_new_reels = known and data[-1] > 0

    def record(self) -> bytes:
        return self.seed + bytes([self.credits, self.always_new_reels])
