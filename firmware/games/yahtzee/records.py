"""The owner's lasting records. They are written with the end of a game, so it counts once."""

from __future__ import annotations

import struct

from micropython import const

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.rules import BONUS, YAHTZEE
from firmware.storage.owner import Owner
from firmware.storage.scores import Scores

if False:  # for the type checker
    from firmware.games.yahtzee.rules import Card, Game
    from firmware.games.yahtzee.saves import Seat
    from firmware.storage.store import Shelf

# Points, games, best, Yahtzees, bonuses; won, lost and drawn at each level. The costs follow.
_LAYOUT = "<I13H"
_SIZE = const(30)
_MOST = const(0xFFFF)
_RECENT = const(20)
_WON = const(0)
_LOST = const(1)
_DRAWN = const(2)


class Records:
    """The totals of the games that the owner played alone or against the computer, unaided."""

    def __init__(self, shelf: Shelf) -> None:
        saved = shelf.get(saves.RECORDS)
        figures = struct.unpack(_LAYOUT, (saved + bytes(_SIZE))[:_SIZE])
        self.points, self.games, self.best, self.yahtzees, self.bonuses = figures[:5]
        self.against = [list(figures[at : at + 3]) for at in (5, 8, 11)]
        self.costs = saved[_SIZE:]  # in whole points, the oldest first
        if not saved:
            self._start_from_scores(shelf)

    def _start_from_scores(self, shelf: Shelf) -> None:
        owner = Owner(shelf.store).offer(saves.NAME_LETTERS, saves.last_names(shelf)[0])
        for name, score, hinted in Scores(shelf.get(saves.SCORES)).entries:
            if name == owner and not hinted:
                self._add_score(min(score, _MOST))

    def _add_score(self, score: int) -> None:
        self.best = max(self.best, score)
        if self.games < _MOST:
            self.games += 1
            self.points += score

    def add(self, card: Card, cost: int | None) -> None:
        """`cost` is in hundredths of a point, or None if the coach could not tell."""
        self._add_score(card.total())
        self.yahtzees += card.points[YAHTZEE] > 0
        self.bonuses += card.bonus() == BONUS
        if cost is not None:
            self.costs = (self.costs + bytes([min((cost + 50) // 100, 255)]))[-_RECENT:]

    def record(self) -> bytes:
        counts = sum(self.against, [self.games, self.best, self.yahtzees, self.bonuses])
        return struct.pack(_LAYOUT, self.points, *[min(n, _MOST) for n in counts]) + self.costs

    def pages(self) -> list[tuple[str, list[tuple[str, str]], bytes]]:
        totals = [
            ("Games", str(self.games)),
            ("Average", _mean(self.points, self.games)),
            ("Best", str(self.best or "-")),
            ("Yahtzees", str(self.yahtzees)),
            ("Bonuses", str(self.bonuses)),
        ]
        against = [("", "won   lost  drawn")] + [
            (name, "".join(map(_in_column, counts)))
            for name, counts in zip(saves.LEVELS, self.against)
        ]
        costs = self.costs
        recent = [("No games rated yet", "")]
        if costs:
            recent = [
                ("Last game", f"{costs[-1]} points"),
                (f"Average of {len(costs)}", _mean(sum(costs), len(costs)) + " points"),
            ]
        return [
            ("Your records", totals, b""),
            ("Against the computer", against, b""),
            ("What choices cost", recent, costs),
        ]


def _in_column(count: int) -> str:
    """A column is 29 pixels wide, a digit 5 and a space 3."""
    return " " * ((30 - 5 * len(str(count))) // 3) + str(count)


def _mean(total: int, count: int) -> str:
    if not count:
        return "-"
    tenths = (10 * total + count // 2) // count
    return f"{tenths // 10}.{tenths % 10}"


def counted_player(shelf: Shelf, seats: list[Seat]) -> int | None:
    """The owner's seat, if this game belongs in the records."""
    people = [player for player, seat in enumerate(seats) if not seat.level]
    if len(people) != 1:
        return None
    seat = seats[people[0]]
    return people[0] if Owner(shelf.store).matches(seat.name) and not seat.hinted else None


def finishing(shelf: Shelf, game: Game, seats: list[Seat], cost: int | None) -> dict[int, bytes]:
    """All that the end of a game writes: its last turn, the best scores and the records."""
    records, table = Records(shelf), Scores(shelf.get(saves.SCORES))
    for seat, card in zip(seats, game.cards):
        if not seat.level:
            table.add(seat.name, card.total(), seat.hinted)
    player = counted_player(shelf, seats)
    if player is not None:
        records.add(game.cards[player], cost)
        if len(seats) > 1:
            lead = game.cards[player].total() - game.cards[1 - player].total()
            result = _WON if lead > 0 else _LOST if lead else _DRAWN
            records.against[seats[1 - player].level - 1][result] += 1
    changes = saves.game_slots(game, seats)
    changes[saves.SCORES] = table.record()
    # Even unchanged, or they would later start from a table that has this game in it.
    changes[saves.RECORDS] = records.record()
    return changes


def abandoning(shelf: Shelf, seats: list[Seat]) -> dict[int, bytes]:
    """All that giving up writes: no game, and against the computer a loss."""
    changes = dict(saves.NO_GAME)
    player = counted_player(shelf, seats)
    if player is not None and len(seats) > 1:
        records = Records(shelf)
        records.against[seats[1 - player].level - 1][_LOST] += 1
        changes[saves.RECORDS] = records.record()
    return changes


def clear(shelf: Shelf) -> None:
    shelf.put({saves.RECORDS: bytes(_SIZE)})
