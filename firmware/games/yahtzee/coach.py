"""What a player's choices cost against perfect play, luck apart."""

from __future__ import annotations

from firmware.games.yahtzee.computer import HUNDREDTH, perfect_turn
from firmware.games.yahtzee.rules import ALL_HELD, THROWS, Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.yahtzee.turn import Move

    # Loss in hundredths, round, dice, throws left, the move made, the best move.
    Mistake = tuple[int, int, list[int], int, Move, Move]

_ROUNDING = 14 * HUNDREDTH  # the table cannot tell closer moves apart


def review(game: Game, player: int) -> Generator[int, None, tuple[int, Mistake | None]]:
    """Replay the game for one seat, from 0, yielding the round in hand between slices.

    Returns the cost in hundredths of a point, and the worst mistake (the first of equals).
    """
    replay = Game(game.seed, len(game.cards))
    cost = 0
    worst: Mistake | None = None
    for played in game.turns:
        if replay.player != player:
            replay.replay(played)
            continue
        round_ = replay.round()
        turn = perfect_turn(replay.card)
        yield round_
        for _ in turn.think():
            yield round_
        for held in (played[0], played[1], ALL_HELD):
            replay.throw()
            dice, throws_left = replay.dice, THROWS - replay.throws
            made = (played[2] if held == ALL_HELD else None, held)
            worth, best = turn.best(dice, throws_left)
            gap = worth - turn.worth(dice, throws_left, made)
            if gap >= _ROUNDING:
                loss = (gap + HUNDREDTH // 2) // HUNDREDTH
                cost += loss
                if worst is None or loss > worst[0]:
                    worst = (loss, round_, dice, throws_left, made, best)
            yield round_
            if held == ALL_HELD:
                break
            replay.hold(held)
        replay.stick()
        replay.fill(played[2])
    return cost, worst
