"""The face of the machine. It lags behind the rules while a press is being shown."""

from __future__ import annotations

from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.reels import LADDER, money
from firmware.games.fruitbank.state import (
    COIN,
    FEATURES,
    FIRST_PICKS,
    FULL_POT,
    NUDGES,
    SPINS,
    UNLIMITED,
    WORD,
)
from firmware.ui.fonts import BIG, PLAIN, SMALL, Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from firmware.games.fruitbank.state import State
    from firmware.ui.canvas import Canvas

PITCH = 14  # from one symbol to the next
BUSY = -1  # a phase of the face alone: the reels, and nothing to press
_REEL_X, _REEL_WIDTH, _TOP, _BOTTOM = (36, 57, 78), 20, 8, 48
_WINDOW = (31, _TOP, 72, 40)  # the reels, or a feature's own picture
_WORD = (35, 0, 64, 8)
_SCORE, _CREDITS, _POT = (0, 0, 35, 8), (0, 8, 30, 16), (0, 24, 30, 24)
_HELD, _SIDE = (99, 0, 29, 8), (103, 8, 25, 40)
_FOOT = (0, 48, 128, 8)


def _nudges(count: int) -> str:
    return "∞" if count == UNLIMITED else str(count)


def _fitting(pence: int, room: int) -> Font:
    return PLAIN if PLAIN.width(money(pence)) < room else SMALL


