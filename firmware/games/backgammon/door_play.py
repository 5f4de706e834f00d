"""Playing through the door: the caller's turns, the computer's replies, and the cube."""

from __future__ import annotations

from firmware.games.backgammon import door_text as text
from firmware.games.backgammon.door_terminal import ESCAPED, YES, words
from firmware.games.backgammon.door_turn import take_turn
from firmware.games.backgammon.match import DOUBLED, GAME_OVER, OVER, ROLLING
from firmware.games.backgammon.saves import WARNINGS

if False:  # for the type checker
    from firmware.games.backgammon.door_terminal import Machine, Talk, Terminal
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.saves import Saves
    from firmware.games.backgammon.turn import Turn


class Sitting:
    """The caller at one game, until another person must act. Its parts return whether to go on."""

    def __init__(self, terminal: Terminal, saves: Saves, number: int, match: Match) -> None:
        self._terminal = terminal
        self._saves = saves
        self._number = number
        self._match = match
        self._seat = match.seat_of(terminal.caller)
        self._pausing = False  # the caller wants the chance to double before their next roll

    def _save(self) -> None:
        self._saves.save(self._number, self._match)

    def _can_act(self) -> bool:
        match = self._match
        ours = match.side == self._seat and match.phase != OVER
        return ours or match.level() > 0 or match.phase == GAME_OVER

    def play(self, pausing: bool, host: Machine) -> Talk[None]:
        terminal, match = self._terminal, self._match
        if match.phase == OVER:
            terminal.show(text.result(match))
        elif self._seat is None and not min(match.levels):
            terminal.say("not yours")
        elif not self._can_act():
            terminal.say("not your turn")
        elif pausing and not (self._seat is not None and self._cube_ahead(self._seat)):
            terminal.say("no double")
        else:
            self._pausing = pausing
            if match.phase == GAME_OVER:
                terminal.show(text.result(match))
            yield from self._go_on(host)

    def _cube_ahead(self, seat: int) -> bool:
        """Whether the caller's next roll is still to come, with the cube theirs to turn."""
        match = self._match
        return match.may_double() if match.side == seat else match.cube_open(seat)

    def _go_on(self, host: Machine) -> Talk[None]:
        terminal, match = self._terminal, self._match
        going, mark = True, host.mark()
        while going and self._can_act():
            host.restore(mark)
            if match.phase == GAME_OVER:
                going = yield from self._next_game()
                continue
            try:
                if match.level():
                    going = yield from self._computer_acts()
                    if match.phase < GAME_OVER:
                        mark = host.mark()  # the computer stays loaded; all else comes and goes
                else:
                    going = yield from self._caller_acts()
            except ValueError as error:  # the computer's files
                terminal.say("no computer", error)
                return
            if match.phase >= GAME_OVER:
                terminal.show(text.board(match))
                if match.decisions:
                    from firmware.games.backgammon import door_review

                    door_review.summary(terminal, match)
            going = going and self._seat is not None  # two computers: one turn for each M

    def _next_game(self) -> Talk[bool]:
        terminal, match = self._terminal, self._match
        while (answer := (yield from terminal.ask(words("next game")))) == "T":
            from firmware.games.backgammon import door_review

            yield from door_review.review(terminal, match)
        if answer not in YES and answer != "D":
            return False
        self._pausing = answer == "D"
        match.next_game()
        self._save()
        if match.side != self._seat:  # or else the caller's board says it
            terminal.show(text.opening(match))
        return True

    def _computer_acts(self) -> Talk[bool]:
        from firmware.games.backgammon import opponent
        from firmware.games.backgammon.tutor import Tutor

        match, answering = self._match, self._match.phase == DOUBLED
        yield from opponent.consider(match, Tutor(match))
        if answering or match.phase == DOUBLED:
            self._announce_cube()
        elif turn := self._roll():
            for step in (yield from opponent.play(match)):
                turn.step(*step)
            self._hand_in(turn)
        return True

    def _caller_acts(self) -> Talk[bool]:
        terminal, match = self._terminal, self._match
        if match.phase == DOUBLED or (self._pausing and match.may_double()):
            from firmware.games.backgammon.door_cube import decide

            choice = yield from decide(terminal, match, self._save)
            if choice == ESCAPED:
                return False
            if choice:
                self._pausing = False
                self._announce_cube()
                return True
        if turn := self._roll():
            warning = self._saves.option(WARNINGS)
            answer = yield from take_turn(terminal, match, turn, warning, self._save)
            if answer == ESCAPED:
                terminal.say("kept")
                return False
            self._pausing = answer == "D"
            self._hand_in(turn)
        return True

    def _announce_cube(self) -> None:
        """The board says it, if the game has ended or the caller has a double to answer."""
        match = self._match
        self._save()
        if match.phase == ROLLING or (match.phase == DOUBLED and match.side != self._seat):
            self._terminal.show(text.cube_news(match))

    def _roll(self) -> Turn | None:
        turn = self._match.begin_turn()
        self._save()
        if not turn:
            self._terminal.show(text.board(self._match))
        return turn

    def _hand_in(self, turn: Turn) -> None:
        self._match.hand_in(turn)
        self._save()
        if self._match.phase < GAME_OVER:
            self._terminal.show(text.status(self._match))
