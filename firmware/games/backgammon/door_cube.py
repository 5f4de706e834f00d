"""The door's questions about the cube. Only a whole word answers them, so no slip of a key can."""

from __future__ import annotations

from firmware.games.backgammon import door_text as text
from firmware.games.backgammon.door_terminal import ESCAPED, words
from firmware.games.backgammon.match import DOUBLED

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.door_terminal import Talk, Terminal
    from firmware.games.backgammon.match import Match


def decide(terminal: Terminal, match: Match, save: Callable[[], None]) -> Talk[str]:
    """Doubles, takes or passes, and returns that word. Or ESCAPED, or nothing for a plain roll."""
    answering = match.phase == DOUBLED
    terminal.show(text.board(match))
    prompt = words("take" if answering else "double", 2 * match.cube, text.points(match.cube))
    while True:
        line = yield from terminal.ask(prompt)
        if line == "8":
            from firmware.games.backgammon import door_tutor

            yield from door_tutor.cube_hint(terminal, match, save)
        elif line == ESCAPED or (not line and not answering):
            return line
        elif answering and line in ("TAKE", "PASS"):
            match.answer(line == "TAKE")
            return line
        elif not answering and line == "DOUBLE":
            match.double()
            return line
        else:
            terminal.say("cube help")
