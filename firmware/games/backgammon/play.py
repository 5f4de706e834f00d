"""The screen on which a game is played or viewed."""

from __future__ import annotations

from firmware.games.backgammon.animation import PACE_MS, Animation
from firmware.games.backgammon.match import DOUBLED, GAME_OVER, MOVING
from firmware.games.backgammon.person import PersonTurn
from firmware.games.backgammon.prompts import HINT, INFO, Prompt, Waiting
from firmware.games.backgammon.saves import LETTERS, WARNINGS
from firmware.ui.menu import Question
from firmware.ui.modes import ModalScreen
from firmware.ui.screen import BUZZ, FLASH, HELP, LIVE, MENU, QUIET, Key

if False:  # for the type checker
    from collections.abc import Generator

    from firmware.games.backgammon.thinking import Thinker
    from firmware.games.backgammon.turn import Turn
    from firmware.games.backgammon.ways import Ways
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Item, Script


class Play(ModalScreen):
    """Takes a game from turn to turn. person.py has a person's turn, and thinking.py the rest."""

    def __init__(self, ways: Ways, number: int) -> None:
        super().__init__(ways.host)
        self.ways = ways
        self._number = number
        self.match = ways.saves.load(number)
        self.animation = Animation(self, self.match)
        self.person: PersonTurn | None = None
        self._thinker: Thinker | None = None
        self._typing = False
        self.resume()
        self.next_turn()

    def resume(self) -> None:
        self._typing = self._typing or self.host.typing
        self.animation.board.letters = self._typing or self.ways.saves.option(LETTERS)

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
        items: list[Item] = [("Games menu", "", self.ways.back)]
        if self.match.phase < GAME_OVER and 0 in self.match.levels:
            items.append(("Resign", "", self._resign))
        return items

    def save(self) -> None:
        self.ways.saves.save(self._number, self.match)

    def _go_on(self) -> None:
        self.save()
        self.next_turn()

    def _act(self, remark: str, script: Script) -> None:
        """Runs a script, which a key can only hurry."""
        hurry = Key("#", "HURRY", LIVE if self.match.level() else LIVE | QUIET)
        self.mode = Prompt([Key("", remark, 0), hurry, MENU, HELP], self._hurry)
        self.run(script)

    def _hurry(self, _: str) -> None:
        self.animation.hurried, self.due = True, 0

    def next_turn(self) -> None:
        match = self.match
        self.run(None)
        self.person, self.between_turns, self.animation.hurried = None, True, False
        self.animation.show_between_turns()
        if match.phase >= GAME_OVER:
            self.mode = Prompt([HELP])
            self.run(self._finish())
        elif match.level():
            self._act(match.names[match.side] + " IS PLAYING", self._computer_turn())
        elif match.phase == DOUBLED:
            self._act("", self._doubled())
        elif match.phase == MOVING:
            self._act("", self._person_turn())
        else:
            self.mode = Waiting(match, self.animation.board, self._press_waiting)

    def _press_waiting(self, key: str) -> None:
        if key == "#" and self.match.phase != DOUBLED:
            self._act("", self._person_turn())
        elif key in "#2":
            self.open_cube()
        else:
            self._press_other(key)

    def _press_other(self, key: str) -> None:
        if key == "8":
            self._hint()
        else:
            self.ways.details(self.match)

    def _hint(self) -> None:
        def hint() -> None:
            self.run(self._thought_of_hint())

        if self.match.hinted:
            hint()
        else:
            cost = "\nYour records will then leave this game out." if self.match.rival() else ""
            self.host.push(Question(self.host, "Take a hint?" + cost, hint))

    def _thought_of_hint(self) -> Script:
        waiting = self.mode
        self.mode = Prompt([MENU, HELP])
        self.animation.board.banner = "Thinking..."
        yield 1
        yield from self._think().hint(waiting)

    def open_cube(self, advice: str = "") -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.doubling import CubeQuestion

        self.host.push(CubeQuestion(self.host, self.match, advice, self._go_on, self._hint), mark)

    def _resign(self) -> None:
        side = self.match.side
        self.ways.resign(self.match, 1 - side if self.match.level() else side, self._go_on)

    def _think(self) -> Thinker:
        from firmware.games.backgammon.thinking import Thinker

        self._thinker = self._thinker or Thinker(self)
        return self._thinker

    def _computer_turn(self) -> Script:
        yield PACE_MS  # the board is shown before the computer is loaded
        yield from self._think().take_turn()

    def _person_turn(self) -> Script:
        turn = yield from self.roll()
        if not turn:
            return
        self.animation.hurried = False
        self.person = PersonTurn(self, self.animation, turn, self._press_other, self._hand_in)
        self.person.meanwhile = self._meanwhile
        self.person.ask()

    def _meanwhile(self) -> Script:
        warn = self.ways.saves.option(WARNINGS)
        if warn or (self._thinker and self.match.rival()):
            yield 1  # the key is answered first
            yield from self._think().look_ahead(warn)

    def _hand_in(self) -> None:
        assert self.person
        self.match.hand_in(self.person.turn)
        self.host.play("40 e5 g5")
        self._go_on()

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
                yield from animation.announce("Crawford: no cube")
            if opening:
                yield from animation.announce(match.names[match.side][:9] + " to start")
            return turn
        self.host.play(BUZZ)
        animation.show_between_turns(passed=True)
        animation.board.banner = "No move"
        passer = Key("", match.names[match.last_side][:9] + ": NO-MOVE", 0)
        keys = [passer, Key("#", "OK", FLASH), MENU, HELP, Key("123456789", "OK", LIVE | QUIET)]
        self.mode = Prompt(keys, lambda _: self.next_turn())
        return None

    def _doubled(self) -> Script:
        doubler = self.match.names[1 - self.match.side][:9]
        self.host.play("70 c5 e5 g5 c6")
        yield from self.animation.announce(doubler + " doubles")
        keys = [Key("#", "TAKE OR PASS?", FLASH), HINT, INFO, MENU, HELP]
        self.mode = Prompt(keys, self._press_waiting)
        self.open_cube()

    def _finish(self) -> Script:
        yield 2 * PACE_MS
        self.host.pop()
        self.ways.results(self._number)
