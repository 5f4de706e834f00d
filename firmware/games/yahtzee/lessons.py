"""The coach's screens: a finished game's pages, and the word before a costly choice."""

from __future__ import annotations

from firmware.games.yahtzee.card import stamp
from firmware.games.yahtzee.rules import NAMES, kept, scores
from firmware.ui.canvas import BODY
from firmware.ui.fonts import BIG
from firmware.ui.menu import Message
from firmware.ui.screen import BACK, BUZZ, CLICK, FINAL, FLASH, LIVE, STEPS, Key, Screen

if False:  # for the type checker
    from firmware.games.yahtzee.card import Art
    from firmware.games.yahtzee.coach import Review
    from firmware.games.yahtzee.computer import Mistake
    from firmware.games.yahtzee.rules import Game
    from firmware.games.yahtzee.saves import Seat
    from firmware.games.yahtzee.turn import Move
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Bindings, Script


def _points(hundredths: int, plus: str = "") -> str:
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' if hundredths < 0 else plus}{whole}.{part:02d}"


def _in_words(move: Move, dice: list[int]) -> str:
    box, held = move
    if box is not None:
        return f"score {scores(dice)[box]} in {NAMES[box]}"
    return "hold " + " ".join(map(str, kept(dice, held))) if held else "throw all five again"


def _draw_mistake(canvas: Canvas, art: Art, title: str, mistake: Mistake) -> None:
    canvas.title(title, "costs " + _points(mistake.loss))
    for place, face in enumerate(mistake.dice):
        stamp(canvas, 13 * place, 16, art["small"], face - 1)
    canvas.right(128, 13, f"Turn {mistake.round}")
    canvas.right(128, 22, f"Throw {mistake.throw}")
    for y, word, move in ((35, "You:", mistake.made), (46, "Best:", mistake.best)):
        canvas.text(0, y, word)
        canvas.text(24, y, _in_words(move, mistake.dice))


class Lessons(Screen):
    """For each person: luck against choices, then a page for each of their worst choices."""

    def __init__(self, host: Host, art: Art, game: Game, seats: list[Seat]) -> None:
        super().__init__(host)
        self._art = art
        self._pages: list[tuple[str, Review, int]] = []  # a name, and which mistake from 1
        self._page = 0
        self.run(self._review(game, seats))

    def _review(self, game: Game, seats: list[Seat]) -> Script:
        yield 1  # the screen is up while the computer loads
        from firmware.games.yahtzee import coach

        try:
            for player, seat in enumerate(seats):
                if not seat.level:
                    review = yield from coach.review(game, player)
                    self._pages += [(seat.name, review, n) for n in range(len(review.worst) + 1)]
                    yield 0
        except ValueError as error:
            self.host.replace(Message(self.host, str(error)))

    def keys(self) -> Bindings:
        if not self._pages:
            return [BACK]
        more = "MORE" if self._page + 1 < len(self._pages) else "OK"
        place = Key("", f"PAGE {self._page + 1}/{len(self._pages)}", 0)
        return STEPS + [Key("#", more, FLASH), BACK, place]

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        if key == "#" and self._page + 1 == len(self._pages):
            self.host.pop()
        else:
            self._page = (self._page + (-1 if key == "7" else 1)) % len(self._pages)

    def draw(self, canvas: Canvas) -> None:
        if not canvas.region(BODY, (bool(self._pages), self._page)):
            return
        if not self._pages:
            canvas.centre(64, 12, "COACH", BIG)
            canvas.centre(64, 34, "Going over the game...")
            return
        name, review, number = self._pages[self._page]
        if number:
            _draw_mistake(canvas, self._art, f"{name}'s slip {number}", review.worst[number - 1])
            return
        canvas.title(name + "'s game", "" if review.worst else "faultless!")
        rows = (
            (13, "Perfect play averages", review.par, ""),
            (23, "Luck of the dice", review.luck, "+"),
            (33, "Your choices", -review.cost, ""),
            (46, "Your score", review.par + review.luck - review.cost, ""),
        )
        for y, label, amount, plus in rows:
            canvas.text(0, y, label)
            canvas.right(128, y, _points(amount, plus))
        canvas.fill(96, 43, 32, 1)


class SecondThought(Screen):
    """Shows what a choice would cost before it counts."""

    def __init__(self, host: Host, art: Art, mistake: Mistake, go_on: Action) -> None:
        super().__init__(host)
        self._art = art
        self._mistake = mistake
        self._go_on = go_on
        host.play(BUZZ)

    def keys(self) -> Bindings:
        return [Key("#", "THINK AGAIN", FLASH), Key("9", "DO IT ANYWAY", LIVE | FINAL), BACK]

    def press(self, key: str) -> None:
        self.host.pop()
        if key == "9":
            self._go_on()

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(BODY, None):
            _draw_mistake(canvas, self._art, "Are you sure?", self._mistake)
