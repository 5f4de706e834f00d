"""A person's turn in the door: moves typed as letters or numbers, the tutor, and "Is this Ok?"."""

from __future__ import annotations

from firmware.games.backgammon.door import text
from firmware.games.backgammon.door.terminal import ESCAPED, HINT, NOTHING, WARNING, YES, words
from firmware.games.backgammon.notation import SIGNS, letter, point_of
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.saves import WARNINGS

if False:  # for the type checker
    from firmware.games.backgammon.door.terminal import Sitting, Talk, Terminal
    from firmware.games.backgammon.turn import Turn


def take_turn(terminal: Terminal, sitting: Sitting, turn: Turn) -> Talk[bool]:
    """Returns whether it got a yes. If not, the caller has left, or a thought is needed."""
    match = sitting.match
    # Only the computer replies at once. Between people, the main menu's D offers the cube.
    cube = match.rival() > 0 and match.cube_open(turn.side)
    shown, source = (list(turn.steps), terminal.numbered) if sitting.asked else None, None
    if sitting.asked and sitting.answer:
        (_show_hint if sitting.asked == HINT else _show_warning)(terminal, sitting, turn)
    sitting.asked = NOTHING
    while True:
        if (turn.steps, terminal.numbered) != shown:
            shown = (list(turn.steps), terminal.numbered)
            terminal.show(text.board(match, turn, terminal.numbered))
            if not turn.legal() and sitting.saves.option(WARNINGS):
                sitting.ask(WARNING)
                return False
        if turn.legal() and turn.position[BAR]:
            source = BAR
        line = yield from terminal.ask(_prompt(turn, source, cube))
        given, source = source, None
        if line == ESCAPED:
            terminal.say("kept")
            return False
        if line == "8":
            sitting.ask(HINT)
            return False
        if line in ("?", "#", "<"):
            _obey(terminal, turn, line)
        elif turn.legal():
            source = _move(terminal, turn, given, line)
        elif line in YES or (cube and line == "D"):
            sitting.pausing = line == "D"
            return True
        elif line in ("N", "NO"):
            turn.restart()


def _show_hint(terminal: Terminal, sitting: Sitting, turn: Turn) -> None:
    """Lists the best plays, and makes the first."""
    best, start = sitting.answer[0], sitting.match.seen_by(turn.side)
    for rank, rated in enumerate(sitting.answer):
        play = text.play(start, turn.side, rated.play, terminal.numbered)
        loss = text.thousandths(best.equity - rated.equity)
        terminal.say("behind" if rank else "best", rank + 1, play, text.percent(rated.win), loss)
    terminal.say("played", text.play(start, turn.side, best.play, terminal.numbered))
    turn.restart()
    for step in best.play:
        turn.step(*step)


def _show_warning(terminal: Terminal, sitting: Sitting, turn: Turn) -> None:
    slip = sitting.answer
    better = text.play(sitting.match.seen_by(turn.side), turn.side, slip.best, terminal.numbered)
    terminal.say("blunder", text.thousandths(slip.loss), better, slip.wins[1])


def _prompt(turn: Turn, source: int | None, cube: bool) -> str:
    if not turn.legal():
        return words("ok or double" if cube else "ok")
    dice = " ".join([str(die) for die in sorted(turn.dice, reverse=True)])
    start = "" if source is None else " " + letter(source, turn.side) + "  TO:"
    return f"{SIGNS[turn.side]} Roll: {dice}  FROM:{start}"


def _obey(terminal: Terminal, turn: Turn, command: str) -> None:
    if command == "?":
        terminal.say("turn help")
    elif command == "#":
        terminal.numbered = not terminal.numbered
    elif turn.steps:
        turn.undo()
    else:
        terminal.say("no undo")


def _move(terminal: Terminal, turn: Turn, source: int | None, line: str) -> int | None:
    """Plays the moves of a line. Returns a FROM that still needs its TO."""
    try:
        if any(sign.isdigit() for sign in line):
            from firmware.games.backgammon.door.numbers import numbered_moves

            for start, target in numbered_moves(line, source):
                terminal.numbered = True
                _play(turn, start, target, True)
            return None
        letters = line.replace("(BUMP)", "").replace("OFF", "Z").replace("BAR-", "")
        if source == BAR and letters.startswith("BAR"):
            letters = letters[3:]
        points = [point_of(name, turn.side) for name in letters if name not in " -,/"]
        if None in points:
            raise ValueError(words("bad point"))
        for point in points:
            if source is None and turn.legal() and not turn.position[BAR]:
                if not point or turn.position[point] <= 0:
                    raise ValueError(words("no checker"))
                source = point
            else:
                _play(turn, BAR if source is None else source, point or 0, False)
                source = None
    except ValueError as refusal:
        terminal.show(str(refusal))
        return None
    return source


def _play(turn: Turn, source: int, target: int, numbered: bool) -> None:
    if not turn.legal():
        raise ValueError(words("no more"))
    for step in turn.route(source, target, numbered):
        turn.step(*step)
