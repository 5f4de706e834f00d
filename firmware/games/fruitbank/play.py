"""The screen on which the machine is played, and what its keys do in each mode."""

from __future__ import annotations

from micropython import const

from firmware.games.fruitbank import rules, saves
from firmware.games.fruitbank import state as phases
from firmware.games.fruitbank.face import IN_CABINET, IN_SCENE
from firmware.games.fruitbank.reels import LADDER, money
from firmware.games.fruitbank.state import (
    COLLECT,
    DOWN_BUTTONS,
    GAMBLE,
    PAUSE_MS,
    STAKE,
    START,
    UP_BUTTONS,
    WAIT,
)
from firmware.ui.menu import Question, ask_to_abandon
from firmware.ui.screen import (
    CLICK,
    FINAL,
    FLASH,
    HELD,
    HELP,
    LIVE,
    MENU,
    QUIET,
    TIMED,
    Key,
    ModalScreen,
    Mode,
)

if False:  # for the type checker
    from firmware.games.fruitbank.face import Face
    from firmware.games.fruitbank.navigator import Navigator
    from firmware.games.fruitbank.view import View
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Bindings, Script

_COUNTDOWN_STEP_MS = const(50)
_GRACE_MS = const(50)  # for a press made in time to reach us
_USE_THE_ARROWS = Key("", "◀ ▶", 0)  # the cursor's button has gone dead
_ADVICE = {  # each follows the word GAMBLE on the hint line
    phases.LETTERS: "FOR MORE LETTERS",
    phases.CHOICE: "TO PICK A FEATURE",
    phases.COINS: "IF LIT",
    phases.STRIP: "TO PICK YOUR NUDGES",
    phases.NUDGE_LADDER: "FOR MORE",
    phases.REPEAT: "WHEN YES IS LIT",
}


class Play(ModalScreen):
    """A press goes to the rules, is saved, and is then acted out."""

    flashing = True

    def __init__(self, navigator: Navigator, view: View) -> None:
        super().__init__(navigator.host)
        state = view.face.state
        self.help_pictures = navigator.help_pictures
        self.show_scores = self._show_scores
        self.abandon = navigator.abandon
        self.navigator = navigator
        self.state = state
        self.face = view.face
        self.cursor = ""  # the button under the keyboard's cursor, once that has been used
        self._view = view
        self._mark, self._in_scene = self.host.mark(), False

    def resume(self) -> None:
        if not isinstance(self.mode, Acting):
            self._wait()

    def _wait(self) -> None:
        phase = self.state.phase
        self.face.catch_up()
        self._make_room()
        self.between_turns = phase == phases.READY
        if self.cursor and phase == phases.READY:
            self.cursor = START  # its only move of its own: a spare press must not gamble
        self.mode = mode = _MODES.get(phase, Gambling)(self)
        self.run(mode.script())

    def act(self, button: str, lit: int = 0) -> None:
        state, face = self.state, self.face
        events = rules.press(state, button, lit)
        self.host.saves.put({saves.MACHINE: saves.record(state)})
        if events:
            self.mode, self.between_turns = Acting(face), False
            self.run(self._act_out(events))
            return
        self.host.play(CLICK)
        face.held, face.count = state.held, state.count
        if face.phase != state.phase:
            self._wait()

    def _act_out(self, events: list[object]) -> Script:
        yield 1  # the buttons go out first
        from firmware.games.fruitbank.animation import Animation  # makes way for the results

        for ms in Animation(self, self.face).act(events):
            self._make_room()
            yield ms
        if self.state.phase == phases.OVER:
            self.navigator.end_game(self.state)
        else:
            self._wait()

    def _show_scores(self) -> None:
        self.host.restore(self._mark)  # for the heap
        self.navigator.show_scores(self.state.length)

    def _make_room(self) -> None:
        """The heap has room for the scenes or the panels, but not both."""
        if self._in_scene != (self.face.phase in IN_SCENE):
            self._in_scene = not self._in_scene
            self.host.restore(self._mark)

    def typed(self, key: str) -> str | None:
        if key not in ("F1", "?"):
            return self.navigator.twins.get(key) or self.mode.typed(key)
        self.navigator.show_wins()
        return None

    def draw(self, canvas: Canvas) -> None:
        """Scenes and panels are loaded when first shown, and make way for the results."""
        face, view = self.face, self._view
        if face.phase in IN_CABINET:
            view.draw(canvas, self.host.flash_on, self.cursor)
        elif face.phase in IN_SCENE:
            from firmware.games.fruitbank.scenes import SCENES

            SCENES[face.phase](canvas, view.art, face)
        else:
            from firmware.games.fruitbank import panels

            panels.draw(canvas, view, self.cursor)
        canvas.witness(None if isinstance(self.mode, Acting) else face.lit)


