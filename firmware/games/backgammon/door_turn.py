"""A person's turn in the door: moves typed as letters or numbers, and "Is this Ok?"."""

from __future__ import annotations

from firmware.games.backgammon import door_text as text
from firmware.games.backgammon.door_terminal import ESCAPED, YES, words
from firmware.games.backgammon.notation import SIGNS, letter, point_of
from firmware.games.backgammon.rules import BAR

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.door_terminal import Talk, Terminal
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.turn import Turn


def take_turn(
    terminal: Terminal, match: Match, turn: Turn, warning: bool, save: Callable[[], None]
) -> Talk[str]:
    """Returns ESCAPED, a yes, or D: a yes that asks for the chance to double next turn."""
    # Only the computer replies at once. Between people, the main menu's D gives that chance.
    cube = match.rival() > 0 and match.cube_open(turn.side)
    shown, source = None, None
    while True:
        if (turn.steps, terminal.numbered) != shown:
            shown = (list(turn.steps), terminal.numbered)
            terminal.show(text.board(match, turn, terminal.numbered))
            if warning and not turn.legal():
                from firmware.games.backgammon import door_tutor

                yield from door_tutor.warn(terminal, match, turn, save)
        if turn.legal() and turn.position[BAR]:
            source = BAR
        line = yield from terminal.ask(_prompt(turn, source, cube))
        given, source = source, None
        if line == ESCAPED:
            return line
        if line == "8":
            from firmware.games.backgammon import door_tutor

            yield from door_tutor.hint(terminal, match, turn, save)
        elif line in ("?", "#", "<"):
            _obey(terminal, turn, line)
        elif turn.legal():
            source = _move(terminal, turn, given, line)
        elif line in YES or (cube and line == "D"):
            return line
        elif line in ("N", "NO"):
            turn.restart()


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
            from firmware.games.backgammon.door_numbers import numbered_moves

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
