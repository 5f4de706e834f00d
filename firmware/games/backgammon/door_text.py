"""The door's board, and its lines about a game."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.door_terminal import words
from firmware.games.backgammon.match import DOUBLED, GAME_OVER, OVER
from firmware.games.backgammon.notation import SIGNS, point_name, written
from firmware.games.backgammon.rules import BAR

if False:  # for the type checker
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.turn import Turn

_ENDINGS = ("", "single", "gammon", "backgammon", "passed", "resigned")  # their texts


def listed(place: int, match: Match) -> str:
    players = " vs. ".join((match.names + ["(waiting)"])[:2]) if match.names else "(open)"
    score = words("score", match.length, *match.scores) if match.length else ""
    return f"{place + 1}: [{match.code() or '-'}] {players}{score}"


def board(match: Match, turn: Turn | None = None, numbered: bool = False) -> str:
    """As it is saved, or as a turn has it so far."""
    lines = [""]
    if turn:
        lines.append(diagram(match, turn.position, turn.side, numbered))
    else:
        lines.append(diagram(match, match.position, 0, False))
    moves = f"TOTAL MOVES: {match.moves + (len(turn.steps) if turn else 0)}"
    lines.append(moves + _terms(match) if match.length else moves)
    if match.last_roll:
        lines.append(status(match))
    if match.phase >= GAME_OVER:
        lines.append(result(match))
    elif match.phase == DOUBLED:
        lines.append(cube_news(match))
    elif match.length and not match.last_roll:
        lines.append(opening(match))
    return "\n".join(lines)


def diagram(match: Match, seen: list[int], side: int, numbered: bool) -> str:
    """`seen` is the position from that side, whose numbers the points may carry."""
    position = rules.flipped(seen) if side else seen
    top, bottom = range(24, 12, -1), range(1, 13)
    rule = "--+" * 6 + "+" + "--+" * 6
    lines = [_letters(top), "+" + rule + "+", _counts(top, position), "|" + rule + "|"]
    lines += [_counts(bottom, position), "+" + rule + "+", _letters(bottom)]
    if numbered:
        lines = [_numbers(top, side)] + lines + [_numbers(bottom, side)]
    lines = [_player(match, 1, rules.flipped(position))] + lines + [_player(match, 0, position)]
    return "\n".join(lines)


def _letters(points: range) -> str:
    return _row(" ", [chr(64 + point) for point in points])


def _numbers(points: range, side: int) -> str:
    return _row(" ", [str(BAR - point if side else point) for point in points])


def _counts(points: range, position: list[int]) -> str:
    return _row("|", [str(position[point] or "") for point in points])


def _row(edge: str, marks: list[str]) -> str:
    cells = [f"{mark:>2} "[:3] for mark in marks]
    return (edge + "".join(cells[:6]) + edge + "".join(cells[6:]) + edge).rstrip()


def _player(match: Match, side: int, seen: list[int]) -> str:
    counts = f"ON BAR: {seen[BAR]}   OFF BOARD [Z]: {rules.borne_off(seen)}"
    return SIGNS[side] + " " + match.names[side] + "\n    " + counts


def _terms(match: Match) -> str:
    owner = "" if match.owner is None else " " + SIGNS[match.owner]
    cube = "CRAWFORD GAME" if match.crawford else f"CUBE: {match.cube}{owner}"
    return words("standing", match.length, match.scores[0], match.scores[1], cube)


def status(match: Match) -> str:
    first, second = match.last_roll or (0, 0)
    moves = written(match.last_steps, match.last_side)
    return f"{SIGNS[match.last_side]} LR: {first}{second} LM: {moves}"


def opening(match: Match) -> str:
    assert match.roll
    return words("opening", match.names[match.side], match.names[1 - match.side], *match.roll)


def cube_news(match: Match) -> str:
    """Of a double that is waiting for its answer, or has just been taken."""
    other = match.names[1 - match.side]
    if match.phase == DOUBLED:
        return words("doubles", other, 2 * match.cube)
    return words("takes", other, match.cube)


def result(match: Match) -> str:
    winner, loser = match.names[match.side], match.names[1 - match.side]
    if not match.length:
        return words("won", winner)
    game = words(_ENDINGS[match.ending], winner, loser, points(match.points))
    scores = match.scores[match.side], match.scores[1 - match.side]
    standing = "match won" if match.phase == OVER else "match on"
    return game + " " + words(standing, winner, loser, *scores)


def play(turn: Turn, steps: list[tuple[int, int]], numbered: bool) -> str:
    """How these steps are written. The turn is at its start, and is left there."""
    for step in steps:
        turn.step(*step)
    moves = written(turn.steps, turn.side)
    if numbered:
        moves = " ".join(
            [
                point_name(source) + "/" + point_name(source - die) + "*" * bumped
                for source, die, bumped in turn.steps
            ]
        )
    turn.restart()
    return moves


def points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"


def thousandths(loss: int) -> str:
    return f"{loss // 1000}.{loss % 1000:03d}"