class Acting(Mode):
    """The machine is showing what a press did, and its buttons are dead."""

    def __init__(self, face: Face) -> None:
        self.face = face

    def keys(self) -> Bindings:
        return [Key("", self.face.message, 0), MENU, HELP]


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
        at = self.play.cursor
        keys = [] if at in rules.live(self.state) else [_USE_THE_ARROWS]
        for key in self.buttons():
            keys.append(Key(at, "▶" + key.label, key.flags) if at and key.keys == at else key)
        return keys + [MENU, HELP]

    def press(self, key: str) -> None:
        self.play.act(key)

    def typed(self, key: str) -> str | None:
        play, live = self.play, rules.live(self.state)
        safest = [button for button in (START, COLLECT, GAMBLE) if button in live][0]
        if key in (" ", "ENTER", "KNOB"):
            return play.cursor or safest
        if key not in ("UP", "DOWN", "LEFT", "RIGHT", "PREV", "NEXT"):
            return super().typed(key)
        from firmware.games.fruitbank.cursor import moved

        button = moved(play.cursor or safest, key, live)
        play.cursor = button if button in live else safest
        return None


class Ready(Waiting):
    """START flashes, and the reels may be held if holds are on offer."""

    def buttons(self) -> list[Key]:
        state, keys = self.state, [Key(START, "START", FLASH | FINAL)]
        if state.holds_offered:
            for reel, key in enumerate(DOWN_BUTTONS):
                keys.append(Key(key, "HOLD", (HELD if state.held >> reel & 1 else FLASH) | QUIET))
            keys.append(Key(DOWN_BUTTONS, "HOLD", LIVE))  # for the hint line
        return keys

    def typed(self, key: str) -> str | None:
        if key != "ESC":
            return super().typed(key)
        ask_to_abandon(self.play)
        return None


class Gambling(Waiting):
    """Lamps flash, and GAMBLE takes the one that the panel showed."""

    def script(self) -> Script:
        from firmware.games.fruitbank.flashes import flashes

        for lamp, ms in flashes(self.state, self.play.navigator.flicker):
            self.play.face.lit = lamp
            yield ms

    def buttons(self) -> list[Key]:
        state = self.state
        worth, advice = "", _ADVICE.get(state.phase, "")
        if state.phase == phases.WIN:
            worth = " " + money(LADDER[state.rung])
            advice = "ON " + money(LADDER[state.rung + 1])
        buttons = (
            Key(STAKE, "STAKE", FLASH),
            Key(COLLECT, "COLLECT" + worth, FLASH | FINAL),
            Key(GAMBLE, "GAMBLE", FLASH | TIMED),
            Key("", advice, 0),
        )
        live = rules.live(state)
        return [button for button in buttons if button.keys in live]

    def press(self, key: str) -> None:
        play = self.play
        if key == GAMBLE:
            play.face.lit = play.host.lit
        play.act(key, play.face.lit or 0)


class Nudging(Waiting):
    """Six buttons nudge the reels, and COLLECT gives up."""

    def buttons(self) -> list[Key]:
        return [
            Key(UP_BUTTONS, "UP", FLASH | FINAL),
            Key(DOWN_BUTTONS, "DOWN", FLASH | FINAL),
            Key(COLLECT, "GIVE UP", LIVE),
        ]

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
        for face.clock in range(0, PAUSE_MS, _COUNTDOWN_STEP_MS):
            yield _COUNTDOWN_STEP_MS
        face.lit = None
        yield _GRACE_MS
        self.play.act(WAIT)

    def buttons(self) -> list[Key]:
        return [Key(COLLECT, "COLLECT", FLASH | TIMED), Key("", "THIS SYMBOL", 0)]


_MODES = {phases.READY: Ready, phases.NUDGING: Nudging, phases.STOPPING: Stopping}
