"""The board's use of the computer: its turns, its hints and its warnings, all in slices."""

from __future__ import annotations

from firmware.games.backgammon import opponent
from firmware.games.backgammon.animation import PACE_MS
from firmware.games.backgammon.match import DOUBLED, ROLLING
from firmware.games.backgammon.tutor import Tutor
from firmware.ui.menu import Message
from firmware.ui.screen import BUZZ

if False:  # for the type checker
    from firmware.games.backgammon.ways import Playing
    from firmware.ui.modes import Mode
    from firmware.ui.screen import Script


class Thinker:
    """Scripts for the board. A damaged data file ends one with a message, and the game is kept."""

    def __init__(self, play: Playing) -> None:
        self._play = play
        self._tutor = Tutor(play.match)
        self._studied: object = None  # the turn that `_study` is about
        self._study: Script = iter(())
        self._checked: list[int] = []  # the last play that was looked at for a blunder

    def _apologise(self, error: ValueError) -> None:
        host = self._play.host
        host.push(Message(host, str(error) + " People can still play."))

    def take_turn(self) -> Script:
        try:
            yield from self._turn()
        except ValueError as error:
            self._play.ways.back()
            self._apologise(error)

    def _turn(self) -> Script:
        play, match, animation = self._play, self._play.match, self._play.animation
        name, phase = match.names[match.side], match.phase
        self._study = iter(())
        yield from opponent.consider(match, self._tutor)
        if match.phase != phase:  # it has doubled, or answered a double
            play.save()
            if phase == DOUBLED:
                animation.show_between_turns()
                play.host.play("70 g5 c6")
                yield from animation.announce(
                    name + (" takes" if match.phase == ROLLING else " passes")
                )
            elif match.level():
                yield from animation.announce(name + " doubles")
        elif turn := (yield from play.roll()):
            yield 1  # the dice are shown before the thinking starts
            for source, die in (yield from opponent.play(match)):
                yield animation.pause(PACE_MS)
                yield from animation.step(turn, source, die)
            yield animation.pause(PACE_MS)
            match.hand_in(turn)
            play.save()
            play.host.play("40 e5 g5")
        elif 0 in match.levels:
            return  # the person is asked to notice NO-MOVE
        else:
            yield animation.pause(2 * PACE_MS)
        play.next_turn()

    def _studying(self) -> Script:
        """Each key drops the screen's script, but the study goes on from where it was."""
        if self._studied is not self._play.person:
            self._studied, self._checked = self._play.person, []
            self._study = self._tutor.study()
        for _ in self._study:
            yield None

    def look_ahead(self, warn: bool) -> Script:
        """While the person chooses, it finds the best play; at "Is this Ok?" it may warn."""
        person = self._play.person
        assert person
        turn = person.turn
        try:
            yield from self._studying()
            if not warn or turn.legal() or turn.position == self._checked:
                return
            warning = yield from self._tutor.warning(turn)
        except ValueError:
            return  # nobody asked, and a hint or the computer's turn will name the cause
        self._checked = list(turn.position)
        if warning:
            host, match = self._play.host, self._play.match
            self._play.save()
            host.play(BUZZ)
            mark = host.mark()
            from firmware.games.backgammon.advice import Warn

            host.push(Warn(host, self._play.animation.board, match, person, *warning), mark)

    def hint(self, waiting: Mode) -> Script:
        """Afterwards the board goes back to the mode that it was `waiting` in."""
        play = self._play
        host, person, board = play.host, play.person, play.animation.board
        try:
            if person:
                yield from self._studying()
                best = yield from self._tutor.hint()
                mark = host.mark()
                from firmware.games.backgammon.advice import Hint

                host.push(Hint(host, board, play.match, person, best), mark)
            else:
                yes, win = yield from self._tutor.cube_hint()
                words = ("pass", "take") if play.match.phase == DOUBLED else ("no", "double")
                play.open_cube(f"Hint: {words[yes]}. You win {(win + 5) // 10}%")
            play.save()
        except ValueError as error:
            self._apologise(error)
        play.mode, board.banner = waiting, ""
