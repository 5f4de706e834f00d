"""The door's main menu: who is calling, the list of games, signing up, resigning and clearing."""

from __future__ import annotations

from firmware.games.backgammon.door import text
from firmware.games.backgammon.door.terminal import ESCAPED, Sitting, words
from firmware.games.backgammon.match import GAME_OVER, LENGTHS, NAME_LETTERS, OVER, SEATING, Match
from firmware.games.backgammon.resignation import cost
from firmware.games.backgammon.saves import SET, WARNINGS

if False:  # for the type checker
    from firmware.games.backgammon.door.terminal import Machine, Talk, Terminal
    from firmware.games.backgammon.saves import Saves


def main_menu(terminal: Terminal, saves: Saves, host: Machine) -> Talk[Sitting | None]:
    """Until the caller sits down at a game, or quits."""
    command, mark = "", host.mark()
    if not terminal.caller:
        terminal.say("welcome")
        command = "?"
    while not terminal.caller:
        name = yield from terminal.ask(words("who"))
        if name == ESCAPED:
            return None
        if 0 < len(name) <= NAME_LETTERS and max(name) < "`":
            terminal.caller = name
        elif name:
            terminal.say("bad name", NAME_LETTERS)
    while command != "Q":
        if len(command) == 1 and command in "EMVARKPDT":
            if sitting := (yield from _with_a_game(terminal, saves, host, command)):
                return sitting
        elif command not in ("", ESCAPED):
            yield from _obey(terminal, saves, command)
        host.restore(mark)
        command = yield from terminal.ask(words("main", terminal.first // SET + 1))
    terminal.say("goodbye", terminal.caller)
    return None


def _obey(terminal: Terminal, saves: Saves, command: str) -> Talk[None]:
    if command == "C":
        terminal.first = SET - terminal.first
        terminal.say("set", terminal.first // SET + 1)
    elif command == "#":
        terminal.numbered = not terminal.numbered
        terminal.say("numbers" if terminal.numbered else "letters")
    elif command == "W":
        saves.toggle(WARNINGS)
        terminal.say("warnings" if saves.option(WARNINGS) else "no warnings")
    elif command in ("S", "Z"):
        from firmware.games.backgammon.door import review

        yield from review.records(terminal, saves.shelf, clearing=command == "Z")
    else:
        yield from terminal.recite("instructions" if command == "I" else "menu")


def _with_a_game(
    terminal: Terminal, saves: Saves, host: Machine, command: str
) -> Talk[Sitting | None]:
    mark = host.mark()
    terminal.say("list", terminal.first // SET + 1)
    for place in range(SET):
        match = saves.load(terminal.first + place)
        players = " vs. ".join((match.names + ["(waiting)"])[:2]) if match.names else "(open)"
        score = words("score", match.length, *match.scores) if match.length else ""
        terminal.show(f"{place + 1}: [{match.code() or '-'}] {players}{score}")
        yield None
    choice = ""
    while not (len(choice) == 1 and "1" <= choice <= "9"):
        choice = yield from terminal.ask(words("which"))
        if choice in ("Q", ESCAPED):
            return None
    number = terminal.first + int(choice) - 1
    match = saves.load(number)
    host.restore(mark)
    sitting = Sitting(saves, number, match, match.seat_of(terminal.caller), host)
    if command in "EAP":
        yield from _sign_up(terminal, sitting, command, host)
    elif command == "K":
        if match.playing() or not match.names:
            terminal.say("not clearable")
        elif (yield from terminal.confirm("clear")):
            saves.save(number, Match())
            terminal.say("cleared")
    elif match.phase == SEATING:
        terminal.say("not started")
    elif command == "V":
        terminal.show(text.board(match))
    elif command == "T":
        from firmware.games.backgammon.door import review

        yield from review.review(terminal, match)
    elif match.phase == OVER:
        terminal.show(text.result(match))
    elif sitting.seat is None and not (command == "M" and min(match.levels)):
        terminal.say("not yours")
    elif command == "R":
        yield from _resign(terminal, sitting)
    else:
        return _sit_down(terminal, sitting, command == "D")
    return None


def _sit_down(terminal: Terminal, sitting: Sitting, pausing: bool) -> Sitting | None:
    match = sitting.match
    cube = match.cube_open(1 - match.side) if match.level() else match.may_double()
    if match.phase == GAME_OVER:
        terminal.show(text.result(match))
    elif match.side != sitting.seat and not match.level():
        terminal.say("not your turn")
        return None
    elif pausing and not cube:
        terminal.say("no double")
        return None
    sitting.pausing = pausing
    return sitting


def _sign_up(terminal: Terminal, sitting: Sitting, command: str, host: Machine) -> Talk[None]:
    match, level = sitting.match, 0
    if match.phase != SEATING or (command == "P" and match.names):
        terminal.say("not open" if command == "P" else "full")
        return
    if command == "E" and sitting.seat is not None:
        terminal.say("waiting")
        return
    if command != "E":
        question, choices = ("level", (1, 2, 3)) if command == "A" else ("length", LENGTHS)
        answer = yield from terminal.ask(words(question))
        if answer not in [str(choice) for choice in choices]:
            terminal.say("no such", question)
            return
        if command == "A":
            level = int(answer)
        else:
            match.length = int(answer)
    match.sign_up(terminal.caller, level, host.seed())
    sitting.save()
    if not level:
        from firmware.storage.owner import Owner

        Owner(sitting.saves.shelf.store).claim(terminal.caller)
    news = "seated" if match.phase == SEATING else "started"
    terminal.say(news, match.names[-1], "match" if match.length else "game")
    if match.length:
        terminal.say("terms", match.length)


def _resign(terminal: Terminal, sitting: Sitting) -> Talk[None]:
    match, seat, extent = sitting.match, sitting.seat, "MATCH"
    assert seat is not None
    if match.length and match.phase != GAME_OVER:
        extent = yield from terminal.ask(words("extent", text.points(cost(match, seat))))
    whole = extent in ("M", "MATCH")
    what = "match" if whole and match.length else "game"
    if (whole or extent in ("G", "GAME")) and (yield from terminal.confirm("resign", what)):
        if whole:
            match.resign(seat)
        else:
            match.resign_game(seat, cost(match, seat))
        sitting.save()
        terminal.show(text.result(match))
