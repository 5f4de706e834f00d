"""What the keys do at each point of a turn."""

from __future__ import annotations

from firmware.games.yahtzee.rules import DICE, LABELS, THROWS, UPPER_BOXES
from firmware.ui.menu import Message
from firmware.ui.screen import (
    BUZZ,
    FINAL,
    FLASH,
    HELD,
    HELP,
    LIVE,
    MENU,
    QUIET,
    Key,
    Mode,
    keypad_twin,
)

if False:  # for the type checker
    from firmware.games.yahtzee.roles import Moves
    from firmware.ui.screen import Bindings

BOX_KEYS = ("1", "2", "3", "4", "5", "6", "T", "F", "H", "L", "S", "Y", "C")  # the Z88's
_HINT = Key("8", "HINT", LIVE)
_STEPS = [Key("7", "▲", LIVE), Key("9", "▼", LIVE)]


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
        return [Key("#", "THROW", FLASH), self.card_key(), MENU, HELP]

    def next_card(self) -> int | None:
        """Key 7 goes round: the player's own card, any other, and then no card."""
        showing, player = self.scene.showing, self.game.player
        if showing is None or self.scene.chosen is not None:
            return player
        return 1 - player if showing == player and len(self.scene.seats) > 1 else None

    def card_key(self) -> Key:
        card = self.next_card()
        return Key(
            "7", "BACK" if card is None else "CARD" if card == self.game.player else "OTHER", LIVE
        )

    def press(self, key: str) -> None:
        if key == "#":
            self.play.throw()
        else:
            self.play.show_card(self.next_card())

    def typed(self, key: str) -> str | None:
        return None if key in ("UP", "DOWN", "LEFT", "RIGHT", "PREV", "NEXT") else keypad_twin(key)


class Holding(Ready):
    """Between throws."""

    def keys(self) -> Bindings:
        held = [Key(str(n + 1), "HELD", HELD | QUIET) for n in range(DICE) if self.game.is_held(n)]
        moves = [Key("#", "THROW", FLASH | FINAL), Key("9", "STICK", LIVE | FINAL), self.card_key()]
        return held + moves + [_HINT, Key("12345", "HOLD", LIVE | QUIET), MENU, HELP]

    def press(self, key: str) -> None:
        if key == "8":
            self.play.hint()
        elif key == "9":
            self.play.stick()
        elif key in "12345":
            self.play.toggle_hold(int(key) - 1)
        else:
            super().press(key)

    def typed(self, key: str) -> str | None:
        scene = self.scene
        if key in ("LEFT", "RIGHT", "PREV", "NEXT"):
            place = DICE if scene.cursor is None else scene.cursor
            place = (place + (1 if key in ("RIGHT", "NEXT") else -1)) % (DICE + 1)
            scene.cursor, scene.showing = place if place < DICE else None, None
            return None
        if key in ("UP", "DOWN", "ENTER", "KNOB") and scene.cursor is not None:
            return str(scene.cursor + 1)
        return "9" if key == "S" else super().typed(key)


class Choosing(Waiting):
    """The dice are final, and no box is chosen."""

    def __init__(self, play: Moves) -> None:
        super().__init__(play)
        self._keys = keys = self.asking() + _STEPS + [_HINT, HELP, MENU]
        for box in range(UPPER_BOXES):
            lamp = HELD if box == self.scene.chosen else LIVE if self.game.card.is_open(box) else 0
            keys.append(Key(BOX_KEYS[box], LABELS[box] if lamp else "FILLED", lamp | QUIET))

    def asking(self) -> list[Key]:
        return [Key("", "PICK A BOX:", 0), Key("#", "MOST", FLASH)]

    def keys(self) -> Bindings:
        return self._keys

    def press(self, key: str) -> None:
        scene, card = self.scene, self.game.card
        scene.digits = scene.digits | {key} if key in "12345" else set()
        if key == "8":
            self.play.hint()
        elif key == "#":
            self.play.choose(card.best_box(self.game.dice))
        elif key in "79":
            self.play.choose(card.next_open(scene.chosen, 1 if key == "9" else -1))
        else:
            self.play.choose(BOX_KEYS.index(key))

    def typed(self, key: str) -> str | None:
        if key in BOX_KEYS:
            self.scene.digits = set()
            self.play.choose(BOX_KEYS.index(key))
        return keypad_twin(key)


class Confirming(Choosing):
    """A box is lit, and waits for a yes."""

    def __init__(self, play: Moves, box: int) -> None:
        self.box = box
        super().__init__(play)

    def asking(self) -> list[Key]:
        return [
            Key("", self.scene.remark or "SCORE IT?", 0),
            # The label differs for each box, so a yes is never taken for a box not yet shown.
            Key("#", "SCORE " + LABELS[self.box], FLASH | FINAL | QUIET),
            Key("#", "YES", FLASH),
            Key("*", "NO", LIVE),
        ]

    def press(self, key: str) -> None:
        if key == "*":
            self.play.settle()
        elif key != "#":
            super().press(key)
        elif self.game.throws == THROWS and len(self.scene.digits) > 1:
            # Several digits and then # is how dice are held and thrown: a miscount, most likely.
            self.scene.digits = set()
            host = self.play.host
            host.play(BUZZ)
            host.push(Message(host, "No throws are left.\nThe keys now pick a box."))
        else:
            self.play.fill(self.box)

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
        if key in "#9" and not self.game.stuck:  # nobody throws or sticks on dice not yet seen
            return
        if self.play.land() and key != "#":
            self.play.press(key)

    def typed(self, key: str) -> str | None:
        if not self.game.stuck:
            return self.following.typed(key)
        return self.play.typed(key) if key in BOX_KEYS and self.play.land() else keypad_twin(key)