def _lamp(canvas: Canvas, x: int, y: int, width: int, text: str, lit: bool) -> None:
    if lit:
        canvas.plate(x, y, width, 11)
    canvas.centre(x + width // 2, y + 2, text, PLAIN, lit)


class Face:
    def __init__(self, state: State, art: dict[str, Bitmap]) -> None:
        self.state = state
        self._art = art
        self._symbols = [art["symbol" + str(kind)] for kind in range(8)]
        self._marks = [art.get("mark" + str(kind)) for kind in range(7)]
        self.message = "THREE ALIKE OR A LEFT PAIR WINS"
        self.won: int | None = None  # by the last credit
        self.catch_up()

    def catch_up(self) -> None:
        state = self.state
        self.places = [stop * PITCH for stop in state.stops]  # in pixels along each strip
        self.phase, self.feature, self.credits = state.phase, state.feature, state.credits
        self.score, self.pot, self.letters = state.score, state.pot, state.letters
        self.rung, self.count, self.held = state.rung, state.count, state.held
        self.lit: int | None = None

    def draw(self, canvas: Canvas, flash_on: bool, cursor: str) -> None:
        phase, lit = self.phase, self.lit
        # A gamble's lamps go first, so that the time on record is when they changed.
        if phase in (phases.CHOICE, phases.COINS, phases.REPEAT, phases.OVER):
            self._draw_feature(canvas)
        elif canvas.layout(_WINDOW, "reels"):
            self._draw_cabinet(canvas)
        if phase == phases.NUDGING:
            self._draw_buttons(canvas, _WORD, "▲", "123", 0, flash_on, cursor)
        else:
            self._draw_word(canvas, lit if phase == phases.LETTERS else None)
        self._draw_side(canvas)
        canvas.witness(lit)
        self._draw_left(canvas)
        if phase not in (phases.CHOICE, phases.COINS, phases.REPEAT, phases.OVER):
            self._draw_reels(canvas)
        if phase == phases.NUDGING:
            self._draw_buttons(canvas, _FOOT, "▼", "456", 0, flash_on, cursor)
        elif phase == phases.READY and self.state.holds_offered:
            self._draw_buttons(canvas, _FOOT, "", "456", self.held, flash_on, cursor)
        elif canvas.region(_FOOT, self.message):
            canvas.centre(64, 50, self.message, SMALL)
        held = phase == phases.READY and self.letters > 0
        if canvas.region(_HELD, held) and held:
            canvas.plate(99, 0, 29, 7)
            canvas.text(100, 1, "FEATURE", SMALL, True)

    def _draw_cabinet(self, canvas: Canvas) -> None:
        for x in _REEL_X + (99,):
            canvas.fill(x - 1, _TOP, 1, _BOTTOM - _TOP)
        canvas.text(31, 25, "▶", SMALL)
        canvas.text(100, 25, "◀", SMALL)

    def _draw_reels(self, canvas: Canvas) -> None:
        reels = self.state.reels
        for reel, place in enumerate(self.places):
            x = _REEL_X[reel]
            if not canvas.region((x, _TOP, _REEL_WIDTH, _BOTTOM - _TOP), place):
                continue
            stop, slide = divmod(place - PITCH, PITCH)
            for y in range(_TOP - slide, _BOTTOM, PITCH):
                canvas.cropped(x + 1, y, self._symbols[reels.symbol(reel, stop)], _TOP, _BOTTOM)
                mark = self._marks[reels.mark(reel, stop)]
                if mark is not None:
                    canvas.cropped(x + 15, y + 5, mark, _TOP, _BOTTOM)
                stop += 1

    def _draw_word(self, canvas: Canvas, flashing: int | None) -> None:
        name = FEATURES[self.feature] if self.feature < len(FEATURES) else ""
        if not canvas.region(_WORD, (name, self.letters, flashing)):
            return
        if name:
            canvas.centre(67, 0, name)
            return
        for at, letter in enumerate(WORD):
            lit = at < self.letters or at == flashing
            if lit:
                canvas.fill(36 + 7 * at, 0, SMALL.width(letter) + 2, 7)
            canvas.text(37 + 7 * at, 1, letter, SMALL, lit)

    def _draw_buttons(
        self,
        canvas: Canvas,
        box: tuple[int, int, int, int],
        arrow: str,
        keys: str,
        held: int,
        flash_on: bool,
        cursor: str,
    ) -> None:
        if not canvas.region(box, (arrow, held, flash_on, cursor)):
            return
        y = box[1] + (box is _FOOT)
        for reel, key in enumerate(keys):
            x, steady = _REEL_X[reel], held >> reel & 1
            lit = bool(steady or flash_on)
            label = key + " " + arrow if arrow else "HELD" if steady else key
            if lit:
                canvas.fill(x, y, _REEL_WIDTH, 7)
            canvas.centre(x + 10, y + 1, ("▶" if key == cursor else "") + label, SMALL, lit)
        if not arrow:
            canvas.text(0, y + 1, "HOLD ANY:", SMALL)

    def _draw_left(self, canvas: Canvas) -> None:
        if canvas.region(_CREDITS, self.credits):
            canvas.text(0, 10, "CREDITS", SMALL)
            canvas.text(0, 16, str(self.credits))
        if canvas.region(_SCORE, self.score):
            canvas.text(0, 0, money(self.score), _fitting(self.score, 34))
        if canvas.region(_POT, self.pot):
            canvas.text(0, 25, "CASHPOT", SMALL)
            for at in range(FULL_POT):
                coin = self._art["coin" if at < self.pot else "socket"]
                canvas.picture(at % 5 * 6, 31 + at // 5 * 6, coin)

    def _draw_side(self, canvas: Canvas) -> None:
        phase, rung, count = self.phase, self.rung, self.count
        lit = self.lit if phase in (phases.WIN, phases.NUDGE_LADDER, phases.STRIP) else None
        kept = phase == phases.READY and self.letters > 0
        if not canvas.region(_SIDE, (phase, rung, count, lit, kept, self.pot, self.won)):
            return
        if phase == phases.READY:
            if kept:
                canvas.plate(105, 8, 21, 7)
                canvas.centre(115, 9, "HELD", SMALL, True)
            if self.won is not None:
                font = _fitting(self.won, 25) if self.won else SMALL
                canvas.centre(116, 30, "WON" if self.won else "NO", SMALL)
                canvas.centre(116, 37, money(self.won) if self.won else "WIN", font)
        elif phase in (phases.WIN, phases.NUDGE_LADDER):
            for row, step in enumerate((1, 0, -1)):
                at = rung + step
                text = money(LADDER[at]) if phase == phases.WIN else _nudges(NUDGES[at])
                on = lit == (step + 1) // 2 and step != 0
                _lamp(canvas, 103, 9 + 13 * row, 25, "0" if not at else text, on)
            canvas.frame(103, 22, 25, 11)
        elif phase == phases.STRIP:
            for row, pick in enumerate(reversed(FIRST_PICKS)):
                if pick == lit:
                    canvas.fill(108, 8 + 8 * row, 15, 7)
                canvas.centre(115, 9 + 8 * row, str(NUDGES[pick]), SMALL, pick == lit)
        elif phase == phases.NUDGING:
            canvas.centre(116, 12, "NUDGE", SMALL)
            canvas.centre(116, 21, _nudges(count), BIG)
            canvas.centre(116, 38, "TO GO", SMALL)
        elif phase == phases.STOPPING:
            canvas.centre(116, 12, "SPIN", SMALL)
            canvas.centre(116, 21, str(count), BIG)
            canvas.centre(116, 38, f"OF {SPINS}", SMALL)
        elif phase == phases.COINS:
            rows = (("LIT", self.pot + count), ("DARK", self.pot - count))
            for row, (word, coins) in enumerate(rows):
                canvas.centre(116, 11 + 19 * row, word, SMALL)
                canvas.centre(116, 18 + 19 * row, money(coins * COIN) if coins else "0")

    def _draw_feature(self, canvas: Canvas) -> None:
        phase, lit = self.phase, self.lit
        if canvas.layout(_WINDOW, phase):
            canvas.frame(32, _TOP, 70, 40)
            if phase == phases.CHOICE:
                for row, name in enumerate(FEATURES):
                    canvas.text(41, 11 + 9 * row, name)
            elif phase == phases.REPEAT:
                canvas.centre(67, 14, "REPEAT?")
            elif phase == phases.OVER:
                canvas.centre(67, 12, "GAME OVER")
                total = money(self.score)
                canvas.centre(67, 26, total, BIG if BIG.width(total) < 68 else PLAIN)
        if phase == phases.CHOICE and canvas.region((35, 11, 5, 35), lit) and lit is not None:
            canvas.text(35, 11 + 9 * lit, "▶")
        elif phase == phases.REPEAT and canvas.region((38, 28, 58, 11), lit):
            for x, word, lamp in ((38, "YES", 1), (69, "NO", 0)):
                canvas.frame(x, 28, 27, 11)
                _lamp(canvas, x, 28, 27, word, lit == lamp)
        elif phase == phases.COINS and canvas.region((46, 16, 43, 24), (self.pot, self.count, lit)):
            steady = self.pot - self.count
            for at in range(self.pot + self.count):
                name = "safe" if at < steady else "staked" if lit else "dark"
                canvas.picture(46 + at % 5 * 9, 16 + at // 5 * 8, self._art[name])
