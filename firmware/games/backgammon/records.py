"""The owner's lasting results against the computer."""

from __future__ import annotations

import struct

from firmware.storage.owner import Owner

from . import dice_record
from .grading import error_rate
from .match import GUEST, OVER

if False:  # for the type checker
    from firmware.storage.store import Shelf

    from .match import Match

RECENT = 20  # games
_SLOT = 3
# Won and lost at each level in games, then in matches, and the streak. Two bytes for each
# recent game follow: its error rate and its cube errors.
_TOTALS, _TOTALS_BYTES = "<13h", 26
_MOST = 9999


class Records:
    """Results as [won, lost] for each level, the present streak, and the last games' errors."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._read(shelf.get(_SLOT))

    def _read(self, data: bytes) -> None:
        totals = struct.unpack_from(_TOTALS, data + bytes(_TOTALS_BYTES))
        results = [list(totals[at : at + 2]) for at in range(0, 12, 2)]
        self.games, self.matches = results[:3], results[3:]
        self.streak: int = totals[12]  # wins in a row; losses are below zero
        self.recent = [(data[at], data[at + 1]) for at in range(_TOTALS_BYTES, len(data) - 1, 2)]

    def error_rate(self) -> int | None:
        """The mean of the recent games' rates."""
        games = len(self.recent)
        return (sum([rate for rate, _ in self.recent]) + games // 2) // games if games else None

    def cube_errors(self) -> int:
        return sum([errors for _, errors in self.recent])

    def clear(self) -> None:
        self._shelf.put({_SLOT: b"", dice_record.SLOT: b""})
        self._read(b"")

    def count(self, match: Match, game_ended: bool, latest: bool = True) -> dict[int, bytes]:
        """What to save with a result. A match given up between games ends no game."""
        if not match.rival():
            return {}
        changes = dice_record.counting(self._shelf, match) if game_ended else {}
        seat = match.levels.index(0)
        name, won = match.names[seat], match.side == seat
        if name == GUEST or not Owner(self._shelf.store).matches(name):
            return changes
        rate = error_rate(match)
        if game_ended and rate is not None and not match.hinted:
            self.recent = (self.recent + [(min(rate, 255), match.cube_errors)])[-RECENT:]
        if match.phase == OVER and not (won and match.hinted):  # help spoils a win, never a loss
            (self.matches if match.length else self.games)[match.rival() - 1][0 if won else 1] += 1
            if latest:
                self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        totals = [total for pair in self.games + self.matches for total in pair] + [self.streak]
        data = struct.pack(_TOTALS, *[max(-_MOST, min(total, _MOST)) for total in totals])
        changes[_SLOT] = data + b"".join([bytes(game) for game in self.recent])
        return changes
