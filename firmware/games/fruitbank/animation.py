"""Acts out, on the face, what a press made happen."""

from __future__ import annotations

from firmware.games.fruitbank import events
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.reels import LADDER, PAIR, SYMBOLS, money
from firmware.games.fruitbank.state import FEATURES, WORD
from firmware.games.fruitbank.view import BUSY, PITCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.games.fruitbank.view import Face
    from firmware.ui.screen import Screen, Script

FRAME_MS = 36
_SPEED = 6  # pixels a picture: under half a symbol, or the reels would seem to run backwards
_LANDING = (15, 10, 6, 3, 0, -2, -1, 0)  # pixels still to go, with a bounce at the end
_SPIN_FRAMES, _STAGGER, _LONGEST_HUNT = 12, 8, 24
_THUD, _COIN, _WON, _LOST = "22 g3 c3", "40 b6 e7 -", "55 e6 g6 c7", "110 g4 e4 c4"
_LETTER_NOTES = ("c5", "d5", "e5", "f5", "g5", "a5", "b5", "c6", "e6")
_JACKPOT = "80 c6 e6 g6 c7 . g6 c7 - e7 c7 e7 g7 - -"
# A tune, a colour and a lamp pattern for each feature.
_FANFARES = (
    ("60 e6 b6 . e6 b6 . e6 g6 b6 e7 - -", 0xFFC000, (0xAAA, 0xAAA, 0x555, 0x555)),
    ("70 c5 c6 d5 d6 e5 e6 g5 g6 - -", 0x00FF40, (0x007, 0x038, 0x1C0, 0xE00)),
    ("45 g5 a5 b5 d6 g5 a5 b5 d6 g6 a6 b6 d7 - -", 0xFF00C0, (0x840, 0x402, 0x204, 0x108, 0x0A0)),
    ("90 a5 . a5 . a5 . f6 - e6 - -", 0x00C0FF, (0x924, 0x924, 0x492, 0x249)),
)


_ADVICE = {
    phases.WIN: "GAMBLE WHEN THE TOP WIN IS LIT",
    phases.LETTERS: "? GAMBLES FOR MORE LETTERS",
    phases.CHOICE: "GAMBLE TO PICK YOUR FEATURE",
    phases.COINS: "GAMBLE WHEN THE RINGS ARE LIT",
    phases.STRIP: "GAMBLE TO PICK YOUR NUDGES",
    phases.NUDGE_LADDER: "TAKE THE NUDGES, OR GO FOR MORE",
    phases.STOPPING: "COLLECT A GOOD LEFT SYMBOL",
    phases.REPEAT: "GAMBLE WHEN YES IS LIT",
    phases.OVER: "NO CREDITS LEFT",
}
_PRIZES = ("WIN", "", "JACKPOT", "CASHPOT", "REEL 2 FOUND IT FIRST", "NO NUDGES LEFT")


