"""The original's text door: menus, prompts and moves, over any terminal."""

from __future__ import annotations

from firmware.games.backgammon import door_text as text
from firmware.games.backgammon.match import NAME_LETTERS, Match
from firmware.games.backgammon.notation import point_of, written
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.saves import SET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, TypeVar

    from firmware.games.backgammon.saves import Saves
    from firmware.games.backgammon.turn import Turn

    T = TypeVar("T")
    # Yields True to be sent a key, or None between slices of thought.
    Talk = Generator[bool | None, Any, T]

LONGEST_LINE = 60
_TYPED_AHEAD = 256
_ESCAPED = "\x1b"  # what a line reads as when Escape ends it


class Door:
    """Feed it the keys of hardware/keyboard.py, and call `work` while that returns True."""

    def __init__(
        self,
        table: Saves,
        write: Callable[[str], object],
        seed: Callable[[], bytes],
        opponent: Callable[[], Any],
    ) -> None:
        self.closed = False
        self._table = table
        self._write = write
        self._seed = seed
        self._opponent = opponent
        self._caller = ""
        self._first = 0
        self._keys: list[str] = []
        self._talk = self._visit()
        self._listening = next(self._talk)

    def feed(self, key: str) -> None:
        if len(self._keys) < _TYPED_AHEAD:
            self._keys.append(key)

    def work(self) -> bool:
        if self.closed or (self._listening and not self._keys):
            return False
        try:
            self._listening = self._talk.send(self._keys.pop(0) if self._listening else None)
        except StopIteration:
            self.closed = True
        return True

    def _say(self, words: str) -> None:
        self._write(words + "\n")

    def _ask(self, prompt: str) -> Talk[str]:
        while True:
            self._write(prompt)
            line, extra = "", 0
            while (key := (yield True)) not in ("ENTER", "ESC"):
                if key == "BACK" and extra:
                    extra -= 1
                elif key == "BACK" and line:
                    line = line[:-1]
                    self._write("\b \b")
                elif len(key) == 1 and len(line) == LONGEST_LINE:
                    extra += 1
                elif len(key) == 1:
                    line += key
                    self._write(key)
            self._say("")
            if key == "ESC" or not extra:
                return _ESCAPED if key == "ESC" else " ".join(line.split())
            self._say(f"That line is over {LONGEST_LINE} characters, so it was not used.")

    def _confirm(self, question: str) -> Talk[bool]:
        return (yield from self._ask(question + " (Y/N) ")) in ("Y", "YES")

    def _visit(self) -> Talk[None]:
        self._say(text.WELCOME)
        while not self._caller:
            name = yield from self._ask("Who is calling? ")
            if name == _ESCAPED:
                return
            if 0 < len(name) <= NAME_LETTERS and max(name) < "`":
                self._caller = name
            elif name:
                self._say(f"A name is up to {NAME_LETTERS} letters, digits and common signs.")
        command = "?"
        while command != "Q":
            if command == "C":
                self._first = SET - self._first
                self._say(f"Now in set {self._first // SET + 1}.")
            elif command == "I":
                self._say(text.instructions())
            elif len(command) == 1 and command in "EMVARK":
                yield from self._with_a_game(command)
            elif command not in ("", _ESCAPED):
                self._say(text.MENU)
            command = yield from self._ask(f"\nSet {self._first // SET + 1} (C,E,I,M,V,Q,?): ")
        self._say("Goodbye, " + self._caller + ".")

    def _with_a_game(self, command: str) -> Talk[None]:
        self._say(text.game_list(self._table, self._first))
        choice = ""
        while not (len(choice) == 1 and "1" <= choice <= "9"):
            choice = yield from self._ask("Which game (1-9, Q)? ")
            if choice in ("Q", _ESCAPED):
                return
        number = self._first + int(choice) - 1
        match = self._table.load(number)
        seat = match.seat_of(self._caller)
        if command in "EA":
            yield from self._sign_up(number, match, command == "A")
        elif command == "K":
            if match.playing() or not match.names:
                self._say("Only a finished or waiting game can be cleared.")
            elif (yield from self._confirm("Clear this game for good?")):
                self._table.save(number, Match())
                self._say("Cleared.")
        elif not match.code():
            self._say("That game has not started.")
        elif command == "V":
            self._say(text.board(match, match.position))
        elif not match.playing():
            self._say(text.winner(match))
        elif seat is None and not (command == "M" and min(match.levels)):
            self._say("You are not playing in that game.")
        elif command == "M":
            yield from self._make_moves(number, match, seat)
        elif seat is not None and (yield from self._confirm("Resign this game?")):
            match.resign(seat)
            self._table.save(number, match)
            self._say(text.winner(match))

    def _sign_up(self, number: int, match: Match, computer: bool) -> Talk[None]:
        if match.code():
            self._say("That game has two players already.")
            return
        if not computer and match.seat_of(self._caller) is not None:
            self._say("You are player 1 of that game, waiting for a partner.")
            return
        level = (yield from self._ask("Level (1 EASY, 2 FAIR, 3 ACE)? ")) if computer else "0"
        if computer and level not in ("1", "2", "3"):
            self._say("No such level.")
            return
        match.sign_up(self._caller, int(level), self._seed())
        self._table.save(number, match)
        news = "The game has started." if match.code() else "It starts when player 2 signs up."
        self._say(f"{match.names[-1]} is player {len(match.names)}. {news}")

    def _make_moves(self, number: int, match: Match, seat: int | None) -> Talk[None]:
        if not match.level() and match.side != seat:
            self._say("It is not your turn to move.")
            return
        while match.level() or (match.playing() and match.side == seat):
            level = match.level()
            turn = match.begin_turn()
            self._table.save(number, match)
            if turn and level:
                if not (yield from self._think(match, turn, level)):
                    return
            elif turn and not (yield from self._take_turn(match, turn)):
                self._say("Your roll is kept for when you come back.")
                return
            if turn:
                match.hand_in(turn)
                self._table.save(number, match)
            self._say(text.status(match))
            if seat is None:  # two computers: one turn for each M
                break
        if not match.playing():
            self._say(text.board(match, match.position) + "\n" + text.winner(match))

    def _think(self, match: Match, turn: Turn, level: int) -> Talk[bool]:
        try:
            steps, _ = yield from self._opponent().play(match, level)
        except ValueError as error:
            self._say(str(error) + " People can still play.")
            return False
        turn.restart()
        for step in steps:
            turn.step(*step)
        return True

    def _take_turn(self, match: Match, turn: Turn) -> Talk[bool]:
        """Returns whether the player said Yes to it."""
        shown, source = None, None
        while True:
            if turn.steps != shown:
                shown = list(turn.steps)
                self._say(text.board(match, turn.position, turn))
            if turn.legal() and turn.position[BAR]:
                source = BAR
            line = yield from self._ask(text.prompt(turn, source))
            given, source = source, None
            if line == _ESCAPED:
                return False
            if line == "?":
                self._say(text.TURN_HELP)
            elif line == "<" and turn.steps:
                turn.undo()
            elif line == "<":
                self._say("There is no move to undo.")
            elif line == "8":
                if (yield from self._think(match, turn, 3)):
                    self._say("The computer plays " + written(turn.steps, turn.side) + " for you.")
            elif turn.legal():
                source = self._move(turn, given, line)
            elif line in ("Y", "YES"):
                return True
            elif line in ("N", "NO"):
                turn.restart()

    def _move(self, turn: Turn, source: int | None, line: str) -> int | None:
        """Plays the FROM and TO letters of a line. Returns a FROM that still needs its TO."""
        letters = line.replace("(BUMP)", "").replace("OFF", "Z").replace("BAR-", "")
        if source == BAR and letters.startswith("BAR"):
            letters = letters[3:]
        points = [point_of(name, turn.side) for name in letters if name not in " -,/"]
        try:
            if None in points:
                raise ValueError("Points are A to X, and Z is off. Type ? for help.")
            for point in points:
                if not turn.legal():
                    raise ValueError("There are no more moves to make.")
                if source is None and not turn.position[BAR]:
                    if not point or turn.position[point] <= 0:
                        raise ValueError("You have no checker there to move.")
                    source = point
                    continue
                for step in turn.route(BAR if source is None else source, point or 0):
                    turn.step(*step)
                source = None
        except ValueError as refusal:
            self._say(str(refusal))
            return None
        return source
