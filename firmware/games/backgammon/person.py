"""A person's turn, from the roll to "Is this Ok?"."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.moving import Moving
from firmware.games.backgammon.prompts import HINT, INFO, UNDO, Confirming, Landing, Prompt
from firmware.ui.screen import CLICK, FINAL, FLASH, HELP, LIVE, Key

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.animation import Animation
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.modes import ModalScreen
    from firmware.ui.screen import Action, Script

    Steps = list[tuple[int, int]]

_CONFIRM = [Key("", "IS THIS OK?", 0), Key("#", "YES", FLASH | FINAL), UNDO, Key("7", "NO", LIVE)]


def _plain_bear_off(turn: Turn) -> Steps:
    """A checker off with every die, if the sides have passed each other and the dice allow it."""
    position, steps = list(turn.position), []
    for die in turn.dice:
        points = [point for point, count in enumerate(position) if count > 0]
        if not points:
            break
        source = min(die, points[-1])
        if min(position[: points[-1]]) < 0 or not rules.can_step(position, source, die):
            return []
        rules.move(position, source, die)
        steps.append((source, die))
    return steps


def _forced_play(turn: Turn) -> Steps:
    """The play, if all that are legal come to the same."""
    if len(turn.legal()) > 4:  # no play has more steps than that
        return []
    from firmware.games.backgammon.plays import plays

    only: Steps = []
    for play in plays(turn.position, turn.dice):
        if only:
            return []
        only = play
    return only


class PersonTurn:
    """Passes the screen between the modes Moving, Landing and Confirming."""

    def __init__(
        self,
        screen: ModalScreen,
        animation: Animation,
        turn: Turn,
        others: Callable[[str], None],
        hand_in: Action,
    ) -> None:
        """`others` is given the keys for the hint and the details."""
        self._screen = screen
        self._animation = animation
        self._others = others
        self._hand_in = hand_in
        self._moving = Moving(screen.host, animation.board, turn, self._move, self._press)
        self._moving.point_at(rules.BAR)
        self.turn = turn
        self.meanwhile: Callable[[], Script] | None = None  # thought, while a key is awaited
        forced = _forced_play(turn)
        self._obvious = forced or _plain_bear_off(turn)
        if self._obvious:
            self._moving.whole_turn = "FORCED PLAY" if forced else "BEAR OFF"

    def ask(self) -> None:
        screen = self._screen
        self._animation.show_turn(self.turn)
        if self.turn.legal():
            self._animation.board.marks = self._moving.marks()
            screen.mode = self._moving
        else:
            screen.mode = Confirming(_CONFIRM + [HINT, INFO, HELP], self._answer)
        screen.run(self.meanwhile() if self.meanwhile else None)

    def replay(self, steps: Steps) -> None:
        """Makes this play in place of the moves so far."""
        self._moving.restart()
        self._animation.show_turn(self.turn)
        self._move(steps)

    def _press(self, key: str) -> None:
        if key == "#":
            self._screen.mode = Prompt([HELP])
            self._screen.run(self._make(self._obvious, self._hand_in))
        else:
            self._others(key)

    def _answer(self, key: str) -> None:
        if key == "#":
            self._hand_in()
        elif key in "*7":
            self._screen.host.play(CLICK)
            (self._moving.undo if key == "*" else self._moving.restart)()
            self.ask()
        else:
            self._others(key)

    def _move(self, steps: Steps) -> None:
        if steps:
            self._screen.mode = Landing(self._screen)
            self._screen.run(self._make(steps, self.ask))
        else:
            self.ask()

    def _make(self, steps: Steps, then: Action) -> Script:
        for source, die in steps:
            yield from self._animation.step(self.turn, source, die)
            self._moving.point_at(source - die if source > die else source)
        then()
