"""FRUITBANK, played by a model of a player against the real rules and flash timings.

The player aims at the middle of the longest winning flash and misses by a Gaussian error.
Skill is the chance of hitting the win ladder's first gamble; 0.5 is pressing blindly.
"""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from types import SimpleNamespace
from typing import Any, NamedTuple

from firmware.games.chance import seeded
from firmware.games.fruitbank import flashes, rules
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.animation import Animation
from firmware.games.fruitbank.face import Face
from firmware.games.fruitbank.reels import JACKPOT, LADDER, Reels
from firmware.games.fruitbank.state import (
    COLLECT,
    GAMBLE,
    PAUSE_MS,
    STAKE,
    START,
    WAIT,
    State,
)
from firmware.ui.screen import Screen

SKILLS = {0.5: None, 0.85: 87.0, 0.95: 64.0, 1.0: 44.0}  # the timing error's deviation in ms
_DECIDING_MS = 700
_AIMED = (phases.WIN, phases.NUDGE_LADDER, phases.COINS, phases.REPEAT)


@cache
def _timeline(phase: int, streak: int, repeats: int) -> list[tuple[int, int]]:
    state: Any = SimpleNamespace(phase=phase, streak=streak, repeats=repeats)
    return list(islice(flashes.rhythm(state, seeded(b"lamps")), 120))


@cache
def _target(phase: int, streak: int, repeats: int) -> tuple[float, int]:
    """When to press, and how long the lamp is lit for."""
    elapsed, best = 0, (0.0, 0)
    for lamp, ms in _timeline(phase, streak, repeats)[:60]:
        if lamp and ms > best[1]:
            best = (elapsed + ms / 2, ms)
        elapsed += ms
    return best


class Player:
    """Chooses each press, and adds up the time that it takes."""

    def __init__(self, error: float | None, seed: int) -> None:
        self._error = error
        self._random = random.Random(seed)
        self.waited = 0.0

    def _hit_chance(self, phase: int, streak: int) -> float:
        if self._error is None:
            return 0.5
        window = _target(phase, streak, 0)[1]
        return max(2 * statistics.NormalDist(0, self._error).cdf(window / 2) - 1, 0.5)

    def _worth(self, rung: int, streak: int) -> float:
        """Of a rung of the win ladder, gambling on only while that pays."""
        if rung == JACKPOT:
            return LADDER[rung]
        hit = self._hit_chance(phases.WIN, streak)
        gamble = hit * self._worth(rung + 1, streak + 1) + (1 - hit) * LADDER[rung - 1]
        return max(LADDER[rung], gamble)

    def _lit(self, state: State) -> int:
        key = (state.phase, state.streak, state.repeats)
        aimable = state.phase in _AIMED and _target(*key)[1] > flashes.FASTEST_MS
        if self._error is None or not aimable:
            return self._random.choice(flashes.lamps(state))
        moment = self._random.gauss(_target(*key)[0], self._error)
        self.waited += moment
        for lamp, ms in _timeline(*key):
            moment -= ms
            if moment < 0:
                return lamp
        return 0

    def choose(self, state: State) -> tuple[int, int]:
        """A button, and the lamp that is lit when it goes down."""
        self.waited += _DECIDING_MS
        button = self._button(state)
        return button, self._lit(state) if button == GAMBLE else 0

    def _button(self, state: State) -> int:
        phase = state.phase
        symbols = [state.reels.symbol(reel, state.stops[reel]) for reel in range(3)]
        if phase == phases.READY:
            for reel in range(3 * state.holds_offered):
                if symbols.count(symbols[reel]) > 1 and not state.held >> reel & 1:
                    return phases.DOWN_BUTTONS[reel]
            return START
        if phase == phases.WIN:
            return GAMBLE if self._worth(state.rung, state.streak) > LADDER[state.rung] else COLLECT
        if phase in (phases.COINS, phases.NUDGE_LADDER):
            if self._hit_chance(phase, state.streak) < 0.65:
                return COLLECT
            return STAKE if STAKE in rules.live(state) else GAMBLE
        if phase == phases.STOPPING:
            self.waited += 0 if symbols[0] >= 3 else PAUSE_MS - _DECIDING_MS
            return COLLECT if symbols[0] >= 3 else WAIT
        return self._nudge(state) if phase == phases.NUDGING else GAMBLE

    def _nudge(self, state: State) -> int:
        """Towards the best win in reach, third reel first, as one who has learned the strips."""
        steps = sorted(range(-min(state.count, 40), min(state.count, 40) + 1), key=abs)
        nearest = [
            {state.reels.symbol(reel, state.stops[reel] + step): step for step in reversed(steps)}
            for reel in range(3)
        ]
        for reels in ((2, 0, 1), (0, 1)):
            for symbol in reversed(range(8)):
                moves = [(reel, nearest[reel].get(symbol, 999)) for reel in reels]
                if 0 < sum(abs(step) for _, step in moves) <= state.count:
                    reel, step = next(move for move in moves if move[1])
                    return (phases.UP_BUTTONS if step > 0 else phases.DOWN_BUTTONS)[reel]
        return COLLECT