class Animation:
    """Moves the face from how the machine was to how it is."""

    def __init__(self, screen: Screen, face: Face) -> None:
        self._host = screen.host
        self._face = face

    def act(self, happened: list[Any]) -> Script:
        face = self._face
        if face.credits != face.state.credits:
            face.credits, face.won = face.state.credits, 0
        scripts: dict[type, Callable[..., Script]] = {
            events.Spun: self._spin,
            events.Hunted: self._hunt,
            events.Nudged: self._nudge,
            events.Banked: self._pot,
            events.Spelled: self._letters,
            events.Matched: self._line,
            events.Gambled: self._gamble,
            events.Featured: self._feature,
            events.Paid: self._award,
        }
        for event in happened:
            yield from scripts[type(event)](*event)

    def rest(self) -> None:
        face, state = self._face, self._face.state
        lost = face.letters > state.letters and face.feature == phases.NO_FEATURE
        if lost and state.phase == phases.READY:
            face.message = "NO FEATURE HELD: LETTERS GO OUT"
        face.catch_up()
        face.message = _ADVICE.get(state.phase, face.message)

    def _spin(self, moving: int, stops: list[int]) -> Script:
        frames, journeys = _SPIN_FRAMES, {}
        for reel in range(3):
            if moving >> reel & 1:
                journeys[reel] = (stops[reel] * PITCH, frames)
                frames += _STAGGER
        self._host.play("30 c4 e4 g4 c5")
        yield from self._roll(journeys)

    def _hunt(self, steps: list[int]) -> Script:
        places = self._face.places
        longest = max(steps)
        journeys = {}
        for reel in (1, 2):
            if steps[reel]:
                # A long hunt is abridged in the blur, keeping the order of arrival.
                shown = steps[reel] * min(longest, _LONGEST_HUNT) * PITCH // longest
                frames = max((shown - _LANDING[0]) // _SPEED, 0)
                journeys[reel] = (places[reel] - steps[reel] * PITCH, frames)
        yield from self._roll(journeys)

    def _roll(self, journeys: dict[int, tuple[int, int]]) -> Script:
        """Each reel runs down for its number of pictures, then lands on its place."""
        face = self._face
        face.phase = BUSY
        yield FRAME_MS
        face.message = ""
        for frame in range(max([0] + [frames + len(_LANDING) for _, frames in journeys.values()])):
            for reel, (place, frames) in journeys.items():
                landing = frame - frames
                if landing < 0:
                    # Passing all the stops between would take a minute: join up in mid-blur.
                    aim = place + _LANDING[0] - landing * _SPEED
                    here = face.places[reel] - min(_SPEED, frame + 2)
                    face.places[reel] = aim if 2 * frame > frames else here
                elif landing < len(_LANDING):
                    face.places[reel] = place + _LANDING[landing]
                    if _LANDING[landing] == -2:
                        self._host.play(_THUD)
            yield FRAME_MS

    def _nudge(self, reel: int, step: int) -> Script:
        self._host.play(_THUD)
        for pixels in (4, 5, 5):
            self._face.places[reel] += step * pixels
            yield FRAME_MS

    def _pot(self, coins: int) -> Script:
        face = self._face
        if coins > face.pot:
            face.message = "£ ADDS 50p TO THE CASHPOT"
            self._host.play(_COIN)
        face.pot = coins
        yield 450

    def _letters(self, letters: int) -> Script:
        face = self._face
        gained = letters - face.letters
        face.phase = BUSY
        face.message = "NO WIN"
        if gained:
            face.message = f"NO WIN, BUT {gained} LETTER" + ("S" if gained > 1 else "")
        while face.letters < letters:
            self._host.play("45 " + _LETTER_NOTES[face.letters])
            face.letters += 1
            yield 90
        if letters == len(WORD):
            face.message = "ALL NINE LETTERS: A FEATURE!"
            self._host.play(_WON)
        yield 500 if gained else 100

    def _line(self, rung: int) -> Script:
        what = "A PAIR" if rung == PAIR else "3 X " + SYMBOLS[rung - 2]
        self._face.message = what + " WINS " + money(LADDER[rung])
        self._host.play(_WON)
        yield 700

    def _gamble(self, won: int) -> Script:
        """The lamp that was stopped stays lit for a moment."""
        face = self._face
        if face.phase == phases.REPEAT:
            face.message = "STOPPED ON YES: PLAY IT AGAIN" if won else "STOPPED ON NO"
        elif face.phase == phases.COINS:
            face.message = "LIT: THE COINS ARE YOURS" if won else "DARK: THE STAKE IS LOST"
        elif face.phase != phases.STRIP:
            face.message = "STOPPED ABOVE: UP ONE!" if won else "STOPPED BELOW: DOWN ONE"
        self._host.play(_WON if won else _LOST)
        yield 500 if won else 900

    def _feature(self, feature: int) -> Script:
        tune, colour, pattern = _FANFARES[feature]
        face = self._face
        face.message = FEATURES[feature] + "!"
        face.feature = feature
        self._host.play(tune)
        self._host.lamp_show(colour, pattern, 1000)
        yield 1000

    def _award(self, pence: int, prize: int) -> Script:
        face = self._face
        why = _PRIZES[prize] or FEATURES[face.feature]
        face.message = why + ": " + money(pence) if pence else why + ": NOTHING"
        grand = prize in (events.JACKPOT_PRIZE, events.CASHPOT_PRIZE)
        if grand:
            self._host.play(_JACKPOT)
            self._host.lamp_show(0xFFFFFF, (0xAAA, 0x555), 1400)
        total = face.score + pence
        face.won = (face.won or 0) + pence
        while face.score < total:
            face.score = min(face.score + (20 if pence > 100 else 10), total)
            if not grand:
                self._host.play("20 e7")
            yield 50
        yield 300 if pence and face.phase == phases.WIN else 800
