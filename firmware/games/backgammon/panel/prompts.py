"""The modes on either side of a person's moves: before the roll, and at "Is this Ok?"."""

from __future__ import annotations

from firmware.ui.fonts import SMALL
from firmware.ui.screen import CLICK, FINAL, FLASH, HELP, LIVE, MENU, Key, Mode

from ..match import DOUBLED
from ..notation import in_numbers, written
from ..saves import WARNINGS
from .moving import HINT, INFO, UNDO, Moving, hand_in
from .watching import Watching

if False:  # for the type checker
    from firmware.ui.screen import Bindings, Script

    from ..navigator import Playing
    from ..turn import Turn

_YES, _NO = Key("#", "YES", FLASH | FINAL), Key("7", "NO", LIVE)
_CONFIRM = [Key("", "IS THIS OK?", 0), _YES, UNDO, _NO, HINT, INFO, HELP]
_TWINS = {"Y": "#", "N": "7", "<": "*", "BACK": "*", " ": ""}


class Waiting(Mode):
    """Before the roll, or with a double to answer."""

    def __init__(self, play: Playing) -> None:
        self._play = play

    def keys(self) -> Bindings:
        """The last play is named if there is room for all of it. Key 5 always has it."""
        match = self._play.table.match
        if match.phase == DOUBLED:
            return [Key("#", "TAKE OR PASS?", FLASH), HINT, INFO, MENU, HELP]
        cube = [Key("2", "DOUBLE", LIVE)] if match.may_double() else []
        room, last = 66 if cube else 101, ""
        if match.last_steps and self._play.animation.board.letters:
            last = written(match.last_steps, match.last_side, "*")
        elif match.last_steps:
            last = in_numbers(match.last_steps).upper()
        shown = [text for text in ("LAST " + last, last) if last and SMALL.width(text) <= room]
        last = shown[0] if shown else ""
        label = SMALL.short_name(match.names[match.side], 40) + " TO ROLL"
        if last and SMALL.width(label + last) > room + 15:  # the name is lit by the board too
            label = "ROLL"
        others = [HINT] * len(cube) + [INFO, MENU, HELP]
        return [Key("#", label, FLASH | FINAL)] + cube + [Key("", last, 0)] + others

    def press(self, key: str) -> None:
        play = self._play
        if key == "5":
            play.ask().details()
        elif key == "8":
            play.hint()
        elif key == "2" or play.table.match.phase == DOUBLED:
            play.ask().cube()
        else:
            play.run(Watching(play).roll())


class Confirming(Mode):
    """At "Is this Ok?". With the blunder warning on, a yes waits for the tutor."""

    def __init__(self, play: Playing, turn: Turn) -> None:
        self._play = play
        self._turn = turn

    def start(self) -> None:
        play = self._play
        play.mode = self
        play.animation.show_turn(self._turn)
        if play.table.saves.option(WARNINGS) and self._turn.position != self._turn.checked:
            play.run(self._check(None))

    def keys(self) -> Bindings:
        return _CONFIRM

    def typed(self, key: str) -> str | None:
        return _TWINS.get(key, super().typed(key))

    def press(self, key: str) -> None:
        play, turn = self._play, self._turn
        if key == "5":
            play.ask().details()
        elif key == "8":
            play.hint()
        elif key != "#":
            play.host.play(CLICK)
            Moving(play, turn).take_back(1 if key == "*" else len(turn.steps))
        elif play.script:
            play.run(self._check(Watching(play)))
        else:
            hand_in(play)

    def _check(self, after_yes: Watching | None) -> Script:
        play, turn = self._play, self._turn
        thought = play.table.tutor.blunder(turn.steps)
        try:
            slip = yield from after_yes.wait_for(thought) if after_yes else thought
        except ValueError:
            slip = None  # a hint or the computer's turn will name the damaged file
        turn.checked = list(turn.position)
        if slip:
            play.table.note_help()
            play.settle()
            play.host.later(lambda: play.ask().warn(slip))
        elif after_yes:
            hand_in(play)
