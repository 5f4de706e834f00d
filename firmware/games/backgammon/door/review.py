"""What follows a game: its result, the tutor's review, and the owner's records."""

from __future__ import annotations

from .. import dice_record
from ..grading import word, worst
from ..legal_plays import played
from ..match import GAME_OVER, LEVELS
from ..records import Records
from ..rules import BAR
from ..slips import Slip
from . import describe, ending
from .terminal import YES, words

if False:  # for the type checker
    from firmware.storage.store import Shelf

    from ..match import Match
    from .terminal import Talk, Terminal


def results(terminal: Terminal, match: Match, asking: bool) -> Talk[str]:
    """Returns the caller's yes to a match's next game, which may be D, or else nothing."""
    terminal.show(*describe.board(match))
    terminal.show(ending.result(match))
    if match.decisions:
        terminal.show(ending.grade(match) + (words("to review") if worst(match) else ""))
    if not asking or match.phase != GAME_OVER:
        return ""
    while (answer := (yield from terminal.ask(words("next game")))) == "T":
        yield from review(terminal, match)
    return answer if answer in YES or answer == "D" else ""


def review(terminal: Terminal, match: Match) -> Talk[None]:
    if match.phase < GAME_OVER or not (match.rival() and match.decisions):
        terminal.say("no review")
        return
    seat, slips = match.levels.index(0), worst(match)
    for rank, slip in enumerate(slips):
        if isinstance(slip, Slip):
            terminal.say("slip", rank + 1, match.names[seat], *slip.roll)
            why = _comparison(slip, seat)
        else:
            choice = describe.CHOICES[slip.advice.answering][not slip.advice.yes]
            terminal.say("cube slip", rank + 1, match.names[seat], choice)
            why = describe.cube_advice(slip.advice)
        terminal.show(*describe.diagram(match, slip.position, seat, True))
        terminal.show(why)
        yield None
    terminal.show("\n" + ending.grade(match))
    if not slips:
        terminal.say("no slips")


def _comparison(slip: Slip, seat: int) -> str:
    plays = [describe.play(slip.position, seat, play) for play in (slip.played, slip.best)]
    lines = [words("instead", plays[0], plays[1], describe.thousandths(slip.loss))]
    own, best = played(slip.position, slip.played), played(slip.position, slip.best)
    if best[0] < own[0]:
        lines.append(words("bumps"))
    lines += [words("holds", at) for at in range(1, BAR) if own[at] < 2 <= best[at]]
    if _blots(best) < _blots(own):
        lines.append(words("safer", describe.counted(_blots(best), "blot"), _blots(own)))
    if slip.wins:
        lines.append(words("wins" if slip.wins[0] < slip.wins[1] else "gammons", *slip.wins))
    return "\n".join(lines)


def _blots(position: list[int]) -> int:
    """Those that the other side has yet to pass."""
    rearmost = min([at for at, count in enumerate(position) if count < 0])
    return sum([count == 1 for count in position[rearmost:BAR]])


def records(terminal: Terminal, shelf: Shelf, clearing: bool) -> Talk[None]:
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
    sides = zip(("People", "Computer"), dice_record.tallies(shelf))
    rolled = [(name, tally) for name, tally in sides if tally.rolls]
    if rolled:
        terminal.say("dice")
        for name, tally in rolled:
            _show_dice(terminal, name, tally.rolls, tally)
        _show_dice(terminal, "Chance", "", dice_record.FAIR)


def _show_dice(terminal: Terminal, name: str, count: object, tally: dice_record.Tally) -> None:
    rolls = tally.rolls
    doubles, pips = [(n + rolls // 2) // rolls for n in (1000 * tally.doubles, 100 * tally.pips)]
    terminal.say("tally", name, count, *(divmod(doubles, 10) + divmod(pips, 100)))
