"""Who is playing, and how a game is saved: as its seed and the choices made so far."""

from __future__ import annotations

import struct

from firmware.games.chance import STATE_BYTES
from firmware.storage.owner import Owner
from firmware.storage.store import printable

from .rules import ALL_HELD, MOST_PLAYERS, THROWS, Game

NAME_LETTERS = 5
GUEST = "GUEST"
LEVELS = ("EASY", "FAIR", "ACE")
# The slots. With several players, every second turn is in TURNS + 1. records.py has the others.
SEATS, TURNS, TURN, NAMES, OPTIONS = 0, 1, 3, 5, 7
NO_GAME = {SEATS: b"", TURNS: b"", TURNS + 1: b"", TURN: b""}
COACH, MODERN = 1, 2  # the options
_SEAT_BYTES = 1 + NAME_LETTERS
_NAMES_BYTES = MOST_PLAYERS * NAME_LETTERS
_LEVEL, _HINTED, _MODERN_GAME = 3, 4, 8  # in a seat's first byte

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.storage.store import Shelf


class Seat:
    """A person or the computer, at one of the cards."""

    def __init__(self, name: str, level: int = 0, hinted: bool = False) -> None:
        self.name = name
        self.level = level  # 0 for a person
        self.hinted = hinted


def padded(name: str) -> bytes:
    return (name + " " * NAME_LETTERS)[:NAME_LETTERS].encode()


def owners_seat(shelf: Shelf, seats: list[Seat]) -> int | None:
    """Where the owner sits, if they play alone or against computers."""
    people = [player for player, seat in enumerate(seats) if not seat.level]
    if len(people) != 1:
        return None
    name = seats[people[0]].name
    return people[0] if name != GUEST and Owner(shelf.store).matches(name) else None


def option(shelf: Shelf, which: int) -> bool:
    return bool(sum(shelf.get(OPTIONS)[:1]) & which)


def toggle(shelf: Shelf, which: int) -> None:
    shelf.put({OPTIONS: bytes([sum(shelf.get(OPTIONS)[:1]) ^ which])})


def game_slots(game: Game, seats: list[Seat]) -> dict[int, bytes]:
    made = dict(NO_GAME)
    made[SEATS] = game.seed + b"".join(
        bytes([seat.level | _HINTED * seat.hinted | _MODERN_GAME * game.modern]) + padded(seat.name)
        for seat in seats
    )
    ways = min(len(seats), 2)
    for way in range(ways):
        turns = game.turns[way::ways]
        made[TURNS + way] = struct.pack(f"<{len(turns)}H", *turns)
    made[TURN] = turn_record(game)
    return made


def turn_record(game: Game) -> bytes:
    return bytes([game.throws | game.stuck << 2, game.held] + game.holds)


def save_turn(shelf: Shelf, game: Game) -> None:
    shelf.put({TURN: turn_record(game)})


def last_names(shelf: Shelf) -> list[str]:
    """The people who last played."""
    saved = printable(shelf.get(NAMES)[:_NAMES_BYTES])
    names = [saved[at : at + NAME_LETTERS].strip() for at in range(0, _NAMES_BYTES, NAME_LETTERS)]
    return [name for name in names if name]


def last_table(shelf: Shelf) -> list[int]:
    """The level of each seat, as last set out on the screen of players."""
    return [level & _LEVEL for level in shelf.get(NAMES)[_NAMES_BYTES:][:MOST_PLAYERS]]


def remember(shelf: Shelf, seats: list[Seat], table: list[int]) -> None:
    names = [seat.name for seat in seats if not seat.level and seat.name != GUEST]
    names += [name for name in last_names(shelf) if name not in names] + [""] * MOST_PLAYERS
    shelf.put({NAMES: b"".join(map(padded, names[:MOST_PLAYERS])) + bytes(table)})


def restore(get: Callable[[int], bytes]) -> tuple[Game, list[Seat]] | None:
    """None if there is no game. Raises ValueError if its records do not make one."""
    head = get(SEATS)
    if not head:
        return None
    players, spare = divmod(len(head) - STATE_BYTES, _SEAT_BYTES)
    turns, turn, ways = [get(TURNS), get(TURNS + 1)], get(TURN), min(players, 2)
    if spare or not 0 < players <= MOST_PLAYERS or len(turn) != 4 or max(turn) > ALL_HELD:
        raise ValueError
    seats = []
    for at in range(STATE_BYTES, len(head), _SEAT_BYTES):
        name = printable(head[at + 1 : at + _SEAT_BYTES]).strip()
        seats.append(Seat(name, head[at] & _LEVEL, bool(head[at] & _HINTED)))
    game = Game(head[:STATE_BYTES], players, bool(head[STATE_BYTES] & _MODERN_GAME))
    for number in range((len(turns[0]) + len(turns[1])) // 2):
        at = number // ways * 2
        low, high = turns[number % ways][at : at + 2]
        if not game.replay(low | high << 8):
            raise ValueError
    for throw in range(turn[0] & THROWS):
        if throw:
            game.hold(turn[1 + throw])
        game.throw()
    game.hold(turn[1])
    if turn[0] >> 2:
        game.stick()
    return game, seats
