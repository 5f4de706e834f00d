"""What the door prints."""

from __future__ import annotations

from firmware.games.backgammon import rules
from firmware.games.backgammon.notation import SIGNS, letter, written
from firmware.games.backgammon.rules import BAR
from firmware.games.backgammon.saves import SET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.backgammon.match import Match
    from firmware.games.backgammon.saves import Saves
    from firmware.games.backgammon.turn import Turn

WELCOME = "\nBACKGAMMON, after the WWIV door\n"
MENU = """
C - Change set number     A - Add the computer to a game
E - Enter a game          R - Resign a game
I - Instructions          K - Clear a finished or waiting game
M - Make move(s)
V - View a game
Q - Quit"""
TURN_HELP = """Type FROM and TO, as M-J, m j or mj, then Enter. Z as TO bears off.
< undoes a move, 8 has the computer play your roll, and Escape leaves with the roll kept."""
_RULE = "--+" * 6 + "+" + "--+" * 6


def instructions() -> str:
    with open(__file__[: -len("door_text.py")] + "door.txt", "rb") as file:
        return "\n" + file.read().replace(b"\r", b"").decode()


def game_list(table: Saves, first: int) -> str:
    lines = [f"\nGame set {first // SET + 1}"]
    for place in range(SET):
        match = table.load(first + place)
        players = " vs. ".join((match.names + ["(waiting)"])[:2]) if match.names else "(open)"
        code = match.code() or "-"
        lines.append(f"{place + 1}: [{code}] {players}")
    return "\n".join(lines)


def board(match: Match, position: list[int], turn: Turn | None = None) -> str:
    """With a `turn`, `position` is from the side that is playing it."""
    if turn and turn.side:
        position = rules.flipped(position)
    top, bottom = list(range(24, 12, -1)), list(range(1, 13))
    lines = [
        "",
        _player(match, 1, rules.flipped(position)),
        _row(" ", [" " + chr(64 + point) + " " for point in top]),
        "+" + _RULE + "+",
        _row("|", [_cell(position[point]) for point in top]),
        "|" + _RULE + "|",
        _row("|", [_cell(position[point]) for point in bottom]),
        "+" + _RULE + "+",
        _row(" ", [" " + chr(64 + point) + " " for point in bottom]),
        _player(match, 0, position),
        f"TOTAL MOVES: {match.moves + (len(turn.steps) if turn else 0)}",
    ]
    return "\n".join(lines + ([status(match)] if match.last_roll else []))


def _player(match: Match, side: int, seen: list[int]) -> str:
    counts = f"ON BAR: {seen[BAR]}   OFF BOARD [Z]: {rules.borne_off(seen)}"
    return SIGNS[side] + " " + match.names[side] + "\n    " + counts


def _cell(count: int) -> str:
    return (f"{count:2d} " if count else "   ")[:3]


def _row(edge: str, cells: list[str]) -> str:
    return (edge + "".join(cells[:6]) + edge + "".join(cells[6:]) + edge).rstrip()


def status(match: Match) -> str:
    first, second = match.last_roll or (0, 0)
    moves = written(match.last_steps, match.last_side)
    return f"{SIGNS[match.last_side]} LR: {first}{second} LM: {moves}"


def prompt(turn: Turn, source: int | None) -> str:
    if not turn.legal():
        return "Is this Ok? "
    dice = " ".join(str(die) for die in sorted(turn.dice, reverse=True))
    start = "" if source is None else letter(source, turn.side) + "  TO: "
    return f"{SIGNS[turn.side]} Roll: {dice}  FROM: {start}"


def winner(match: Match) -> str:
    return match.names[match.side] + " has won."
