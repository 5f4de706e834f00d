"""How the dice have fallen in games against the computer, for whoever suspects them."""

from __future__ import annotations

import struct
from collections import namedtuple

from firmware.games.chance import SPAN, Chance

if False:  # for the type checker
    from firmware.storage.store import Shelf

    from .match import Match

Tally = namedtuple("Tally", ("rolls", "doubles", "pips"))
FAIR = Tally(36, 6, 294)  # what chance expects; a double is played four times

SLOT = 4
_LAYOUT = "<HHIHHI"
_MOST_ROLLS = 60_000  # then the record stands still


class _Rewinder(Chance):
    def undo_die(self) -> int:
        """Steps back over the last `die`, and gives it again."""
        while True:
            draw = (self._a - self._b + self._c) % SPAN
            # Each multiplier's inverse.
            self._a = self._a * 29271 % 32363
            self._b = self._b * 28902 % 31727
            self._c = self._c * 17612 % 31657
            if draw < SPAN - SPAN % 6:
                return draw % 6 + 1


def tallies(shelf: Shelf) -> tuple[Tally, Tally]:
    """The people's, then the computer's."""
    figures = struct.unpack_from(_LAYOUT, shelf.get(SLOT) + bytes(struct.calcsize(_LAYOUT)))
    return Tally(*figures[:3]), Tally(*figures[3:])


def counting(shelf: Shelf, match: Match) -> dict[int, bytes]:
    """What to save as a game ends. Its rolls are read back from the generator, so cost no saves.

    The opening roll is left out, since it is never a double.
    """
    person, computer = tallies(shelf)
    if not match.turns or max(person.rolls, computer.rolls) >= _MOST_ROLLS:
        return {}
    figures, chance = list(person) + list(computer), _Rewinder(match.chance.state())
    for turn in range(match.turns - 1, 0, -1):
        first, second = chance.undo_die(), chance.undo_die()
        at = 3 if match.levels[(match.starter + turn) % 2] else 0
        figures[at] += 1
        figures[at + 1] += first == second
        figures[at + 2] += 4 * first if first == second else first + second
    return {SLOT: struct.pack(_LAYOUT, *figures)}
