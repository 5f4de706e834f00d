"""The two sets of nine games, as they are saved. Both faces go through here."""

from __future__ import annotations

import struct

from firmware.games.backgammon.match import NAME_LETTERS, WON, Match
from firmware.games.backgammon.rules import BAR, CHECKERS
from firmware.games.chance import Chance
from firmware.storage.scores import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.storage.store import Shelf

SET, GAMES = 9, 18
OPEN, LAST_NAME, _NAMES, _BOARDS = 0, 1, 10, 40  # slots; the last two have one for each game
# Checker counts by nibbles, which points are player 2's, flags, roll, last roll, total moves,
# last moves, the generator.
_BOARD = "<13sIBBBH4s6s"


class Table:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf

    def load(self, number: int) -> Match:
        """A game that cannot be read is an empty seat."""
        match = Match()
        try:
            _read_names(match, self.shelf.get(_NAMES + number))
            if len(match.names) == 2:
                _read_board(match, self.shelf.get(_BOARDS + number))
        except ValueError:
            return Match()
        return match

    def save(self, number: int, match: Match, also: dict[int, bytes] | None = None) -> None:
        changes = dict(also or {})
        changes[_NAMES + number] = b"".join(
            bytes([level << 5 | len(name)]) + name.encode()
            for name, level in zip(match.names, match.levels)
        )
        changes[_BOARDS + number] = _board(match) if match.code else b""
        self.shelf.put(changes)


def _read_names(match: Match, data: bytes) -> None:
    while data:
        level, end = data[0] >> 5, 1 + (data[0] & 31)
        if level > 3 or not 1 < end <= min(len(data), 1 + NAME_LETTERS) or len(match.names) == 2:
            raise ValueError
        match.names.append(printable(data[1:end]))
        match.levels.append(level)
        data = data[end:]


def _roll_byte(roll: tuple[int, int] | None) -> int:
    return roll[0] << 4 | roll[1] if roll else 0


def _roll(byte: int) -> tuple[int, int] | None:
    if byte and not 1 <= byte & 15 <= byte >> 4 <= 6:
        raise ValueError
    return (byte >> 4, byte & 15) if byte else None


def _board(match: Match) -> bytes:
    position = match.position
    counts = bytes(abs(position[at]) | abs(position[at + 1]) << 4 for at in range(0, BAR, 2))
    marks = sum(1 << point for point, count in enumerate(position) if count < 0)
    steps = bytearray(4)
    for at, (source, die, bumped) in enumerate(match.last_steps):
        steps[at] = source << 3 | die
        marks |= bumped << 26 + at
    flags = match.code | match.last_side << 3 | match.hinted << 4
    rolls = _roll_byte(match.roll), _roll_byte(match.last_roll)
    moves, chance = min(match.moves, 65535), match.chance.state()
    return struct.pack(_BOARD, counts, marks, flags, rolls[0], rolls[1], moves, steps, chance)


def _read_board(match: Match, data: bytes) -> None:
    if len(data) != struct.calcsize(_BOARD):
        raise ValueError
    counts, marks, flags, roll, last_roll, match.moves, steps, chance = struct.unpack(_BOARD, data)
    match.position = position = [
        (counts[point >> 1] >> 4 * (point & 1) & 15) * (-1 if marks >> point & 1 else 1)
        for point in range(BAR + 1)
    ]
    match.code, match.last_side, match.hinted = flags & 7, flags >> 3 & 1, bool(flags & 16)
    match.roll, match.last_roll, match.chance = _roll(roll), _roll(last_roll), Chance(chance)
    match.last_steps = [
        (byte >> 3, byte & 7, bool(marks >> 26 + at & 1)) for at, byte in enumerate(steps) if byte
    ]
    own = sum(count for count in position if count > 0)
    armies = (own, own - sum(position))
    if not 1 <= match.code <= WON + 1 or position[0] > 0 or position[BAR] < 0:
        raise ValueError
    if max(armies) > CHECKERS or (match.playing() and not min(armies)):
        raise ValueError
    if not all(1 <= source <= BAR and 1 <= die <= 6 for source, die, _ in match.last_steps):
        raise ValueError
