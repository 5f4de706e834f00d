"""What a player's choices cost against perfect play. Amounts are in hundredths of a point."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from firmware.games.yahtzee.computer import Mistake, judge, perfect_turn
from firmware.games.yahtzee.rules import ALL_HELD, Game

if False:  # for the type checker
    from collections.abc import Generator

_PAR = const(24587)  # what perfect play averages
_WORST = const(5)

# The score is par + luck - cost. `worst` is the costliest mistakes, the worst first.
Review = namedtuple("Review", ("par", "luck", "cost", "worst"))


def review(game: Game, player: int) -> Generator[None, None, Review]:
    """Replay a finished game for one seat, in slices. ValueError if the table is damaged."""
    replay = Game(game.seed, len(game.cards))
    cost = 0
    worst: list[Mistake] = []
    for first, second, box in game.turns:
        if replay.player != player:
            replay.replay((first, second, box))
            continue
        turn = perfect_turn(replay.card)
        yield
        yield from turn.think()
        for held in (first, second, ALL_HELD):
            replay.throw()
            mistake = judge(turn, replay, (box if held == ALL_HELD else None, held))
            if mistake:
                cost += mistake.loss
                worst.insert(len([m for m in worst if m.loss >= mistake.loss]), mistake)
                del worst[_WORST:]
            yield
            if held == ALL_HELD:
                break
            replay.hold(held)
        replay.stick()
        replay.fill(box)
    # Only choices and throws move the score to expect, so what choices did not do, the dice did.
    return Review(_PAR, 100 * game.cards[player].total() - _PAR + cost, cost, worst)
