"""The end of a game: who won, and the ways on to the cards, the coach and another game."""

from __future__ import annotations

from micropython import const

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.card import draw_card, stamp
from firmware.games.yahtzee.saves import Seat
from firmware.storage.scores import Scores
from firmware.ui.canvas import BODY
from firmware.ui.fonts import BIG
from firmware.ui.hints import keycap
from firmware.ui.screen import BACK, CLICK, FINAL, FLASH, HELP, LIVE, MENU, QUIET, Key, Screen

if False:  # for the type checker
    from firmware.games.yahtzee.card import Art
    from firmware.games.yahtzee.roles import Navigation
    from firmware.games.yahtzee.rules import Game
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings, Item, Script

AGAIN_BOX, RECORDS_BOX = (0, 48, 64, 8), (84, 48, 44, 8)
_GOOD = const(200)
_EXCELLENT = const(300)
_PARTY_MS = const(2400)
_TWINKLE_MS = const(120)
_WON, _OVER = "110 c5 e5 g5 c6 - g5 c6 - e6 - c6 e6 g6 - - -", "130 g5 e5 c5 - d5 c5 - -"
_STARS = ((0, 17), (1, 31), (121, 17), (120, 31))


def verdict(total: int) -> str:
    return "Excellent!" if total > _EXCELLENT else "Good!" if total > _GOOD else ""


class Results(Screen):
    """The totals, with a cup and stars for a person's win or a best score."""

    def __init__(self, navigator: Navigation, game: Game, seats: list[Seat]) -> None:
        super().__init__(navigator.host)
        self._navigator = navigator
        self._game = game
        self._seats = seats
        self._art = navigator.art
        self._totals = totals = [card.total() for card in game.cards]
        # The better of the people, and where that score stands among the best.
        self._leader = max(range(len(seats)), key=lambda at: (not seats[at].level, totals[at]))
        seat, total = seats[self._leader], totals[self._leader]
        entries = Scores(self.host.saves.get(saves.SCORES)).entries
        places = [
            at for at, entry in enumerate(entries) if entry == (seat.name, total, seat.hinted)
        ]
        self._place = places[-1] if places else None
        won = total > (min(totals) if len(seats) > 1 else _GOOD)
        self._party = won or self._place == 0
        self._twinkle = 0
        self.run(self._celebrate())

    def _celebrate(self) -> Script:
        self.host.play(_WON if self._party else _OVER)
        if self._party:
            self.host.lamp_show(0x00FF40, (0x007, 0x038, 0x1C0, 0xE00), _PARTY_MS)
            for step in range(_PARTY_MS // _TWINKLE_MS):
                self._twinkle = step
                yield _TWINKLE_MS

    def _again(self) -> str:
        return "Rematch" if len(self._seats) > 1 else "Play again"

    def keys(self) -> Bindings:
        return [
            Key("1", self._again().upper(), LIVE | FINAL | QUIET),
            Key("9", "RECORDS", LIVE | QUIET),
            Key("#", "SCORES", FLASH),
            Key("7", "CARD", LIVE),
            Key("8", "COACH", LIVE),
            MENU,
            HELP,
        ]

    def press(self, key: str) -> None:
        host, navigator = self.host, self._navigator
        if key == "#":
            navigator.show_scores(self._place)
        elif key == "9":
            navigator.show_records()
        elif key == "7":
            host.push(Cards(host, self._art, self._game, self._seats))
        elif key == "8":
            mark = host.mark()
            from firmware.games.yahtzee.lessons import Lessons

            host.push(Lessons(host, self._art, self._game, self._seats), mark)
        else:
            host.pop()
            navigator.begin([Seat(seat.name, seat.level) for seat in reversed(self._seats)])

    def menu(self) -> list[Item]:
        return [("New game", "", self._navigator.close)]

    def _headline(self) -> str:
        totals = self._totals
        if len(totals) == 1:
            return "BEST SCORE!" if self._place == 0 else "GAME OVER"
        if totals[0] == totals[1]:
            return "A DRAW"
        return self._seats[totals.index(max(totals))].name + " WINS!"

    def draw(self, canvas: Canvas) -> None:
        if canvas.layout(BODY, None):
            self._draw_totals(canvas)
        for place, (x, y) in enumerate(_STARS if self._party else ()):
            stamp(canvas, x, y, self._art["stars"], (self._twinkle + place) % 4)

    def _draw_totals(self, canvas: Canvas) -> None:
        alone = len(self._seats) == 1
        canvas.centre(64, 0, self._headline(), BIG)
        for player, total in enumerate(self._totals):
            x = 64 if alone else 27 + 74 * player
            canvas.centre(x, 16, self._seats[player].name)
            canvas.centre(x, 25, str(total), BIG)
            canvas.centre(x, 40, verdict(total))
        if self._party:
            for x in (17, 92) if alone else (55,):
                canvas.picture(x, 23 if alone or self._place != 0 else 16, self._art["cup"])
        if self._place == 0 and not alone:
            canvas.centre(64, 32, "Best ▶" if self._leader else "◀ Best")
            canvas.centre(64, 40, "score")
        for box, key, label in ((AGAIN_BOX, "1", self._again()), (RECORDS_BOX, "9", "Records")):
            canvas.text(keycap(canvas, box[0], box[1], key), box[1], label)


class Cards(Screen):
    """The final cards, one after the other."""

    def __init__(self, host: Host, art: Art, game: Game, seats: list[Seat]) -> None:
        super().__init__(host)
        self._art = art
        self._cards = list(zip(game.cards, seats))

    def keys(self) -> Bindings:
        return [
            Key("#", "MORE" if len(self._cards) > 1 else "OK", FLASH),
            BACK,
            Key("7", "MORE", LIVE | QUIET),
        ]

    def press(self, key: str) -> None:
        self.host.play(CLICK)
        del self._cards[0]
        if not self._cards:
            self.host.pop()

    def draw(self, canvas: Canvas) -> None:
        card, seat = self._cards[0]
        draw_card(canvas, self._art, card, seat.name)
