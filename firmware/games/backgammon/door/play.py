"""A game through the door: whose move it is, the cube, and the end of each game."""

from __future__ import annotations

from firmware.games.backgammon.door import text
from firmware.games.backgammon.door.terminal import CUBE_HINT, ESCAPED, NOTHING, REPLY, YES, words
from firmware.games.backgammon.match import DOUBLED, GAME_OVER, OVER, ROLLING

if False:  # for the type checker
    from firmware.games.backgammon.door.terminal import Machine, Sitting, Talk, Terminal


def go_on(terminal: Terminal, sitting: Sitting, host: Machine) -> Talk[None]:
    """Until a thought is needed, another person must act, or the caller leaves."""
    match, going, mark = sitting.match, True, host.mark()
    if sitting.asked == REPLY:
        sitting.asked = NOTHING
        if sitting.answer:
            _announce(terminal, sitting, DOUBLED in sitting.answer)
        going = bool(sitting.answer) and sitting.seat is not None  # two computers: a turn each M
    while going and match.phase != OVER:
        host.restore(mark)
        if match.phase == GAME_OVER:
            going = yield from _next_game(terminal, sitting)
        elif match.level():
            sitting.ask(REPLY)
            return
        else:
            going = match.side == sitting.seat and (yield from _caller_acts(terminal, sitting))


def _caller_acts(terminal: Terminal, sitting: Sitting) -> Talk[bool]:
    match = sitting.match
    if match.phase == DOUBLED or (sitting.pausing and match.may_double()):
        line = yield from _ask_of_cube(terminal, sitting)
        if sitting.thought or line == ESCAPED:
            return False
        if line:
            sitting.pausing = False
            sitting.save()
            _announce(terminal, sitting, True)
            return True
    if not sitting.turn:
        sitting.roll()
    assert sitting.turn
    if sitting.turn.steps or sitting.turn.legal():
        from firmware.games.backgammon.door.moving import take_turn

        if not (yield from take_turn(terminal, sitting, sitting.turn)):
            return False
    sitting.hand_in()
    _announce(terminal, sitting, False)
    return True


def _ask_of_cube(terminal: Terminal, sitting: Sitting) -> Talk[str]:
    """Only a whole word doubles, takes or passes, so no slip of a key can. An empty line rolls."""
    match, answering = sitting.match, sitting.match.phase == DOUBLED
    if sitting.asked != CUBE_HINT:
        terminal.show(text.board(match))
    elif sitting.answer:
        yes, win = sitting.answer.yes, sitting.answer.win
        choices = ("pass", "take") if answering else ("roll", "double")
        terminal.say("cube hint", choices[yes], text.percent(win))
    sitting.asked = NOTHING
    prompt = words("take" if answering else "double", 2 * match.cube, text.points(match.cube))
    while True:
        line = yield from terminal.ask(prompt)
        if line == "8":
            sitting.ask(CUBE_HINT)
        elif answering and line in ("TAKE", "PASS"):
            yield from sitting.tutor.answer(line == "TAKE")
        elif not answering and line == "DOUBLE":
            match.double()
        elif line != ESCAPED and (line or answering):
            terminal.say("cube help")
            continue
        return line


def _announce(terminal: Terminal, sitting: Sitting, cube: bool) -> None:
    """What has just been done, with the cube or with the checkers."""
    match = sitting.match
    if match.phase >= GAME_OVER or not (cube or match.last_steps):
        terminal.show(text.board(match))
    elif not cube:
        terminal.show(text.status(match))
    elif match.phase == ROLLING or match.side != sitting.seat:  # or else the caller's board says it
        terminal.show(text.cube_news(match))
    if match.phase >= GAME_OVER and match.decisions:
        from firmware.games.backgammon.door import review

        review.summary(terminal, match)


def _next_game(terminal: Terminal, sitting: Sitting) -> Talk[bool]:
    match = sitting.match
    while (answer := (yield from terminal.ask(words("next game")))) == "T":
        from firmware.games.backgammon.door import review

        yield from review.review(terminal, match)
    if answer not in YES and answer != "D":
        return False
    sitting.pausing = answer == "D"
    match.next_game()
    sitting.save()
    if match.side != sitting.seat:  # or else the caller's board says it
        terminal.show(text.opening(match))
    return True
