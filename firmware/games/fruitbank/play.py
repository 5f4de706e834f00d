"""The screen on which the machine is played, and what its keys do in each mode."""

from __future__ import annotations

from firmware.games.fruitbank import cursor, rules, saves
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.animation import Animation
from firmware.games.fruitbank.cabinet import TWINS
from firmware.games.fruitbank.flashes import flashes
from firmware.games.fruitbank.reels import LADDER, money
from firmware.games.fruitbank.state import COLLECT, GAMBLE, PAUSE_MS, STAKE, START, WAIT
from firmware.games.fruitbank.view import Face
from firmware.ui.hints import KEYPAD
from firmware.ui.menu import Question, ask_to_abandon
from firmware.ui.modes import ModalScreen, Mode
from firmware.ui.screen import CLICK, FINAL, FLASH, HELD, HELP, LIVE, MENU, QUIET, TIMED, Key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.games.fruitbank.cabinet import Cabinet
    from firmware.games.fruitbank.state import State
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Action, Bindings, Script

_GRACE_MS = 50  # for a press made in time to reach us


class Play(ModalScreen):
    """A press goes to the rules, is saved, and is then acted out."""

    flashing = True

    def __init__(
        self, cabinet: Cabinet, state: State, done: Callable[[State], None], abandon: Action
    ) -> None:
        super().__init__(cabinet.host)
        self.help_pictures = cabinet.help_pictures
        self.show_scores = lambda: cabinet.show_scores(state.length)
        self.abandon = abandon
        self.cabinet = cabinet
        self.state = state
        self.done = done
        self.face = Face(state, cabinet.art)
        self.cursor = ""  # the button under the keyboard's cursor, once that has been used
        self._animation = Animation(self, self.face)

    def resume(self) -> None:
        if not isinstance(self.mode, Acting):
            self._wait()

    def _wait(self) -> None:
        state = self.state
        self._animation.rest()
        self.between_turns = state.phase in (phases.READY, phases.OVER)
        live = rules.live(state)
        if self.cursor and (self.cursor not in live or state.phase == phases.READY):
            self.cursor = cursor.home(live)
        self.mode = mode = _MODES.get(state.phase, Gambling)(self)
        self.run(mode.script())

    def act(self, button: str, lit: int = 0) -> None:
        state = self.state
        events = rules.press(state, button, lit)
        self.host.saves.put({saves.MACHINE: saves.record(state)})
        if events:
            self.mode, self.between_turns = Acting(), False
            self.run(self._act_out(events))
        else:  # a hold, a stake or taking nudges
            self.host.play(CLICK)
            kept = self.cursor
            self._wait()
            if kept in rules.live(state):
                self.cursor = kept

    def _act_out(self, events: list[object]) -> Script:
        yield from self._animation.act(events)
        self._wait()

    def typed(self, key: str) -> str | None:
        return TWINS.get(key) or self.mode.typed(key)

    def draw(self, canvas: Canvas) -> None:
        self.face.draw(canvas, self.host.flash_on or isinstance(self.mode, Acting), self.cursor)


class Acting(Mode):
    """The machine is showing what a press did, and its buttons are dead."""


class Waiting(Mode):
    """Some buttons are live, and a keyboard's cursor moves over them."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.state = play.state

    def script(self) -> Script | None:
        return None

    def buttons(self) -> list[Key]:
        return []

    def keys(self) -> Bindings:
        return [
            Key(keys, "▶" + label if keys and keys == self.play.cursor else label, flags)
            for keys, label, flags in self.buttons()
        ] + [MENU, HELP]

    def press(self, key: str) -> None:
        self.play.act(key)

    def typed(self, key: str) -> str | None:
        play, live = self.play, rules.live(self.state)
        button = play.cursor or cursor.home(live)
        if key in cursor.MOVES:
            play.cursor = cursor.moved(button, key, live)
            return None
        return button if key in (" ", "ENTER", "KNOB") else super().typed(key)


class Ready(Waiting):
    """START flashes, and the reels may be held if holds are on offer."""

    def buttons(self) -> list[Key]:
        held = self.state.held
        return [Key(START, "START", FLASH | FINAL)] + [
            Key(key, "HOLD", (HELD if held >> reel & 1 else FLASH) | QUIET)
            for reel, key in enumerate(rules.live(self.state)[1:])
        ]

    def typed(self, key: str) -> str | None:
        if key != "ESC":
            return super().typed(key)
        ask_to_abandon(self.play)
        return None


class Gambling(Waiting):
    """Lamps flash, and GAMBLE takes the one that the panel showed."""

    def script(self) -> Script:
        for lamp, ms in flashes(self.state, self.play.cabinet.flicker):
            self.play.face.lit = lamp
            yield ms

    def buttons(self) -> list[Key]:
        state = self.state
        worth = " " + money(LADDER[state.rung]) if state.phase == phases.WIN else ""
        buttons = (
            Key(STAKE, "STAKE", FLASH),
            Key(COLLECT, "COLLECT" + worth, FLASH | FINAL),
            Key(GAMBLE, "GAMBLE", FLASH | TIMED),
        )
        return [button for button in buttons if button.keys in rules.live(state)]

    def press(self, key: str) -> None:
        play = self.play
        if key == GAMBLE:
            play.face.lit = play.host.lit
        play.act(key, play.face.lit or 0)


class Nudging(Waiting):
    """Six buttons nudge the reels, and COLLECT gives up."""

    def buttons(self) -> list[Key]:
        nudges = [
            Key(key, "NUDGE ▲" if key < "4" else "NUDGE ▼", FLASH | FINAL | QUIET)
            for key in KEYPAD[:6]
        ]
        return [Key("", "NUDGE A WIN:", 0)] + nudges + [Key(COLLECT, "GIVE UP", LIVE)]

    def press(self, key: str) -> None:
        play = self.play
        if key == COLLECT:
            play.host.push(Question(play.host, "Give up the nudges?", lambda: play.act(key)))
        else:
            play.act(key)


class Stopping(Waiting):
    """STOPAREEL pauses on a symbol, which COLLECT takes."""

    def script(self) -> Script:
        face = self.play.face
        face.lit = 1
        yield PAUSE_MS
        face.lit = None
        yield _GRACE_MS
        self.play.act(WAIT)

    def buttons(self) -> list[Key]:
        return [Key(COLLECT, "COLLECT", FLASH | TIMED)]


class Over(Waiting):
    """No credits are left."""

    def keys(self) -> Bindings:
        return [Key("#", "GO ON", FLASH | FINAL), MENU, Key(KEYPAD, "GO ON", LIVE | FINAL | QUIET)]

    def press(self, key: str) -> None:
        self.play.done(self.state)

    def typed(self, key: str) -> str | None:
        return "*" if key == "ESC" else "#"


_MODES = {
    phases.READY: Ready,
    phases.NUDGING: Nudging,
    phases.STOPPING: Stopping,
    phases.OVER: Over,
}
