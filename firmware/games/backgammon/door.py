"""The original's text door: who is calling, the main menu and the list of games."""

from __future__ import annotations

from firmware.games.backgammon import door_text as text
from firmware.games.backgammon.door_play import Sitting
from firmware.games.backgammon.door_terminal import ESCAPED, Terminal, words
from firmware.games.backgammon.match import NAME_LETTERS, SEATING
from firmware.games.backgammon.saves import SET, WARNINGS

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.door_terminal import Machine, Talk
    from firmware.games.backgammon.saves import Saves


class Door:
    """One visit, a step at a time. While it is `listening`, a step takes a key of the keyboard."""

    def __init__(self, saves: Saves, write: Callable[[str], object], host: Machine) -> None:
        self.closed = self.listening = False
        self._saves = saves
        self._terminal = Terminal(write)
        self._host = host
        self._first = 0  # of the set
        self._talk = self._visit()

    def step(self, key: str | None = None) -> None:
        try:
            self.listening = bool(self._talk.send(key))
        except StopIteration:
            self.closed, self.listening = True, False

    def _visit(self) -> Talk[None]:
        terminal = self._terminal
        terminal.say("welcome")
        while not terminal.caller:
            name = yield from terminal.ask(words("who"))
            if name == ESCAPED:
                return
            if 0 < len(name) <= NAME_LETTERS and max(name) < "`":
                terminal.caller = name
            elif name:
                terminal.say("bad name", NAME_LETTERS)
        command, mark = "?", self._host.mark()
        while command != "Q":
            if len(command) == 1 and command in "EMVARKPDT":
                yield from self._with_a_game(command)
            elif command not in ("", ESCAPED):
                yield from self._obey(command)
            self._host.restore(mark)
            command = yield from terminal.ask(words("main", self._first // SET + 1))
        terminal.say("goodbye", terminal.caller)

    def _obey(self, command: str) -> Talk[None]:
        terminal, saves = self._terminal, self._saves
        if command == "C":
            self._first = SET - self._first
            terminal.say("set", self._first // SET + 1)
        elif command == "I":
            yield from terminal.recite("instructions")
        elif command == "#":
            terminal.numbered = not terminal.numbered
            terminal.say("numbers" if terminal.numbered else "letters")
        elif command == "W":
            saves.toggle(WARNINGS)
            terminal.say("warnings" if saves.option(WARNINGS) else "no warnings")
        elif command in ("S", "Z"):
            from firmware.games.backgammon import door_review

            yield from door_review.records(terminal, saves.shelf, clearing=command == "Z")
        else:
            yield from terminal.recite("menu")

    def _with_a_game(self, command: str) -> Talk[None]:
        terminal, saves = self._terminal, self._saves
        mark = self._host.mark()
        terminal.say("list", self._first // SET + 1)
        for place in range(SET):
            terminal.show(text.listed(place, saves.load(self._first + place)))
            yield None
        choice = ""
        while not (len(choice) == 1 and "1" <= choice <= "9"):
            choice = yield from terminal.ask(words("which"))
            if choice in ("Q", ESCAPED):
                return
        number = self._first + int(choice) - 1
        match = saves.load(number)
        self._host.restore(mark)
        if command in "EAPKR":
            from firmware.games.backgammon import door_seats

            changed = yield from door_seats.change(terminal, match, command, self._host.seed)
            if changed:
                saves.save(number, changed)
                door_seats.announce(terminal, changed, command, saves.shelf)
        elif match.phase == SEATING:
            terminal.say("not started")
        elif command == "V":
            terminal.show(text.board(match))
        elif command == "T":
            from firmware.games.backgammon import door_review

            yield from door_review.review(terminal, match)
        else:
            yield from Sitting(terminal, saves, number, match).play(command == "D", self._host)
