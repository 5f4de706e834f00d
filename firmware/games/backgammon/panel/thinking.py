"""The board's use of the computer: its turns, its hints and its warnings, all in slices."""

from __future__ import annotations

from firmware.games.backgammon.computer import opponent
from firmware.games.backgammon.computer.tutor import Tutor
from firmware.games.backgammon.match import DOUBLED
from firmware.ui.menu import Message

if False:  # for the type checker
    from firmware.games.backgammon.navigator import Playing
    from firmware.games.backgammon.turn import Turn
    from firmware.ui.screen import Script

_STILL = " People can still play."


class Thinker:
    """Each script ends by running one of the screen's, so that the computer can be unloaded."""

    def __init__(self, play: Playing) -> None:
        self._play = play
        self._tutor = Tutor(play.match)

    def take_turn(self) -> Script:
        play, match = self._play, self._play.match
        side, phase, turn, steps = match.side, match.phase, None, []
        try:
            yield from opponent.consider(match, self._tutor)
            rolling = match.phase == phase  # or else it has doubled, or answered a double
            if rolling:
                turn = match.begin_turn()
            play.save()
            if turn:
                steps = yield from opponent.play(match)
        except ValueError as error:
            play.navigator.back()
            play.host.push(Message(play.host, str(error) + _STILL))
            return
        play.run(play.act_out(side, rolling, turn, steps))

    def check(self, turn: Turn) -> Script:
        """Warns of a blunder. Otherwise it hands the turn in, if the person has said yes."""
        play = self._play
        try:
            yield from self._tutor.study()  # which is kept, for the rating of this turn
            warning = yield from self._tutor.warning(turn)
        except ValueError:
            warning = None  # a hint or the computer's turn will name the damaged file
        play.checked = list(turn.position)
        if warning:
            play.run(play.advise([warning[1]], warning[0]))
        elif play.agreed:
            play.go_on(turn)
        elif not play.match.rival():  # the next to act is a person, who will want the board
            play.run(play.advise([]))

    def hint(self) -> Script:
        """About the roll, or before it about the cube."""
        play = self._play
        try:
            if play.turn:
                best = yield from self._tutor.hint()
                play.run(play.advise(best))
            else:
                yes, win = yield from self._tutor.cube_hint()
                play.save()
                words = ("pass", "take") if play.match.phase == DOUBLED else ("no", "double")
                play.open_cube(f"Hint: {words[yes]} ({(win + 5) // 10}% to win)")
        except ValueError as error:
            play.host.push(Message(play.host, str(error) + _STILL))
