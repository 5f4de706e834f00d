"""The splash, and the title with its attract sequence."""

from __future__ import annotations

from firmware.games.fruitbank import saves
from firmware.games.fruitbank.cabinet import TWINS
from firmware.games.fruitbank.reels import money
from firmware.ui.canvas import BODY
from firmware.ui.fonts import BIG, SMALL
from firmware.ui.hints import KEYPAD
from firmware.ui.menu import Message, Question
from firmware.ui.screen import FLASH, HELP, LIVE, MENU, QUIET, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.fruitbank.cabinet import Cabinet
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Action, Bindings, Item, Script

_SPLASH_MS, _ATTRACT_STEP_MS, _ATTRACT_STEPS = 5000, 450, 12
_CHASE = (0x800, 0x400, 0x200, 0x040, 0x008, 0x001, 0x002, 0x004, 0x020, 0x100)


class Splash(Screen):
    def __init__(self, cabinet: Cabinet, done: Action) -> None:
        super().__init__(cabinet.host)
        self._cabinet = cabinet
        self._done = done
        self.run(self._wait())

    def _wait(self) -> Script:
        yield 1  # the picture first
        self._cabinet.reels()
        self.host.play("90 c5 . c5 e5 g5 . e5 g5 c6 - -")
        self.host.lamp_show(0xFFB000, _CHASE, 2700)
        yield _SPLASH_MS
        self._end()

    def _end(self) -> None:
        self._done()
        host, store = self.host, self.host.saves.store
        tables = [self._cabinet.scores(credits) for credits in saves.SCORES]
        lost = store.damaged and not all(table.entries for table in tables)
        if not store.saving or lost or any(table.damaged for table in tables):
            trill = ("c6 d6 ", "e6 f6 ", "g6 a6 ")[self._cabinet.flicker.below(3)] * 5
            host.play("35 " + (trill if store.saving else trill + ". . . . " + trill))
            why = "could not all be loaded." if store.saving else "cannot be loaded or saved."
            host.push(Message(host, "The hi-scores " + why))

    def keys(self) -> Bindings:
        return [("", "PRESS ANY KEY", 0), (KEYPAD, "GO ON", LIVE | QUIET)]

    def press(self, key: str) -> None:
        self._end()

    def typed(self, key: str) -> str | None:
        return "#"

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(BODY, None):
            canvas.frame(0, 0, 128, 55)
            canvas.centre(64, 6, "FRUITBANK", BIG)
            for at in range(3):
                canvas.picture(37 + 20 * at, 26, self._cabinet.art["symbol5"])
            canvas.centre(64, 44, "AFTER THE GAME OF 1994", SMALL)


class Title(Screen):
    def __init__(self, cabinet: Cabinet, done: Action) -> None:
        super().__init__(cabinet.host)
        self._cabinet = cabinet
        self._done = done
        self.help_pictures = cabinet.help_pictures
        self.show_scores = lambda: cabinet.show_scores(cabinet.options.credits)
        self._step = 0

    def resume(self) -> None:
        self.run(self._attract())

    def leave(self) -> None:
        self.host.lamp_show(0, (0,), 0)

    def _attract(self) -> Script:
        while True:
            self.host.lamp_show(0xFF1000, _CHASE, 1800)
            for step in range(2 * _ATTRACT_STEPS):
                self._step = step
                yield _ATTRACT_STEP_MS

    def keys(self) -> Bindings:
        play = f"PLAY {self._cabinet.options.credits} CREDITS"
        return [("#", play, FLASH), MENU, HELP, ("123456789", "PLAY", LIVE | QUIET)]

    def press(self, key: str) -> None:
        self._done()

    def typed(self, key: str) -> str | None:
        if key == "ESC":
            self.host.leave_game()
            return None
        return TWINS.get(key) or ("0" if key in ("F1", "?") else "#")

    def menu(self) -> list[Item]:
        host, options = self.host, self._cabinet.options

        def change(name: str, value: object) -> None:
            setattr(options, name, value)
            host.saves.put({saves.OPTIONS: options.record()})

        def reelmaker() -> None:
            change("seed", host.seed())
            host.push(Message(host, "REELMAKER has made three new reels."))

        def clear() -> None:
            text = f"Clear the hi-scores for {options.credits} credits?"
            slot = saves.SCORES[options.credits]
            host.push(Question(host, text, lambda: host.saves.put({slot: b""})))

        always, other = options.always_new_reels, 80 - options.credits
        reels = "new each game" if always else "kept"
        return [
            ("Credits", str(options.credits), lambda: change("credits", other)),
            ("REELMAKER", "", reelmaker),
            ("Reels", reels, lambda: change("always_new_reels", not always)),
            ("Clear scores", "", clear),
        ]

    def draw(self, canvas: Canvas) -> None:
        cabinet, step = self._cabinet, self._step
        if canvas.region((0, 0, 128, 16), None):
            canvas.centre(64, 0, "FRUITBANK", BIG)
        scores = step >= _ATTRACT_STEPS
        if canvas.layout((0, 16, 128, 40), scores):
            entries = cabinet.scores(cabinet.options.credits).entries
            if scores and entries:
                for row, (name, score, _) in enumerate(entries[:4]):
                    canvas.text(2, 18 + 9 * row, f"{row + 1} {name}")
                    canvas.right(126, 18 + 9 * row, money(score))
            elif scores:
                canvas.centre(64, 23, "No hi-scores yet.")
                canvas.centre(64, 35, "Be the first!")
            else:
                best = "HI-SCORE " + money(entries[0][1]) if entries else "JACKPOT £4.80"
                canvas.centre(64, 45, best)
        if not scores and canvas.region((0, 19, 128, 21), step):
            for x in range(step % 2 * 4, 126, 8):
                canvas.fill(x, 19, 2, 2)
                canvas.fill(126 - x, 38, 2, 2)
            for at in range(7):
                canvas.picture(3 + 18 * at, 24, cabinet.art["symbol" + str((at + step) % 8)])
