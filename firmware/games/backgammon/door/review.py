"""The review of a finished game, and the owner's records, in the door's words."""

from __future__ import annotations

from firmware.games.backgammon.door import text
from firmware.games.backgammon.grading import error_rate, word
from firmware.games.backgammon.match import GAME_OVER, LEVELS
from firmware.games.backgammon.slips import Slip, worst

if False:  # for the type checker
    from firmware.games.backgammon.door.terminal import Talk, Terminal
    from firmware.games.backgammon.match import Match
    from firmware.storage.store import Shelf


def summary(terminal: Terminal, match: Match) -> None:
    rate = error_rate(match) or 0
    name = match.names[match.levels.index(0)]
    terminal.say("rate", name, rate, word(rate), " with hints" if match.hinted else "")
    if match.length:
        terminal.say("cube errors", match.cube_errors)


def review(terminal: Terminal, match: Match) -> Talk[None]:
    if match.phase < GAME_OVER or not (match.rival() and match.decisions):
        terminal.say("no review")
        return
    seat, slips, numbered = (
        match.levels.index(0),
        [s for s in worst(match) if isinstance(s, Slip)],
        terminal.numbered,
    )
    for rank, slip in enumerate(slips):
        terminal.say("slip", rank + 1, match.names[seat], slip.roll[0], slip.roll[1])
        terminal.show(text.diagram(match, slip.position, seat, numbered))
        played, best = [
            text.play(slip.position, seat, play, numbered) for play in (slip.played, slip.best)
        ]
        terminal.say("instead", played, best, text.thousandths(slip.loss))
        yield None
    terminal.show("")
    summary(terminal, match)
    if not slips:
        terminal.say("no slips")


def records(terminal: Terminal, shelf: Shelf, clearing: bool) -> Talk[None]:
    from firmware.games.backgammon.records import Records

    book = Records(shelf)
    if clearing:
        if (yield from terminal.confirm("zero")):
            book.clear()
            terminal.say("cleared")
        return
    terminal.say("records")
    for level, name in enumerate(LEVELS):
        terminal.say("results", name, *(book.games[level] + book.matches[level]))
    if book.streak:
        terminal.say("streak", abs(book.streak), "won" if book.streak > 0 else "lost")
    rate = book.error_rate()
    if rate is not None:
        rates = " ".join([str(each) for each, _ in book.recent])
        terminal.say("recent", len(book.recent), rate, word(rate), book.cube_errors(), rates)
