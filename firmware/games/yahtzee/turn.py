"""The worth of every move in one turn, given what each way of ending it leaves."""

from __future__ import annotations

from firmware.games.yahtzee import hands
from firmware.games.yahtzee.rules import ALL_HELD, DICE, UPPER_BOXES, kept, scores
from firmware.games.yahtzee.table import POINT
from firmware.games.yahtzee.workspace import WORTH

if False:  # for the type checker
    from collections.abc import Iterator

    Move = tuple[int | None, int]  # (box, ALL_HELD) sticks and fills; (None, held) throws


class Turn:
    """The worth of each hold and box, for one card."""

    def __init__(self, after: list[list[int]]) -> None:
        """`after[box]` is the worth of the game once that box is filled, its points apart.

        An upper box has a figure for each count of its face, a lower box has one figure, and
        a box that is not open has none.
        """
        self._after = after
        self._holds: list[list[int]] = []  # by throws left - 1, then by hand

    def _filled(self, box: int, points: int) -> int:
        return points * POINT + self._after[box][points // (box + 1) if box < UPPER_BOXES else 0]

    def think(self) -> Iterator[None]:
        """Work back from the last throw, once. `holds` needs this; `boxes` does not."""
        if self._holds:
            return
        worth = WORTH
        for hand in range(hands.HOLDS, hands.HANDS):
            worth[hand] = 0
        for box, after in enumerate(self._after):
            if after:
                column = hands.points(box)
                filled = {points: self._filled(box, points) for points in set(column)}
                hand = hands.HOLDS
                for points in column:
                    if filled[points] > worth[hand]:
                        worth[hand] = filled[points]
                    hand += 1
                yield
        yield from hands.average(worth)
        last = worth[: hands.HOLDS]
        yield from hands.best_within(worth)
        yield from hands.average(worth)
        self._holds = [last, worth[: hands.HOLDS]]

    def boxes(self, dice: list[int]) -> list[tuple[int, int]]:
        """(worth, box) for each open box, best first; of equals, the first on the card."""
        ranked = [
            (-self._filled(box, points), box)
            for box, points in enumerate(scores(dice))
            if self._after[box]
        ]
        return [(-worth, box) for worth, box in sorted(ranked)]

    def holds(self, dice: list[int], throws_left: int) -> list[tuple[int, int, int]]:
        """(worth, hand, held) for each way to hold, best first; of equals, the later hand."""
        if not throws_left:
            return []
        by_mask = [0]
        for place in range(DICE):
            by_mask += [hand + hands.STEPS[6 * hand + dice[place] - 1] for hand in by_mask]
        worth = self._holds[throws_left - 1]
        # Counting down leaves each hand with its lowest mask: like dice are held from the left.
        masks = {by_mask[held]: held for held in range(ALL_HELD - 1, -1, -1)}
        return sorted([(worth[hand], hand, held) for hand, held in masks.items()], reverse=True)

    def best(self, dice: list[int], throws_left: int) -> tuple[int, Move]:
        """The best move and its worth. It sticks unless a throw is better."""
        worth, box = self.boxes(dice)[0]
        holds = self.holds(dice, throws_left)
        if holds and holds[0][0] > worth:
            return holds[0][0], (None, holds[0][2])
        return worth, (box, ALL_HELD)

    def worth(self, dice: list[int], throws_left: int, move: Move) -> int:
        box, held = move
        if box is None:
            return self._holds[throws_left - 1][hands.number(kept(dice, held))]
        return self._filled(box, scores(dice)[box])
