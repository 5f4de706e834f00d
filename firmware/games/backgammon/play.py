"""The screen on which a game is played."""

from __future__ import annotations

from firmware.games.backgammon.animation import PACE_MS, Animation
from firmware.games.backgammon.match import DOUBLED, GAME_OVER, ROLLING
from firmware.games.backgammon.moving import HINT, INFO, Moving
from firmware.games.backgammon.notation import written
from firmware.games.backgammon.saves import LETTERS, WARNINGS
from firmware.ui.menu import Question
from firmware.ui.modes import ModalScreen, Mode
from firmware.ui.screen import BUZZ, FLASH, HELP, LIVE, MENU, QUIET, Key

if False:  # for the type checker
    from collections.abc import Callable, Generator

    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.thinking import Thinker
    from firmware.games.backgammon.turn import Turn
    from firmware.games.backgammon.ways import Ways
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Bindings, Item, Script


class Prompt(Mode):
    """A fixed list of keys, and the handler that they go to."""

    def __init__(self, keys: Bindings, handler: Callable[[str], object]) -> None:
        self._keys = keys
        self._handler = handler

    def keys(self) -> Bindings:
        return self._keys

    def press(self, key: str) -> None:
        self._handler(key)


class Play(ModalScreen):
    """Takes a game from turn to turn. moving.py has a person's turn, and thinking.py the rest."""

    def __init__(self, ways: Ways, number: int, match: Match) -> None:
        super().__init__(ways.host)
        self.ways = ways
        self._number = number
        self.match = match
        self.animation = Animation(self, match)
        self._thinker: Thinker | None = None
        self._waiting: Mode | None = None
        self._typing = False
        self._next_turn()

    def resume(self) -> None:
        """The letters stay once a keyboard has been used."""
        self._typing = self._typing or self.host.typing
        self.animation.board.letters = self._typing or self.ways.saves.option(LETTERS)
        if self.mode is self._waiting:
            self._wait_for_roll()

    def press(self, key: str) -> None:
        self.resume()
        super().press(key)

    def typed(self, key: str) -> str | None:
        self.resume()
        return super().typed(key)

    def draw(self, canvas: Canvas) -> None:
        self.animation.board.draw(canvas)
        self.animation.sidebar.draw(canvas)

    def menu(self) -> list[Item]:
        match = self.match
        side = 1 - match.side if match.level() else match.side
        items: list[Item] = [("Games menu", "", self.ways.back)]
        if match.phase < GAME_OVER and not match.levels[side]:
            items.append(("Resign", "", lambda: self.ways.resign(match, side, self.go_on)))
        return items

    def save(self) -> None:
        self.ways.saves.save(self._number, self.match)

    def go_on(self, turn: Turn | None = None) -> None:
        if turn:
            self.match.hand_in(turn)
            self.host.play("40 e5 g5")
        self.save()
        self._next_turn()

    def _next_turn(self, _: str = "") -> None:
        self._moving: Moving | None = None
        self.between_turns, self.animation.hurried = True, False
        self.animation.show_between_turns()
        if self.match.phase == ROLLING and not self.match.level():
            self._wait_for_roll()
        else:
            self._act()

    def _wait_for_roll(self) -> None:
        match, last = self.match, ""
        if match.last_roll and self.animation.board.letters:
            last = "LAST " + written(match.last_steps, match.last_side, "!")
        name, cube = match.names[match.side][:9], match.may_double()
        crowded = last and (cube or len(name + last) > 19)  # the name is lit by the board too
        keys = [Key("#", "ROLL" if crowded else name + " TO ROLL", FLASH)]
        if cube:
            keys += [Key("2", "DOUBLE", LIVE), HINT]
        keys += [Key("", last, 0), INFO, MENU, HELP]
        self.mode = self._waiting = Prompt(keys, self._press_waiting)
        self.run(None)

    def _press_waiting(self, key: str) -> None:
        if key in "58":
            self.offer(key)
        elif key == "2" or self.match.phase == DOUBLED:
            self.open_cube()
        else:
            self._act()

    def _act(self) -> None:
        """Acts out what comes next, which a key can only hurry."""
        match, keys = self.match, [Key("#", "HURRY", LIVE | QUIET)]
        if match.level():
            keys = [Key("", match.names[match.side] + " IS PLAYING", 0), Key("#", "HURRY", LIVE)]
        self.mode = Prompt(keys + [MENU, HELP], self._hurry)
        self.run(self._acting())

    def _hurry(self, _: str) -> None:
        self.animation.hurried, self.due = True, 0

    def _acting(self) -> Script:
        match = self.match
        if match.phase >= GAME_OVER:
            yield 2 * PACE_MS
            self.ways.open(self._number)
        elif match.level():
            yield PACE_MS
            yield from (yield from self._think()).take_turn()
        elif match.phase == DOUBLED:
            self.host.play("70 c5 e5 g5 c6")
            yield from self.animation.announce(1 - match.side, " doubles")
            keys = [Key("#", "TAKE OR PASS?", FLASH), HINT, INFO, MENU, HELP]
            self.mode = Prompt(keys, self._press_waiting)
            self.open_cube()
        elif turn := (yield from self.roll()):
            self.animation.hurried = False
            self._moving = Moving(self, turn)

    def roll(self) -> Generator[int | None, None, Turn | None]:
        """Saves the roll, then shows it. With no move, it waits for a key."""
        match, animation = self.match, self.animation
        fresh, opening = not match.roll, match.length and not match.last_roll
        turn = match.begin_turn()
        self.save()
        self.between_turns = not turn
        if fresh or opening:
            yield from animation.tumble()
        if turn:
            animation.show_turn(turn)
            if opening and match.crawford:
                yield from animation.announce(None, "Crawford: no cube")
            if opening:
                yield from animation.announce(match.side, " to start")
            return turn
        self.host.play(BUZZ)
        animation.show_between_turns(passed=True)
        passer = Key("", match.names[match.last_side][:9] + ": NO-MOVE", 0)
        keys = [passer, Key("#", "OK", FLASH), MENU, HELP, Key("123456789", "OK", LIVE | QUIET)]
        self.mode = Prompt(keys, self._next_turn)
        return None

    def open_cube(self, advice: str = "") -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.doubling import CubeQuestion

        self.host.push(CubeQuestion(self, advice), mark)

    def offer(self, key: str = "8") -> None:
        if key == "5":
            self.ways.details(self.match)
        elif self.match.hinted:
            self.run(self._hint())
        else:
            cost = "\nYour records will then leave this game out." if self.match.rival() else ""
            self.host.push(
                Question(self.host, "Take a hint?" + cost, lambda: self.run(self._hint()))
            )

    def _hint(self) -> Script:
        waiting, self.mode, self.animation.board.banner = self.mode, Mode(), "Thinking..."
        yield 1
        yield from (yield from self._think()).hint(self._moving)
        self.mode, self.animation.board.banner = waiting, ""

    def meanwhile(self) -> Script:
        warn = self.ways.saves.option(WARNINGS)
        if warn or (self._thinker and self.match.rival()):
            yield 1  # the key is answered first
            assert self._moving
            yield from (yield from self._think()).look_ahead(self._moving, warn)

    def _think(self) -> Generator[None, None, Thinker]:
        """Loads the computer a piece at a time, so that keys are read in between."""
        if not self._thinker:
            from firmware.games.backgammon import features  # noqa: F401

            yield
            from firmware.games.backgammon import network  # noqa: F401

            yield
            from firmware.games.backgammon import computer  # noqa: F401

            yield
            from firmware.games.backgammon import tutor  # noqa: F401

            yield
            from firmware.games.backgammon.thinking import Thinker

            self._thinker = Thinker(self)
        return self._thinker
