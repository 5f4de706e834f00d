"""The board's smaller modes. moving.py has the large one."""

from __future__ import annotations

from firmware.games.backgammon.notation import written
from firmware.ui.hints import meaning
from firmware.ui.modes import Mode
from firmware.ui.screen import FLASH, HELP, LIVE, MENU, QUIET, Key

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.view import Board
    from firmware.ui.modes import ModalScreen
    from firmware.ui.screen import Bindings

UNDO = Key("*", "UNDO", LIVE)
HINT = Key("8", "HINT", LIVE)
INFO = Key("5", "INFO", LIVE)
_ANSWERS = {"Y": "#", "N": "7", "<": "*", "BACK": "*", " ": "", "-": ""}


class Prompt(Mode):
    """A fixed list of keys, and the handler that they go to."""

    def __init__(self, keys: Bindings, handler: Callable[[str], object] = id) -> None:
        self._keys = keys
        self._handler = handler

    def keys(self) -> Bindings:
        return self._keys

    def press(self, key: str) -> None:
        self._handler(key)


class Waiting(Prompt):
    """Before the roll. The last move is written out while the board has its letters."""

    def __init__(self, match: Match, board: Board, handler: Callable[[str], object]) -> None:
        super().__init__((), handler)
        self._match = match
        self._board = board

    def keys(self) -> Bindings:
        match, last = self._match, ""
        if match.last_roll and self._board.letters:
            last = "LAST " + written(match.last_steps, match.last_side, "!")
        cube = [Key("2", "DOUBLE", LIVE), HINT] if match.may_double() else []
        name = match.names[match.side][:9]
        crowded = last and (cube or len(name + last) > 19)  # the name is lit by the board too
        roll = Key("#", "ROLL" if crowded else name + " TO ROLL", FLASH)
        return [roll] + cube[:1] + [Key("", last, 0)] + cube[1:] + [INFO, MENU, HELP]


class Confirming(Prompt):
    """At "Is this Ok?", where a keyboard answers Y or N."""

    def typed(self, key: str) -> str | None:
        return _ANSWERS.get(key, super().typed(key))


class Landing(Mode):
    """A checker is in the air. The next key lands it, and then acts as usual."""

    def __init__(self, screen: ModalScreen) -> None:
        self._screen = screen

    def keys(self) -> Bindings:
        return [Key("1379", "MOVE ON", LIVE | QUIET), MENU, HELP]

    def _land(self) -> Mode:
        for _ in self._screen.script or ():
            pass
        return self._screen.mode

    def press(self, key: str) -> None:
        mode = self._land()
        if meaning(mode.keys(), key):
            mode.press(key)

    def typed(self, key: str) -> str | None:
        return self._land().typed(key) if len(key) == 1 else super().typed(key)
