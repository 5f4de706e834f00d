"""What the keys do at each point of a turn."""

from __future__ import annotations

from firmware.games.yahtzee.rules import DICE, UPPER_BOXES, scores
from firmware.games.yahtzee.view import NAMES
from firmware.ui.modes import Mode
from firmware.ui.screen import FINAL, FLASH, HELD, HELP, LIVE, MENU, QUIET, STEPS, Key, keypad_twin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.yahtzee.roles import Moves
    from firmware.ui.screen import Bindings

_BOX_LETTERS = "TFHLSYC"  # the Z88's keys, from Three of a Kind to Chance
_HINT = Key("8", "HINT", LIVE)


class Waiting(Mode):
    """Something is being acted out or thought about."""

    def __init__(self, play: Moves) -> None:
        self.play = play
        self.scene = play.scene
        self.game = play.scene.game

    def keys(self) -> Bindings:
        return [Key("", self.scene.remark, 0), MENU, HELP]


class Watching(Waiting):
    """The computer is playing, and a key can only hurry it."""

    def keys(self) -> Bindings:
        return [Key("", self.scene.remark, 0), Key("#", "HURRY", LIVE), MENU, HELP]

    def press(self, key: str) -> None:
        self.play.hurry()


class Ready(Waiting):
    """Before a turn's first throw."""

    def keys(self) -> Bindings:
        return [Key("#", "THROW", FLASH)] + self.cards() + [MENU, HELP]

    def cards(self) -> list[Key]:
        return [Key("7", "OTHER CARD", LIVE)] if len(self.scene.seats) > 1 else []

    def press(self, key: str) -> None:
        if key == "#":
            self.play.throw()
        elif key == "7":
            self.play.turn_card()
        elif key == "8":
            self.play.hint()
        elif key == "9":
            self.play.stick()
        else:
            self.play.toggle_hold(int(key) - 1)

    def typed(self, key: str) -> str | None:
        return None if key in ("UP", "DOWN", "LEFT", "RIGHT", "PREV", "NEXT") else keypad_twin(key)


class Holding(Ready):
    """Between throws."""

    def keys(self) -> Bindings:
        scene = self.scene
        held = [Key(str(n + 1), "HELD", HELD | QUIET) for n in range(DICE) if self.game.is_held(n)]
        # The same hints, dead while the dice roll: the line is not redrawn for every throw.
        throw = Key("#", "THROW", FINAL if scene.spins else FLASH | FINAL)
        stick = Key("9", "STICK", FINAL if scene.spins else LIVE | FINAL)
        hold, remark = Key("12345", "HOLD", LIVE), Key("", scene.remark, 0)
        moves = (
            [stick, remark, throw, hold] if scene.advises_stick else [throw, remark, hold, stick]
        )
        return held + moves + [_HINT] + self.cards() + [MENU, HELP]

    def typed(self, key: str) -> str | None:
        scene = self.scene
        if key in ("LEFT", "RIGHT", "PREV", "NEXT"):
            place = DICE if scene.cursor is None else scene.cursor
            place = (place + (1 if key in ("RIGHT", "NEXT") else -1)) % (DICE + 1)
            scene.cursor = place if place < DICE else None
            return None
        if key in ("UP", "DOWN", "ENTER", "KNOB") and scene.cursor is not None:
            return str(scene.cursor + 1)
        return "9" if key == "S" else super().typed(key)


class Choosing(Waiting):
    """The dice are final, and no box is chosen."""

    def keys(self) -> Bindings:
        return [Key("", "PICK A BOX:", 0)] + STEPS + [_HINT, HELP, MENU] + self.upper()

    def upper(self) -> list[Key]:
        return [
            Key(str(box + 1), NAMES[box], (HELD if box == self.scene.chosen else LIVE) | QUIET)
            for box in range(UPPER_BOXES)
            if self.game.card.is_open(box)
        ]

    def press(self, key: str) -> None:
        if key == "8":
            self.play.hint()
        elif key in "79":
            self.play.choose(self.game.card.next_open(self.scene.chosen, 1 if key == "9" else -1))
        else:
            self.play.choose(int(key) - 1)

    def typed(self, key: str) -> str | None:
        if len(key) == 1 and key in _BOX_LETTERS:
            self.play.choose(UPPER_BOXES + _BOX_LETTERS.index(key))
        return keypad_twin(key)


class Confirming(Choosing):
    """A box is lit, and waits for a yes."""

    def __init__(self, play: Moves, box: int) -> None:
        super().__init__(play)
        self.box = box

    def keys(self) -> Bindings:
        name = NAMES[self.box]
        return (
            [
                Key("", f"{name} {scores(self.game.dice)[self.box]}?", 0),
                # The label differs for each box, so a yes is never taken for a box not yet shown.
                Key("#", "SCORE " + name, FLASH | FINAL | QUIET),
                Key("#", "YES", FLASH),
                Key("*", "NO", LIVE),
            ]
            + STEPS
            + [_HINT, HELP]
            + self.upper()
        )

    def press(self, key: str) -> None:
        if key == "#":
            self.play.fill(self.box)
        elif key == "*":
            self.play.settle()
        else:
            super().press(key)

    def typed(self, key: str) -> str | None:
        return "#" if key == "Y" else "*" if key == "N" else super().typed(key)


class Rolling(Waiting):
    """A person's dice are in the air. A key of the mode that follows lands them, then acts."""

    def __init__(self, play: Moves) -> None:
        super().__init__(play)
        self.following = Choosing(play) if self.game.stuck else Holding(play)

    def keys(self) -> Bindings:
        return self.following.keys()

    def press(self, key: str) -> None:
        too_soon = key in "#9" and not self.game.stuck
        if not too_soon and self.play.land():
            self.play.press(key)

    def typed(self, key: str) -> str | None:
        return (
            self.play.typed(key)
            if self.game.stuck and self.play.land()
            else self.following.typed(key)
        )
