"""The board's use of the computer: its turns, its hints and its warnings, all in slices."""

from __future__ import annotations

from firmware.games.backgammon import opponent
from firmware.games.backgammon.animation import PACE_MS
from firmware.games.backgammon.match import DOUBLED
from firmware.games.backgammon.tutor import Tutor
from firmware.ui.menu import Message

if False:  # for the type checker
    from firmware.games.backgammon.moving import Moving
    from firmware.games.backgammon.ways import Playing
    from firmware.ui.screen import Script

_STILL = " People can still play."


class Thinker:
    """Scripts for the board. A damaged data file ends one with a message, and the game is kept."""

    def __init__(self, play: Playing) -> None:
        self._play = play
        self._tutor = Tutor(play.match)
        self._studied: Moving | None = None  # the turn that `_study` is about
        self._study: Script = iter(())
        self._checked: list[int] = []  # the last play that was looked at for a blunder

    def take_turn(self) -> Script:
        play, match, animation = self._play, self._play.match, self._play.animation
        side, phase, turn = match.side, match.phase, None
        self._studied, self._study = None, iter(())
        try:
            yield from opponent.consider(match, self._tutor)
            if match.phase != phase:  # it has doubled, or answered a double
                play.save()
                if phase == DOUBLED:
                    animation.show_between_turns()
                    play.host.play("70 g5 c6")
                    yield from animation.announce(side, " passes" if match.points else " takes")
                elif match.level():
                    yield from animation.announce(side, " doubles")
            elif turn := (yield from play.roll()):
                yield 1  # the dice are shown before the thinking starts
                for source, die in (yield from opponent.play(match)):
                    yield animation.pause(PACE_MS)
                    yield from animation.step(turn, source, die)
            elif 0 in match.levels:
                return  # the person is asked to notice NO-MOVE
        except ValueError as error:
            play.ways.back()
            play.host.push(Message(play.host, str(error) + _STILL))
            return
        yield animation.pause(PACE_MS)
        play.go_on(turn)

    def look_ahead(self, moving: Moving, warn: bool) -> Script:
        """While the person chooses, it finds the best play; at "Is this Ok?" it may warn."""
        play, turn = self._play, moving.turn
        if self._studied is not moving:
            self._studied, self._study, self._checked = moving, self._tutor.study(), []
        try:
            for _ in self._study:  # a key drops this script, but the next takes up the same study
                yield None
            if not warn or turn.legal() or turn.position == self._checked:
                return
            warning = yield from self._tutor.warning(turn)
        except ValueError:
            return  # nobody asked, and a hint or the computer's turn will name the cause
        self._checked = list(turn.position)
        if warning:
            play.save()
            mark = play.host.mark()
            from firmware.games.backgammon.advice import Warn

            play.host.push(Warn(moving, *warning), mark)

    def hint(self, moving: Moving | None) -> Script:
        """About the roll, or before it about the cube."""
        play, host = self._play, self._play.host
        try:
            if moving:
                yield from self.look_ahead(moving, False)
                best = yield from self._tutor.hint()
                mark = host.mark()
                from firmware.games.backgammon.advice import Hint

                host.push(Hint(moving, best), mark)
            else:
                yes, win = yield from self._tutor.cube_hint()
                words = ("pass", "take") if play.match.phase == DOUBLED else ("no", "double")
                play.open_cube(f"Hint: {words[yes]}. You win {(win + 5) // 10}%")
            play.save()
        except ValueError as error:
            host.push(Message(host, str(error) + _STILL))
