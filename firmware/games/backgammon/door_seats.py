"""The door's commands that change who is playing: signing up, resigning and clearing."""

from __future__ import annotations

from firmware.games.backgammon import door_text as text
from firmware.games.backgammon.door_terminal import words
from firmware.games.backgammon.match import GAME_OVER, LENGTHS, SEATING, Match
from firmware.storage.owner import Owner

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.games.backgammon.door_terminal import Talk, Terminal
    from firmware.storage.store import Shelf


def change(
    terminal: Terminal, match: Match, command: str, seed: Callable[[], bytes]
) -> Talk[Match | None]:
    """What the place is to hold now, or None if it stays as it is."""
    if command == "R":
        return match if (yield from _resign(terminal, match)) else None
    if command == "K":
        if match.playing() or not match.names:
            terminal.say("not clearable")
        elif (yield from terminal.confirm("clear")):
            return Match()
    elif command == "P" and match.names:
        terminal.say("not open")
    elif match.phase != SEATING:
        terminal.say("full")
    elif command == "E" and match.seat_of(terminal.caller) is not None:
        terminal.say("waiting")
    else:
        return (yield from _sign_up(terminal, match, command, seed))
    return None


def announce(terminal: Terminal, match: Match, command: str, shelf: Shelf) -> None:
    """Once the change is saved."""
    if command == "K":
        terminal.say("cleared")
    elif command == "R":
        terminal.show(text.result(match))
    else:
        if command != "A":
            Owner(shelf.store).claim(terminal.caller)
        news = "seated" if match.phase == SEATING else "started"
        terminal.say(news, match.names[-1], "match" if match.length else "game")
        if match.length:
            terminal.say("terms", match.length)


def _sign_up(
    terminal: Terminal, match: Match, command: str, seed: Callable[[], bytes]
) -> Talk[Match | None]:
    level = 0
    if command == "A":
        level = yield from _choose(terminal, "level", (1, 2, 3))
        if not level:
            return None
    elif command == "P":
        match.length = yield from _choose(terminal, "length", LENGTHS)
        if not match.length:
            return None
    match.sign_up(terminal.caller, level, seed())
    return match


def _choose(terminal: Terminal, name: str, choices: tuple[int, ...]) -> Talk[int]:
    answer = yield from terminal.ask(words(name))
    if answer in [str(choice) for choice in choices]:
        return int(answer)
    terminal.say("no such", name)
    return 0


def _resign(terminal: Terminal, match: Match) -> Talk[bool]:
    seat = match.seat_of(terminal.caller)
    if match.phase == SEATING:
        terminal.say("not started")
    elif not match.playing():
        terminal.show(text.result(match))
    elif seat is None:
        terminal.say("not yours")
    else:
        extent = "MATCH"
        if match.length and match.phase != GAME_OVER:
            extent = yield from terminal.ask(words("extent", text.points(match.stake(seat))))
        whole = extent in ("M", "MATCH")
        what = "match" if whole and match.length else "game"
        if (whole or extent in ("G", "GAME")) and (yield from terminal.confirm("resign", what)):
            (match.resign if whole else match.resign_game)(seat)
            return True
    return False