def _stopwatch(state: State) -> Callable[[list[object]], int]:
    """A function that says how long the machine takes to act out some events."""
    silent: Any = SimpleNamespace(play=lambda *_: None, lamp_show=lambda *_: None)
    face = Face(state)
    animation = Animation(Screen(silent), face)

    def duration(events: list[object]) -> int:
        ms = sum(wait or 0 for wait in animation.act(events))
        face.catch_up()
        return ms

    return duration


class Sitting(NamedTuple):
    """Games played one after another, with the cashpot carried over."""

    games: list[State]  # as each ended
    features: Counter[int]  # how often each was won
    filled: int  # games in which £ marks filled the pot, as against CASHPLUS
    minutes: float  # a game


def play(skill: float, games: int, seed: int, timed: int = 100) -> Sitting:
    """Only the first `timed` games are timed."""
    ended, features, minutes, filled, pot = [], Counter[int](), [], 0, 1
    for game in range(games):
        if game % 50 == 0:
            reels = Reels(seeded(b"reels %d %d" % (seed, game)).state())
        state = State(reels, seeded(b"game %d %d" % (seed, game)), 30)
        state.pot, spun_full = pot, False
        player = Player(SKILLS[skill], seed * 100_003 + game)
        duration = _stopwatch(state) if game < timed else None
        while state.phase != phases.OVER:
            button, lit = player.choose(state)
            if state.phase == phases.CHOICE:
                features[lit] += 1
            cashpots = state.cashpots
            events = rules.press(state, button, lit)
            spun_full |= button == START and state.cashpots > cashpots
            player.waited += duration(events) if duration else 0
        ended.append(state)
        pot, filled = state.pot, filled + spun_full
        minutes += [player.waited / 60_000] if duration else []
    return Sitting(ended, features, filled, statistics.mean(minutes))


def report(games: int | None, seed: int) -> Iterator[str]:
    games = games or 2000
    yield f"FRUITBANK, {games} games of 30 credits at each skill"
    yield "skill   mean  deviation  over £100  minutes  features  jackpots  pot filled  any cashpot"
    for skill in SKILLS:
        sitting = play(skill, games, seed)
        scores = [state.score for state in sitting.games]
        mean, spread = statistics.mean(scores) / 100, statistics.stdev(scores) / 100
        rich = sum(score > 10_000 for score in scores) / games
        jackpots = sum(state.jackpots for state in sitting.games) / games
        cashpots = sum(state.cashpots > 0 for state in sitting.games) / games
        yield (
            f"{skill:<5.2f} £{mean:6.2f}  £{spread:6.2f}  {rich:9.1%}  {sitting.minutes:7.1f}"
            f"{sitting.features.total() / games:10.2f}{jackpots:10.2f}"
            f"{sitting.filled / games:12.1%}{cashpots:13.1%}"
        )
