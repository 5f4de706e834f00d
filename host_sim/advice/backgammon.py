"""Backgammon for `parlour advise`: every legal play with its chances, the computer's first."""

from __future__ import annotations

from typing import Any

from firmware.games.backgammon import network, vectors
from firmware.games.backgammon.computer import TOP_LEVEL, Computer
from firmware.games.backgammon.plays import played, plays
from firmware.games.backgammon.rules import BAR, CHECKERS, OFF, borne_off, dice_of, flipped, move
from firmware.games.chance import seeded
from host_sim.advice.thinking import finish
from host_sim.virtual import ulab

vectors.numpy = ulab.numpy  # the same answers as without it, sooner

_SYMBOLS = "onmlkjihgfedcba-ABCDEFGHIJKLMNO"  # for counts from -15 to 15


def decoded(board: str) -> list[int]:
    return [_SYMBOLS.index(symbol) - CHECKERS for symbol in board]


def encoded(position: list[int]) -> str:
    return "".join(_SYMBOLS[count + CHECKERS] for count in position)


def _position(board: object) -> list[int]:
    if not isinstance(board, str) or len(board) != BAR + 1 or not set(board) <= set(_SYMBOLS):
        raise ValueError('"board" must be 26 characters, each "-", "A" to "O" or "a" to "o"')
    position = decoded(board)
    for side, name in ((position, "the mover"), (flipped(position), "the opponent")):
        if side[0] > 0:
            raise ValueError(f'"board" has checkers of {name} on the other side\'s bar')
        if borne_off(side) < 0:
            raise ValueError(f'"board" gives {name} more than {CHECKERS} checkers')
        if borne_off(side) == CHECKERS:
            raise ValueError(f'"board" shows a finished game: {name} has no checkers left')
    return position


def _roll(dice: object) -> tuple[int, int]:
    # isinstance would let true pass for 1.
    if isinstance(dice, list) and len(dice) == 2 and all(type(die) is int for die in dice):
        low, high = sorted(dice)
        if low >= 1 and high <= 6:
            return high, low
    raise ValueError('"dice" must list two whole numbers from 1 to 6')


def _written(position: list[int], play: list[tuple[int, int]]) -> str:
    """As the status line writes player 1's moves."""
    board, words = list(position), []
    for source, die in play:
        bump = "(BUMP)" if move(board, source, die) else ""
        words.append(f"{_name(source)}-{_name(max(source - die, OFF))}{bump}")
    return " ".join(words)


def _name(point: int) -> str:
    return {BAR: "BAR", OFF: "OFF"}.get(point, chr(ord("A") + point - 1))


def answer(request: dict[str, Any]) -> dict[str, Any]:
    position, roll = _position(request.get("board")), _roll(request.get("dice"))
    choice = finish(Computer().think(position, roll, TOP_LEVEL, seeded(b"")))
    with network.opened() as file:
        judge = network.Judge(file)
        rated = [
            (finish(judge.rate(played(position, play))), play)
            for play in plays(position, dice_of(roll))
        ]
    rated.sort(key=lambda entry: (entry[1] != choice, -entry[0]))
    return {
        "plays": [
            {
                "moves": _written(position, play),
                "board": encoded(played(position, play)),
                "win": network.thousandths(log_odds) / 1000,
            }
            for log_odds, play in rated
        ]
    }
