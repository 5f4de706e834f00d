"""Who is to play a new game: each person's name, and each computer's level."""

from __future__ import annotations

from firmware.storage.owner import Owner
from firmware.ui.letters import LetterGrid
from firmware.ui.menu import Menu, Message
from firmware.ui.screen import LIVE, QUIET, Key

from . import saves
from .front import CornerMenu, draw_corner
from .rules import MOST_PLAYERS
from .saves import GUEST, LEVELS, NAME_LETTERS, Seat

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.storage.store import Shelf
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Bindings, Item

    from .navigator import Navigator

GUEST_KEY = "9"
_STYLES = ("a beginner", "a good player", "perfect play")
_STAND_INS = ["ONE", "TWO", "THREE", "FOUR"]


def _offer(shelf: Shelf, taken: list[str]) -> str:
    """The likeliest name for the next person."""
    known = [Owner(shelf.store).offer(NAME_LETTERS, "")] * (not taken) + saves.last_names(shelf)
    names = [name for name in known if name and name not in _STAND_INS]
    return [name for name in names + _STAND_INS[len(taken) :] + _STAND_INS if name not in taken][0]


def _levels(choose: Callable[[int], object]) -> list[Item]:
    def item(level: int) -> Item:
        return LEVELS[level - 1], _STYLES[level - 1], lambda: choose(level)

    return [item(level) for level in (1, 2, 3)]


def _begin(navigator: Navigator, seats: list[Seat], table: list[int]) -> None:
    shelf = navigator.host.saves
    if not seats[0].level and seats[0].name not in _STAND_INS + [GUEST]:
        Owner(shelf.store).claim(seats[0].name)
    saves.remember(shelf, seats, table)
    navigator.begin(seats, saves.option(shelf, saves.MODERN))


def ask_level(navigator: Navigator) -> Menu:
    host = navigator.host
    items = _levels(lambda level: host.replace(ask_name(navigator, [], 1, level)))
    return Menu(host, "Computer", lambda: items)


def ask_name(navigator: Navigator, names: list[str], people: int, level: int = 0) -> LetterGrid:
    """Asks the next person, then any other, and then begins."""
    host = navigator.host

    def named(name: str) -> None:
        if len(names) + 1 < people:
            host.push(ask_name(navigator, names + [name], people, level))
            return
        seats = [Seat(each) for each in names + [name]]
        seats += [Seat(LEVELS[level - 1], level)] if level else []
        _begin(navigator, seats, saves.last_table(host.saves))

    offer = _offer(host.saves, names)
    if people == 1:
        return OwnerOrGuest(host, offer, named)
    return LetterGrid(host, f"Player {len(names) + 1}'s name", offer, NAME_LETTERS, named)


class OwnerOrGuest(LetterGrid):
    """The name for a game that could count in the owner's records."""

    def __init__(self, host: Host, offer: str, named: Callable[[str], object]) -> None:
        super().__init__(host, "Your name", offer, NAME_LETTERS, named)
        self._named = named

    def keys(self) -> Bindings:
        return list(super().keys()) + [Key(GUEST_KEY, GUEST, LIVE | QUIET)]

    def press(self, key: str) -> None:
        if key == GUEST_KEY:
            self.host.pop()
            self._named(GUEST)
        else:
            super().press(key)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        draw_corner(canvas, GUEST_KEY, "Play as guest")


class TableMenu(CornerMenu):
    """Four seats, each for a person, the computer or nobody. It opens as it was last used."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator, "Players", self._choices, self.toggle_rules)
        self._seats: list[Seat | None] = [None] * MOST_PLAYERS
        for at, level in enumerate(saves.last_table(self.host.saves) or [0, 0]):
            self._seats[at] = Seat(LEVELS[level - 1] if level else self._offer(), level)
        self.cursor = MOST_PLAYERS

    def corner(self) -> str:
        return "Rules: modern" if self.modern() else "Rules: Z88"

    def _offer(self) -> str:
        return _offer(
            self.host.saves, [seat.name for seat in self._seats if seat and not seat.level]
        )

    def _choices(self) -> list[Item]:
        return [self._row(at) for at in range(MOST_PLAYERS)] + [("Start", "", self._start)]

    def _row(self, at: int) -> Item:
        seat, change = self._seats[at], self._changer(at)
        if seat is None:
            return "Add a player", "", change
        return seat.name, "computer" if seat.level else "person", change

    def _changer(self, at: int) -> Action:
        host, seats, title = self.host, self._seats, f"Player {at + 1}"

        def sit(seat: Seat | None) -> None:
            seats[at] = seat

        def other(level: int) -> None:
            host.pop()
            sit(Seat(LEVELS[level - 1], level) if level else None)

        def person() -> None:
            seat = seats[at]
            offer = seat.name if seat and not seat.level else self._offer()
            prompt = title + "'s name"
            host.replace(LetterGrid(host, prompt, offer, NAME_LETTERS, lambda n: sit(Seat(n))))

        items: list[Item] = [("A person", "", person)]
        items += _levels(other) + [("Nobody", "", lambda: other(0))]
        return lambda: host.push(Menu(host, title, lambda: items))

    def _start(self) -> None:
        seats = [seat for seat in self._seats if seat]
        if not seats:
            self.host.push(Message(self.host, "Add a player first."))
            return
        levels = [seat.level for seat in seats]
        for at, seat in enumerate(seats):
            if seat.level and seat.level in levels[:at]:  # so that twins can be told apart
                seat.name += str(levels[: at + 1].count(seat.level))
        self.host.pop()
        _begin(self.navigator, seats, levels)
