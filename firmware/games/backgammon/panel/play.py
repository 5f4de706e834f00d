"""The screen on which a game is played.

A Pico's heap cannot hold the board's code and the computer at work. So each is loaded in the
other's place, and the board's picture stands still during thought.
"""

from __future__ import annotations

import gc

from firmware.games.backgammon.match import DOUBLED, GAME_OVER, MOVING
from firmware.games.backgammon.saves import LETTERS, WARNINGS
from firmware.ui.menu import Question
from firmware.ui.screen import CLICK, FINAL, FLASH, HELP, LIVE, MENU, QUIET, Key, ModalScreen, Mode

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.computer.choice import Rated
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.navigator import Navigator, Steps
    from firmware.games.backgammon.panel.animation import Animation
    from firmware.games.backgammon.panel.moving import Moving
    from firmware.games.backgammon.panel.thinking import Thinker
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Bindings, Item, Script

# What thinking.py imports, each after all that it needs.
_COMPUTER = "features network stakes choice tutor opponent"
_CONFIRM = [
    Key("", "IS THIS OK?", 0),
    Key("#", "YES", FLASH | FINAL),
    Key("*", "UNDO", LIVE),
    Key("7", "NO", LIVE),
    Key("8", "HINT", LIVE),
    Key("5", "INFO", LIVE),
    HELP,
]


class Prompt(Mode):
    """A fixed list of keys, and the handler that they go to."""

    def __init__(self, keys: Bindings, handler: Callable[[str], object]) -> None:
        self._keys = keys
        self._handler = handler

    def keys(self) -> Bindings:
        return self._keys

    def press(self, key: str) -> None:
        self._handler(key)


class Confirming(Prompt):
    """At "Is this Ok?", where a keyboard answers Y or N."""

    def typed(self, key: str) -> str | None:
        return {"Y": "#", "N": "7", "<": "*", "BACK": "*", " ": ""}.get(key, super().typed(key))


