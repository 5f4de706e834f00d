"""The end of a game: who won, the best scores, and what the coach makes of it."""

from __future__ import annotations

from firmware.games.yahtzee import coach
from firmware.games.yahtzee.saves import Seat
from firmware.games.yahtzee.view import NAMES
from firmware.ui.art import load
from firmware.ui.canvas import BODY
from firmware.ui.fonts import BIG, SMALL
from firmware.ui.menu import Message
from firmware.ui.screen import BACK, FINAL, FLASH, HELP, LIVE, MENU, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from displayio import Bitmap

    from firmware.games.yahtzee.roles import Navigation
    from firmware.games.yahtzee.rules import Game
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings, Item, Script

_GOOD, _EXCELLENT = 200, 300


def _points(hundredths: int) -> str:
    tenths = (hundredths + 5) // 10
    return f"{tenths // 10}.{tenths % 10}"


class Results(Screen):
    def __init__(self, navigator: Navigation, game: Game, seats: list[Seat]) -> None:
        super().__init__(navigator.host)
        self._navigator = navigator
        self._game = game
        self._seats = seats
        self._totals = [card.total() for card in game.cards]
        self._reviews: list[tuple[str, int, Any]] = []
        self._coach = ""
        self._trouble = ""
        self.run(self._review())

    def keys(self) -> Bindings:
        again = ("1", "AGAIN", LIVE | FINAL)
        coach = [] if self.script else [("8", "COACH", LIVE)]
        return [("#", "SCORES", FLASH), again] + coach + [MENU, HELP]

    def press(self, key: str) -> None:
        host, seats = self.host, self._seats
        if key == "#":
            people = [
                (total, seat.name, seat.hinted)
                for seat, total in zip(seats, self._totals)
                if not seat.level
            ]
            total, name, hinted = max(people or [(0, "", False)])
            self._navigator.show_scores((name, total, hinted))
        elif key == "8" and self._trouble:
            host.push(Message(host, self._trouble))
        elif key == "8":
            for review in reversed(self._reviews):
                host.push(_Lesson(host, load(__file__), *review))
        else:
            host.pop()
            self._navigator.begin([Seat(seat.name, seat.level) for seat in reversed(seats)])

    def menu(self) -> list[Item]:
        return [("New game", "", self._navigator.close)]

    def _review(self) -> Script:
        self.host.play("110 c5 e5 g5 c6 - g5 c6 - -")
        self.host.lamp_show(0x00FF40, (0x007, 0x038, 0x1C0, 0xE00), 1000)
        yield 1100
        try:
            for player, seat in enumerate(self._seats):
                if not seat.level:
                    self._coach = "THE COACH IS LOOKING..."
                    yield 0
                    cost, worst = yield from _slices(coach.review(self._game, player))
                    self._reviews.append((seat.name, cost, worst))
        except ValueError as error:
            self._trouble = str(error)
        costs = " AND ".join(_points(review[1]) for review in self._reviews)
        self._coach = "CHOICES COST " + costs + " POINTS" if costs else ""

    def draw(self, canvas: Canvas) -> None:
        if canvas.region((0, 0, 128, 47), None):
            totals, seats = self._totals, self._seats
            best = max(totals)
            title = "Game over"
            if len(seats) > 1:
                title = (
                    "A draw" if min(totals) == best else seats[totals.index(best)].name + " wins"
                )
            canvas.title(title)
            for player, total in enumerate(totals):
                x = 128 * (2 * player + 1) // (2 * len(seats))
                verdict = "Excellent!" if total > _EXCELLENT else "Good!" if total > _GOOD else ""
                canvas.centre(x, 13, seats[player].name, SMALL)
                canvas.centre(x, 21, str(total), BIG)
                canvas.centre(x, 38, verdict)
        if canvas.region((0, 48, 128, 8), self._coach):
            canvas.centre(64, 49, self._coach, SMALL)


def _slices(review: Any) -> Any:
    """The coach yields round numbers; the loop would take those for waits."""
    try:
        while True:
            next(review)
            yield None
    except StopIteration as finished:
        return finished.args[0]


class _Lesson(Screen):
    def __init__(
        self, host: Host, art: dict[str, Bitmap], name: str, cost: int, worst: Any
    ) -> None:
        super().__init__(host)
        self._art = art
        self._title = (name + "'s choices", "cost " + _points(cost))
        self._worst = worst

    def keys(self) -> Bindings:
        return [("#", "OK", FLASH), BACK]

    def press(self, key: str) -> None:
        self.host.pop()

    def draw(self, canvas: Canvas) -> None:
        if not canvas.region(BODY, None):
            return
        canvas.title(*self._title)
        if not self._worst:
            canvas.centre(64, 24, "PERFECT!", BIG)
            return
        loss, turn, dice, throws_left, made, best = self._worst
        for place, face in enumerate(dice):
            canvas.picture(place * 16, 13, self._art["die" + str(face)])
        notes = (f"WORST: {_points(loss)}", f"TURN {turn}", f"THROW {3 - throws_left}")
        for row, note in enumerate(notes):
            canvas.text(84, 12 + 6 * row, note, SMALL)
        for y, word, (box, held) in ((35, "You:", made), (45, "Best:", best)):
            kept = sorted(str(face) for at, face in enumerate(dice) if held >> at & 1)
            canvas.text(0, y, word)
            canvas.text(28, y, "HOLD " + (" ".join(kept) or "NONE") if box is None else NAMES[box])
