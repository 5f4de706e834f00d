"""The screen on which the machine is played: keys in, the rules, then the show."""

from __future__ import annotations

from firmware.games.fruitbank import machine, saves
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.flashes import flashes
from firmware.games.fruitbank.reels import LADDER, money
from firmware.games.fruitbank.show import Show
from firmware.games.fruitbank.state import COIN, COLLECT, GAMBLE, PAUSE_MS, STAKE, START, WAIT
from firmware.games.fruitbank.view import Face
from firmware.ui.hints import KEYPAD
from firmware.ui.menu import Question, ask_to_abandon
from firmware.ui.screen import CLICK, FINAL, FLASH, HELD, HELP, LIVE, MENU, QUIET, TIMED, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.games.fruitbank.game import Arcade
    from firmware.games.fruitbank.state import State
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Key, Script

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
_ARROWS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
_GRACE_MS = 50  # for a press made in time to reach us


class Play(Screen):
    flashing = True

    def __init__(self, arcade: Arcade, state: State) -> None:
        super().__init__(arcade.host)
        self.help_pictures = arcade.help_pictures
        self.show_scores = lambda: arcade.show_scores(state.length)
        self.abandon = arcade.discard_game
        self._arcade = arcade
        self._state = state
        self._face = Face(state, arcade.art)
        self._face.message = "THREE ALIKE OR A LEFT PAIR WINS"
        self._show = Show(self.host, self._face)
        self._showing = False
        self._buttons: list[Key] = []
        self._cursor = ""  # the button under the keyboard's cursor, once that has been used

    def resume(self) -> None:
        """A gamble starts again at its fastest, so that a pause gains nothing."""
        if not self._showing:
            self._wait()

    def _wait(self) -> None:
        state, face = self._state, self._face
        self._showing = False
        if (
            state.phase == phases.READY
            and face.letters > state.letters
            and face.feature == phases.NO_FEATURE
        ):
            face.message = "NO FEATURE HELD: LETTERS GO OUT"
        face.catch_up()
        face.message = _ADVICE.get(state.phase, face.message)
        self.between_turns = state.phase in (phases.READY, phases.OVER)
        live = machine.live(state)
        if self._cursor and (self._cursor not in live or state.phase == phases.READY):
            self._cursor = self._home()
        self._name_buttons()
        self.run(self._flash() if GAMBLE in live else self._count_down() if WAIT in live else None)

    def _flash(self) -> Script:
        for lamp, ms in flashes(self._state, self._arcade.flicker):
            self._face.lit = lamp
            yield ms

    def _count_down(self) -> Script:
        self._face.lit = 1
        yield PAUSE_MS
        self._face.lit = None
        yield _GRACE_MS
        self._act(WAIT)

    def _name_buttons(self) -> None:
        state, phase = self._state, self._state.phase
        worth = {phases.WIN: LADDER[state.rung], phases.COINS: state.pot * COIN}.get(phase)
        names = {
            START: ("START", FLASH | FINAL),
            STAKE: ("STAKE", FLASH),
            COLLECT: ("COLLECT", FLASH | (TIMED if phase == phases.STOPPING else FINAL)),
            GAMBLE: ("GAMBLE", FLASH | TIMED),
        }
        if phase == phases.NUDGING:
            names[COLLECT] = ("GIVE UP", LIVE)
        elif phase == phases.WIN and worth:
            names[COLLECT] = ("COLLECT " + money(worth), FLASH | FINAL)
        buttons = [("", "NUDGE A WIN:", 0)] if phase == phases.NUDGING else []
        for key in machine.live(state).replace(WAIT, ""):
            if key in names:
                label, flags = names[key]
            elif phase == phases.NUDGING:
                label, flags = "NUDGE ▲" if key < "4" else "NUDGE ▼", FLASH | FINAL | QUIET
            else:
                label, flags = "HOLD", (HELD if state.held >> int(key) - 4 & 1 else FLASH) | QUIET
            buttons.append((key, "▶" + label if key == self._cursor else label, flags))
        self._buttons = buttons

    def keys(self) -> list[Key]:
        if self._showing:
            return [MENU, HELP]
        if self._state.phase == phases.OVER:
            return [("#", "GO ON", FLASH | FINAL), MENU, (KEYPAD, "GO ON", LIVE | FINAL | QUIET)]
        return self._buttons + [MENU, HELP]

    def press(self, key: str) -> None:
        phase = self._state.phase
        if phase == phases.OVER:
            self._arcade.end_game(self._state)
        elif phase == phases.NUDGING and key == COLLECT:
            self.host.push(Question(self.host, "Give up the nudges?", lambda: self._act(key)))
        else:
            self._act(key)

    def _act(self, button: str) -> None:
        state, face = self._state, self._face
        if button == GAMBLE:
            face.lit = self.host.lit
        elif button == START:
            face.won = 0
        events = machine.press(state, button, face.lit or 0)
        self.host.saves.put({saves.MACHINE: saves.record(state)})
        face.credits = state.credits
        if events:
            self._showing, self.between_turns = True, False
            self.run(self._acted_out(events))
        else:  # a hold, a stake or taking nudges
            self.host.play(CLICK)
            cursor = self._cursor
            self._wait()
            if cursor and cursor in machine.live(state):
                self._cursor = cursor
                self._name_buttons()

    def _acted_out(self, events: list[tuple[Any, ...]]) -> Script:
        yield from self._show.act(events)
        self._wait()

    def _home(self) -> str:
        """START, or failing that the button that risks least."""
        live = machine.live(self._state)
        return [key for key in (START, COLLECT, GAMBLE, "") if key in live][0]

    def typed(self, key: str) -> str | None:
        phase = self._state.phase
        if key in self._arcade.twins:
            return self._arcade.twins[key]
        if key == "ESC" and phase == phases.READY and not self._showing:
            ask_to_abandon(self)
            return None
        if key in ("ESC", "F1", "?"):
            return super().typed(key)
        if self._showing or phase == phases.OVER:
            return "#"
        if key in (" ", "ENTER", "KNOB"):
            return self._cursor or self._home()
        if key in _ARROWS or key in ("PREV", "NEXT"):
            self._cursor = self._moved(self._cursor or self._home(), key)
            self._name_buttons()
        return None

    def _moved(self, cursor: str, key: str) -> str:
        live = [button for button in KEYPAD if button in machine.live(self._state)]
        if key not in _ARROWS:
            return live[(live.index(cursor) + (1 if key == "NEXT" else -1)) % len(live)]
        across, down = _ARROWS[key]
        row, column = divmod(KEYPAD.index(cursor), 3)
        nearest = []
        for button in live:
            y, x = divmod(KEYPAD.index(button), 3)
            ahead = (x - column) * across + (y - row) * down
            if ahead > 0:
                nearest.append((ahead + 3 * abs((x - column) * down + (y - row) * across), button))
        return min(nearest)[1] if nearest else cursor

    def draw(self, canvas: Canvas) -> None:
        self._face.draw(canvas, self.host.flash_on or self._showing, self._cursor)
