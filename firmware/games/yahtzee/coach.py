"""What a player's choices cost against perfect play. Amounts are in hundredths of a point."""

from __future__ import annotations

from micropython import const

from .computer import PERFECT, Player, judge
from .rules import ALL_HELD, Game, choices

if False:  # for the type checker
    from collections.abc import Iterator

    from .computer import Mistake
    from .hands import Workspace

_PAR = (24587, 25459)  # what perfect play averages, by the Z88's rules and by the modern
_WORST = const(5)


class Review:
    """One player's finished game. The score is par + luck - cost."""

    def __init__(self, game: Game, player: int) -> None:
        self.par = _PAR[game.modern]
        self.score = 100 * game.cards[player].total()
        self.cost = 0
        self.worst: list[Mistake] = []  # the costliest first
        self.turns_done = 0
        self._game = game
        self._player = player

    def luck(self) -> int:
        """Only choices and throws move the score to expect: what choices did not do, dice did."""
        return self.score - self.par + self.cost

    def go_over(self, workspace: Workspace | None = None) -> Iterator[int | None]:
        """A script that shows a picture after each turn. ValueError if the table is damaged."""
        game, worst, perfect = self._game, self.worst, Player(PERFECT, workspace)
        replay = Game(game.seed, len(game.cards), game.modern)
        for played in game.turns:
            if replay.player != self._player:
                replay.replay(played)
                continue
            first, second, box = choices(played)
            turn = yield from perfect.study(replay.card)
            for held in (first, second, ALL_HELD):
                replay.throw()
                mistake = judge(turn, replay, (box if held == ALL_HELD else None, held))
                if mistake:
                    self.cost += mistake.loss
                    worst.insert(len([m for m in worst if m.loss >= mistake.loss]), mistake)
                    del worst[_WORST:]
                yield None
                if held == ALL_HELD:
                    break
                replay.hold(held)
            replay.stick()
            replay.fill(box)
            self.turns_done += 1
            yield 0
