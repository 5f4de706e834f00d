"""Who is playing, and how a game is saved: as its seed and the choices made so far."""

from __future__ import annotations

from firmware.games.chance import STATE_BYTES
from firmware.games.yahtzee.rules import ALL_HELD, BOXES, THROWS, Game
from firmware.storage.scores import printable

NAME_LETTERS = 5
LEVELS = ("EASY", "FAIR", "ACE")
# The slots. Player two's card is CARD + 1, and COACH is there while the coach speaks up.
SEATS, CARD, TURN, SCORES, NAMES, RECORDS, COACH = 0, 1, 3, 4, 5, 6, 7
NO_GAME = {SEATS: b"", CARD: b"", CARD + 1: b"", TURN: b""}
_SEAT_BYTES = 1 + NAME_LETTERS
_HINTED = 4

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


def game_slots(game: Game, seats: list[Seat]) -> dict[int, bytes]:
    made = dict(NO_GAME)
    made[SEATS] = game.seed + b"".join(
        bytes([seat.level | _HINTED * seat.hinted]) + padded(seat.name) for seat in seats
    )
    for player in range(len(seats)):
        card = bytearray()
        for first, second, box in game.turns[player :: len(seats)]:
            card.append(first | (box & 3) << 5)
            card.append(second | (box >> 2) << 5)
        made[CARD + player] = bytes(card)
    made[TURN] = turn_record(game)
    return made


def turn_record(game: Game) -> bytes:
    return bytes([game.throws | game.stuck << 2, game.held] + game.holds)


def save_turn(shelf: Shelf, game: Game) -> None:
    shelf.put({TURN: turn_record(game)})


def last_names(shelf: Shelf) -> list[str]:
    saved = printable(shelf.get(NAMES))
    return [saved[:NAME_LETTERS].strip(), saved[NAME_LETTERS : 2 * NAME_LETTERS].strip()]


def restore(get: Callable[[int], bytes]) -> tuple[Game, list[Seat]] | None:
    """None if there is no game. Raises ValueError if its records do not make one."""
    head = get(SEATS)
    if not head:
        return None
    players, spare = divmod(len(head) - STATE_BYTES, _SEAT_BYTES)
    cards, turn = [get(CARD), get(CARD + 1)], get(TURN)
    if spare or players not in (1, 2) or len(turn) != 4 or max(turn) > ALL_HELD:
        raise ValueError
    seats = [
        Seat(printable(head[at + 1 : at + _SEAT_BYTES]).strip(), head[at] & 3, head[at] >= _HINTED)
        for at in range(STATE_BYTES, len(head), _SEAT_BYTES)
    ]
    game = Game(head[:STATE_BYTES], players)
    for _ in range((len(cards[0]) + len(cards[1])) // 2):
        at = len(game.turns) // players * 2
        first, second = cards[game.player][at : at + 2]
        box = first >> 5 | second >> 5 << 2
        if box >= BOXES or not game.replay((first & ALL_HELD, second & ALL_HELD, box)):
            raise ValueError
    for throw in range(turn[0] & THROWS):
        if throw:
            game.hold(turn[1 + throw])
        game.throw()
    game.hold(turn[1])
    if turn[0] >> 2:
        game.stick()
    return game, seats
