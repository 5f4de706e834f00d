"""The tutor's hints and warnings, in the door's words."""

from __future__ import annotations

from firmware.games.backgammon import door_text as text
from firmware.games.backgammon.match import DOUBLED
from firmware.games.backgammon.turn import Turn
from firmware.games.backgammon.tutor import Tutor

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.door_terminal import Talk, Terminal
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.tutor import T, Thought


def hint(terminal: Terminal, match: Match, turn: Turn, save: Callable[[], None]) -> Talk[None]:
    """Lists the best plays, and makes the first."""
    best = yield from _ask(terminal, match, lambda tutor: tutor.hint(), save)
    if not best:
        return
    turn.restart()
    plays = [text.play(turn, rated.play, terminal.numbered) for rated in best]
    for rank, rated in enumerate(best):
        loss = text.thousandths(best[0].equity - rated.equity)
        terminal.say("behind" if rank else "best", rank + 1, plays[rank], _percent(rated.win), loss)
    terminal.say("played", plays[0])
    for step in best[0].play:
        turn.step(*step)


def warn(terminal: Terminal, match: Match, turn: Turn, save: Callable[[], None]) -> Talk[None]:
    warning = yield from _ask(terminal, match, lambda tutor: tutor.warning(turn), save)
    if warning:
        assert match.roll
        loss, best = warning
        afresh = Turn(match.seen_by(turn.side), match.roll, turn.side)
        better = text.play(afresh, best.play, terminal.numbered)
        terminal.say("blunder", text.thousandths(loss), better, _percent(best.win))


def cube_hint(terminal: Terminal, match: Match, save: Callable[[], None]) -> Talk[None]:
    advice = yield from _ask(terminal, match, lambda tutor: tutor.cube_hint(), save)
    if advice:
        yes, win = advice
        choices = ("pass", "take") if match.phase == DOUBLED else ("roll", "double")
        terminal.say("cube hint", choices[yes], _percent(win))


def _ask(
    terminal: Terminal,
    match: Match,
    question: Callable[[Tutor], Thought[T]],
    save: Callable[[], None],
) -> Talk[T | None]:
    """The first help of a game is saved before it is shown."""
    hinted = match.hinted
    try:
        answer = yield from question(Tutor(match))
    except ValueError as error:
        terminal.say("no computer", error)
        return None
    if match.hinted != hinted:
        save()
        if match.rival():
            terminal.say("hinted", "match" if match.length else "game")
    return answer


def _percent(thousandths: int) -> int:
    return (thousandths + 5) // 10
