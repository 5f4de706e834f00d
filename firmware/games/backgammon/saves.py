"""The two sets of nine places, as they are saved. Both faces go through here."""

from __future__ import annotations

from firmware.games.backgammon import packing, rules
from firmware.games.backgammon.match import (
    GAME_OVER,
    MOVING,
    NAME_LETTERS,
    OVER,
    SEATING,
    Match,
)
from firmware.games.chance import STATE_BYTES, Chance
from firmware.storage.scores import printable

if False:  # for the type checker
    from firmware.storage.store import Shelf

SET, GAMES = 9, 18
WARNINGS, LETTERS = 1, 2  # the options

OPEN, LAST_NAME, _OPTIONS = 0, 1, 2  # slots; 3 is the records'
RELEASED_NAMES, _SEATS, _BOARDS, _LOGS = 10, 60, 80, 100  # and one of these for each place
LOGS_KEPT = 3  # there is no room for the worst plays of all eighteen

# Widths in bits. What changes at every turn is in the board, and the rest in the seats.
_HEADING = (2, 2, 3, 1)  # levels, length, quick. Then the first name's length, and the names
_SCORE = (3, 3, 4, 2, 1, 3, 5, 4, 15)
_SCORE_BYTES = 5
_BOARD = (3, 1, 1, 1, 1, 16, 16, 9, 6, 6, 9, 9, 9, 9, packing.POSITION_BITS)
_CENTRED = 2
_NO_LOSS = 1 << 14  # added to `take_loss`, which may be negative


class Saves:
    """Backgammon's shelf of the store."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        if any(shelf.get(RELEASED_NAMES + number) for number in range(GAMES)):
            from firmware.games.backgammon.upgrade import upgrade

            upgrade(shelf, self.changes)

    def option(self, flag: int) -> bool:
        return bool(sum(self.shelf.get(_OPTIONS)) & flag)

    def toggle(self, flag: int) -> None:
        self.shelf.put({_OPTIONS: bytes([sum(self.shelf.get(_OPTIONS)[:1]) ^ flag])})

    def glance(self, number: int) -> Match:
        """Only who plays, the length, the phase and the side: quick enough for a list."""
        seats, board = self.shelf.get(_SEATS + number)[_SCORE_BYTES:], self._board(number)
        if len(seats) < 3:
            return Match()
        one, two, length, quick = packing.unpack(_HEADING, seats[:1])
        match, end = Match(length, quick > 0), 2 + seats[1]
        match.names = [
            printable(name[:NAME_LETTERS]) for name in (seats[2:end], seats[end:]) if name
        ]
        match.levels = [one, two][: len(match.names)]
        if len(match.names) == 2:
            match.phase, match.side = board >> 5, board >> 4 & 1
            if not SEATING < match.phase <= OVER:
                return Match()
        return match

    def _board(self, number: int) -> int:
        """Its first byte, which starts with the phase and the side."""
        return sum(self.shelf.get(_BOARDS + number)[:1])

    def load(self, number: int) -> Match:
        """A game that cannot be read is an empty place."""
        match, get = self.glance(number), self.shelf.get
        if match.phase != SEATING:
            try:
                _read_score(match, get(_SEATS + number)[:_SCORE_BYTES])
                _read_board(match, get(_BOARDS + number))
            except ValueError:
                return Match()
            match.worst = get(_LOGS + number)
        return match

    def save(self, number: int, match: Match, also: dict[int, bytes] | None = None) -> None:
        """A result goes into the records in the same write, so it counts exactly once."""
        changes = self.changes(number, match)
        changes.update(also or {})
        before = self._board(number) >> 5
        if SEATING < before < match.phase >= GAME_OVER:
            from firmware.games.backgammon.records import Records

            changes.update(Records(self.shelf).count(match, before < GAME_OVER))
        self.shelf.put(changes)

    def changes(self, number: int, match: Match) -> dict[int, bytes]:
        changes = {
            _SEATS + number: _seats(match) if match.names else b"",
            _BOARDS + number: _board(match) if match.phase != SEATING else b"",
            _LOGS + number: match.worst,
        }
        if match.worst and not self.shelf.get(_LOGS + number):
            logged = [other for other in range(GAMES) if self.shelf.get(_LOGS + other)]
            if len(logged) >= LOGS_KEPT:  # a finished game's goes first
                changes[_LOGS + max(logged, key=lambda other: self._board(other) >> 5)] = b""
        return changes


def _seats(match: Match) -> bytes:
    owner = _CENTRED if match.owner is None else match.owner
    score = match.scores + [match.cube, owner, match.crawford, match.ending, match.points]
    score += [match.cube_errors, match.take_loss + _NO_LOSS]
    heading = (match.levels + [0])[:2] + [match.length, match.quick]
    names = bytes([len(match.names[0])]) + "".join(match.names).encode()
    return packing.pack(_SCORE, score) + packing.pack(_HEADING, heading) + names


def _read_score(match: Match, data: bytes) -> None:
    fields = packing.unpack(_SCORE, data)
    match.scores = fields[:2]
    match.cube, owner, crawford, match.ending, match.points, match.cube_errors, loss = fields[2:]
    match.owner = owner if owner < _CENTRED else None
    match.crawford, match.take_loss = crawford > 0, loss - _NO_LOSS
    reached = match.length and match.playing() and max(match.scores) >= match.length
    if reached or match.cube not in (1, 2, 4, 8):
        raise ValueError


def _board(match: Match) -> bytes:
    steps = [source << 4 | die << 1 | bumped for source, die, bumped in match.last_steps]
    fields = [match.phase, match.side, match.last_side, match.hinted, match.unrated]
    fields += [match.moves, match.error, match.decisions]
    fields += [packing.roll_key(match.roll), packing.roll_key(match.last_roll)]
    fields += (steps + [0] * 4)[:4] + [packing.position_key(match.position)]
    return packing.pack(_BOARD, fields) + match.chance.state()


def _read_board(match: Match, data: bytes) -> None:
    fields = packing.unpack(_BOARD, data[:-STATE_BYTES])
    match.last_side, hinted, unrated, match.moves, match.error, match.decisions = fields[2:8]
    match.hinted, match.unrated = hinted > 0, unrated > 0
    match.roll, match.last_roll = packing.roll_of(fields[8]), packing.roll_of(fields[9])
    match.last_steps = [(step >> 4, step >> 1 & 7, step & 1 > 0) for step in fields[10:14] if step]
    match.position = packing.position_of(fields[14])
    match.chance = Chance(data[-STATE_BYTES:])
    both_on = min(match.position) < 0 < max(match.position)
    if (match.phase < GAME_OVER and not both_on) or (match.phase == MOVING) != bool(match.roll):
        raise ValueError
    if not all(1 <= source <= rules.BAR and 1 <= die <= 6 for source, die, _ in match.last_steps):
        raise ValueError
