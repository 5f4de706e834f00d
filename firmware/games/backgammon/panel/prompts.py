"""What surrounds a person's moves: the roll, a whole turn in one press, and keys in mid-flight."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.match import DOUBLED
from firmware.games.backgammon.notation import written
from firmware.ui.hints import meaning
from firmware.ui.screen import FLASH, HELP, LIVE, MENU, QUIET, Key, Mode

if False:  # for the type checker
    from firmware.games.backgammon.navigator import Playing, Steps
    from firmware.games.backgammon.panel.animation import Animation
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.screen import Bindings

HINT, INFO = Key("8", "HINT", LIVE), Key("5", "INFO", LIVE)


def obvious_play(turn: Turn) -> tuple[str, Steps]:
    """The only play that there is, or a checker off with every die once the sides have passed."""
    if len(turn.legal()) <= 4:  # with more first steps than a play has, there is a choice
        from firmware.games.backgammon.legal_plays import plays

        first_two = list(zip("12", plays(turn.position, turn.dice)))
        if len(first_two) == 1:
            return "FORCED PLAY", first_two[0][1]
    position, steps = list(turn.position), []
    for die in turn.dice:
        rearmost = rules.BAR
        while rearmost and position[rearmost] <= 0:
            rearmost -= 1
        if rearmost:
            source = min(die, rearmost)
            if min(position[:rearmost]) < 0 or not rules.can_step(position, source, die):
                return "", []
            rules.move(position, source, die)
            steps.append((source, die))
    return "BEAR OFF", steps


class Waiting(Mode):
    """Before the roll, or with a double to answer."""

    def __init__(self, play: Playing, animation: Animation) -> None:
        self._play = play
        self._animation = animation

    def keys(self) -> Bindings:
        match, last = self._play.match, ""
        if match.phase == DOUBLED:
            return [Key("#", "TAKE OR PASS?", FLASH), HINT, INFO, MENU, HELP]
        if match.last_roll and self._animation.board.letters:
            last = "LAST " + written(match.last_steps, match.last_side, "!")
        name = match.names[match.side][:9]
        cube = [Key("2", "DOUBLE", LIVE), HINT] if match.may_double() else []
        crowded = last and (cube or len(name + last) > 19)  # the name is lit by the board too
        roll = Key("#", "ROLL" if crowded else name + " TO ROLL", FLASH)
        return [roll] + cube + [Key("", last, 0), INFO, MENU, HELP]

    def press(self, key: str) -> None:
        play = self._play
        if key in "58":
            play.offer(key)
        elif key == "2" or play.match.phase == DOUBLED:
            play.open_cube()
        else:
            play.act(self._animation.roll())


class Landing(Mode):
    """A checker is in the air. The next key lands it, and then acts as usual."""

    def __init__(self, play: Playing) -> None:
        self._play = play

    def keys(self) -> Bindings:
        return [Key("1379", "MOVE ON", LIVE | QUIET), MENU, HELP]

    def _land(self) -> Mode:
        for _ in self._play.script or ():
            pass
        return self._play.mode

    def press(self, key: str) -> None:
        mode = self._land()
        if meaning(mode.keys(), key):
            mode.press(key)

    def typed(self, key: str) -> str | None:
        return self._land().typed(key) if len(key) == 1 else super().typed(key)
