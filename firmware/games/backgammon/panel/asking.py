"""What a person may open over the board: hints, warnings, the cube's questions and the details.

Each lets the computer go before it imports its screen, since a Pico has no room for all three.
"""

from __future__ import annotations

from firmware.games.backgammon.panel.watching import Watching, name_damage

if False:  # for the type checker
    from firmware.games.backgammon.navigator import Playing, Steps
    from firmware.games.backgammon.slips import CubeAdvice, Slip
    from firmware.ui.screen import Script


def show_details(play: Playing) -> None:
    play.make_room()
    play.navigator.details(play.table.match)


def ask_for_hint(play: Playing) -> None:
    match = play.table.match
    if match.hinted:
        play.run(_hint(play))
        return
    cost = "\nA win will then stay out of your records." if match.rival() else ""
    mark = play.make_way()
    from firmware.ui.menu import Question

    play.host.push(Question(play.host, "Take a hint?" + cost, lambda: play.run(_hint(play))), mark)


def _hint(play: Playing) -> Script:
    """About the roll, or before it about the cube."""
    table, host = play.table, play.host
    thought = table.tutor.best_plays() if table.turn else table.tutor.cube_advice()
    try:
        answer = yield from Watching(play).wait_for(thought)
    except ValueError as error:
        play.settle()
        name_damage(play, error)
        return
    _accept_help(play)
    if not table.turn:
        open_cube(play, answer)
        return
    mark = play.make_way()
    from firmware.games.backgammon.panel.hints import Hint

    host.push(Hint(host, play.animation, table.match, answer, lambda s: _make(play, s)), mark)


def warn(play: Playing, slip: Slip) -> None:
    host = play.host
    _accept_help(play)
    mark = play.make_way()
    from firmware.games.backgammon.panel.review import Warn

    host.push(Warn(host, play.animation, play.table.match, slip, lambda s: _make(play, s)), mark)


def _accept_help(play: Playing) -> None:
    """It is saved before the help is shown."""
    play.table.match.hinted = True
    play.table.save()
    play.settle()


def _make(play: Playing, steps: Steps) -> None:
    assert play.table.turn
    play.table.turn.restart()
    play.settle(steps)


def open_cube(play: Playing, advice: CubeAdvice | None = None) -> None:
    host = play.host
    mark = play.make_way()
    from firmware.games.backgammon.panel.cube_question import CubeQuestion

    def decided(yes: bool) -> None:
        play.run(_decide(play, yes))

    match = play.table.match
    host.push(CubeQuestion(host, match, advice, decided, lambda: ask_for_hint(play)), mark)


def _decide(play: Playing, yes: bool) -> Script:
    table = play.table
    if not table.match.may_double():
        yield from Watching(play).wait_for(table.tutor.answer(yes))
    else:
        table.match.double()
    table.save()
    play.next_turn()