class Play(ModalScreen):
    """Takes a game from turn to turn. What it offers its helpers is in navigator.pyi."""

    def __init__(self, navigator: Navigator, number: int, match: Match) -> None:
        super().__init__(navigator.host)
        self.navigator = navigator
        self._number = number
        self.match = match
        self._mark = self.host.mark()
        self._animation: Animation | None = None
        self._thinker: Thinker | None = None
        self._still: bytes | None = None  # the board's picture; empty while it is wanted
        self._letters = self._typing = False
        self.turn: Turn | None = None
        self.agreed = self.hurried = False
        self._load_board()
        self._next_turn()

    def _make_room(self) -> None:
        loaded = bool(self._animation or self._thinker)
        self._animation = self._thinker = None
        self.host.restore(self._mark)
        if loaded:
            gc.collect()  # limits heap fragmentation

    def _load_board(self) -> Animation:
        self._still = None
        if not self._animation:
            self._make_room()
            from firmware.games.backgammon.panel.animation import Animation

            self._animation = Animation(self)
            self._animation.board.letters = self._letters
        return self._animation

    def _think(self, job: Callable[[Thinker], Script]) -> Script:
        """Loads the computer a piece at a time, so that keys are read in between."""
        if self._animation:
            self._still = b""
        yield 1  # the picture is finished first
        while self._still == b"":
            yield 1
        if not self._thinker:
            self._make_room()
            for name in _COMPUTER.split():
                yield None
                self.host.load("firmware.games.backgammon.computer." + name)
            yield None
            from firmware.games.backgammon.panel.thinking import Thinker

            self._thinker = Thinker(self)
        self.run(job(self._thinker))

    def resume(self) -> None:
        letters = self._letters
        self._set_letters()
        if not (self._animation or (self.script and self._still and letters == self._letters)):
            self.run(None)  # any thought starts again
            self._load_board()
            self.wait()

    def _set_letters(self) -> None:
        """They stay once a keyboard has been used."""
        self._typing = self._typing or self.host.typing
        self._letters = self._typing or self.navigator.saves.option(LETTERS)
        if self._animation:
            self._animation.board.letters = self._letters

    def press(self, key: str) -> None:
        self._set_letters()
        super().press(key)

    def typed(self, key: str) -> str | None:
        self._set_letters()
        return super().typed(key)

    def draw(self, canvas: Canvas) -> None:
        if self._animation:
            self._animation.board.draw(canvas)
            self._animation.sidebar.draw(canvas)
            if self._still == b"":
                self._still = canvas.copy_rows(0, 56)
        elif self._still:
            canvas.put_rows(0, self._still)

    def menu(self) -> list[Item]:
        match = self.match
        side = 1 - match.side if match.level() else match.side
        items: list[Item] = [("Games menu", "", self.navigator.back)]
        if match.phase < GAME_OVER and not match.levels[side]:
            items.append(("Resign", "", lambda: self.navigator.resign(match, side, self.go_on)))
        return items

    def save(self) -> None:
        self.navigator.saves.save(self._number, self.match)

    def go_on(self, turn: Turn | None = None) -> None:
        if turn:
            self.match.hand_in(turn)
            self.host.play("40 e5 g5")
        self.save()
        self._next_turn(handed_in=turn is not None)

    def _next_turn(self, handed_in: bool = False) -> None:
        self.turn, self.between_turns = None, True
        self.checked: list[int] = []
        if self._animation and not handed_in:
            self._animation.show_between_turns()
        if self.match.phase == DOUBLED and not self.match.level():
            self.act(self._load_board().double())
        else:
            self.wait()
        if handed_in:
            self.run(self._hand_over(self.script))

    def _hand_over(self, then: Script | None) -> Script:
        """The hint line answers the yes at once. The board takes longer, and follows."""
        yield 1
        if self._animation:
            self._animation.show_between_turns()
        yield from then or ()

    def wait(self, steps: Steps = ()) -> None:
        match, turn = self.match, self.turn
        self.run(None)
        if match.level():
            self.act(self._think(lambda thinker: thinker.take_turn()))
        elif match.phase >= GAME_OVER:
            self._load_board()
            self.act(self._finish())
        elif match.phase == MOVING and not turn:
            self.act(self._load_board().roll())
        elif turn and not turn.legal():
            self._load_board().show_turn(turn)
            self.mode, self.agreed = Confirming(_CONFIRM, self._answer), False
            if self.navigator.saves.option(WARNINGS) and turn.position != self.checked:
                self.run(self._think(lambda thinker: thinker.check(turn)))
        elif turn:
            self._moving(turn).start(steps)
        else:
            animation = self._load_board()
            from firmware.games.backgammon.panel.prompts import Waiting

            self.mode = Waiting(self, animation)

    def _moving(self, turn: Turn) -> Moving:
        animation = self._load_board()
        from firmware.games.backgammon.panel.moving import Moving

        return Moving(self, animation, turn)

    def _answer(self, key: str) -> None:
        turn = self.turn
        assert turn
        if key in "58":
            self.offer(key)
        elif key != "#":
            self.host.play(CLICK)
            self._load_board().show_turn(turn)
            self._moving(turn).take_back(1 if key == "*" else len(turn.steps))
        elif self.script:  # the tutor is still looking, and will hand the turn in
            self.agreed = True
            self.mode = Prompt([Key("", "CHECKING...", 0), HELP], id)
        else:
            self.go_on(turn)

    def act(self, script: Script) -> None:
        match, keys = self.match, [Key("#", "HURRY", LIVE | QUIET)]
        if match.level():
            keys = [Key("", match.names[match.side] + " IS PLAYING", 0), Key("#", "HURRY", LIVE)]
        self.mode, self.hurried = Prompt(keys + [MENU, HELP], self._hurry), False
        self.run(script)

    def _hurry(self, _: str) -> None:
        self.hurried, self.due = True, 0

    def _finish(self) -> Script:
        yield 600
        self._make_room()  # a plain copy needs it to compile the results
        self.navigator.open(self._number)

    def act_out(self, side: int, rolled: bool, turn: Turn | None, steps: Steps) -> Script:
        animation = self._load_board()
        yield from animation.computer_turn(turn, steps) if rolled else animation.cube_action(side)

    def advise(self, best: list[Rated], loss: int = 0) -> Script:
        yield 0
        self.wait()
        if not best:
            return
        self.save()
        mark = self.host.mark()
        from firmware.games.backgammon.panel.hints import Hint, Warn

        board = self._load_board().board
        self.host.push(Warn(self, board, loss, best[0]) if loss else Hint(self, board, best), mark)

    def show_no_move(self) -> None:
        passer = Key("", self.match.names[self.match.last_side][:9] + ": NO-MOVE", 0)
        keys = [passer, Key("#", "OK", FLASH), MENU, HELP, Key("123456789", "OK", LIVE | QUIET)]
        self.mode = Prompt(keys, lambda _: self._next_turn())

    def open_cube(self, advice: str = "") -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.panel.cube_question import CubeQuestion

        self.host.push(CubeQuestion(self, advice), mark)

    def offer(self, key: str = "8") -> None:
        if key == "5":
            self.navigator.details(self.match)
        elif self.match.hinted:
            self._hint()
        else:
            what = "match" if self.match.length else "game"
            cost = f"\nYour records will then leave this {what} out." if self.match.rival() else ""
            self.host.push(Question(self.host, "Take a hint?" + cost, self._hint))

    def _hint(self) -> None:
        if not self._animation:
            self.wait()
        self.mode, self._load_board().board.banner = Mode(), "Thinking..."
        self.run(self._think(lambda thinker: thinker.hint()))
