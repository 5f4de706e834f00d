"""Backgammon for `parlour advise`: every legal play, the computer's first; or the cube."""

from __future__ import annotations

from typing import Any

from firmware.games.backgammon.computer import choice, cube, network, tutor
from firmware.games.backgammon.computer.score import LONGEST
from firmware.games.backgammon.computer.stakes import CENTRED, MOVER, OPPONENT, Stakes
from firmware.games.backgammon.legal_plays import played, plays
from firmware.games.backgammon.match import Match
from firmware.games.backgammon.rules import BAR, CHECKERS, OFF, borne_off, dice_of, flipped, move
from host_sim import xgid
from host_sim.advice.thinking import finish
from host_sim.virtual import ulab
from host_sim.xgid import SYMBOLS, decoded, encoded

network.numpy = ulab.numpy  # the same answers as without it, sooner

_OWNERS = {None: CENTRED, "mover": MOVER, "opponent": OPPONENT}
_CUBES = (1, 2, 4, 8, 16, 32, 64)
_MONEY = "we do not play for money: these plays are ranked by wins alone, without gammons or cube"


def _position(board: object) -> list[int]:
    if not isinstance(board, str) or len(board) != BAR + 1 or not set(board) <= set(SYMBOLS):
        raise ValueError('"board" must be 26 characters, each "-", "A" to "O" or "a" to "o"')
    return _playable(decoded(board), "board")


def _playable(position: list[int], field: str) -> list[int]:
    for side, name in ((position, "the mover"), (flipped(position), "the opponent")):
        if side[0] > 0:
            raise ValueError(f'"{field}" has checkers of {name} on the other side\'s bar')
        if borne_off(side) < 0:
            raise ValueError(f'"{field}" gives {name} more than {CHECKERS} checkers')
        if borne_off(side) == CHECKERS:
            raise ValueError(f'"{field}" shows a finished game: {name} has no checkers left')
    return position


def _roll(dice: object) -> tuple[int, int]:
    # isinstance would let true pass for 1.
    if isinstance(dice, list) and len(dice) == 2 and all(type(die) is int for die in dice):
        low, high = sorted(dice)
        if low >= 1 and high <= 6:
            return high, low
    raise ValueError('"dice" must list two whole numbers from 1 to 6')


def _stakes(match: object) -> Stakes:
    if not isinstance(match, dict) or not set(match) <= {"away", "cube", "owner", "crawford"}:
        raise ValueError('"match" must be an object with only "away", "cube", "owner", "crawford"')
    away, value = match.get("away"), match.get("cube", 1)
    owner, crawford = match.get("owner"), match.get("crawford", False)
    if not (
        isinstance(away, list)
        and len(away) == 2
        and all(type(points) is int and 1 <= points <= LONGEST for points in away)
    ):
        raise ValueError(f'"away" must list two whole numbers from 1 to {LONGEST}')
    if type(value) is not int or value not in _CUBES:
        raise ValueError('"cube" must be 1, 2, 4, 8, 16, 32 or 64')
    if owner not in list(_OWNERS):  # a list, as JSON's arrays cannot be looked up
        raise ValueError('"owner" must be "mover", "opponent" or null')
    if (owner is None) != (value == 1):
        raise ValueError('"owner" must be null when "cube" is 1, and only then')
    if not isinstance(crawford, bool):
        raise ValueError('"crawford" must be true or false')
    if crawford and (1 not in away or value != 1):
        raise ValueError('"crawford" needs a side that is 1 away, and a "cube" of 1')
    return Stakes(away[0], away[1], value, _OWNERS[owner], crawford)


def _written(position: list[int], play: list[tuple[int, int]]) -> str:
    """As the status line writes player 1's moves."""
    board, words = list(position), []
    for source, die in play:
        bump = "(BUMP)" if move(board, source, die) else ""
        words.append(f"{_name(source)}-{_name(max(source - die, OFF))}{bump}")
    return " ".join(words)


def _name(point: int) -> str:
    return {BAR: "BAR", OFF: "OFF"}.get(point, chr(ord("A") + point - 1))


def _plays(position: list[int], roll: tuple[int, int], stakes: Stakes | None) -> list[Any]:
    chosen = finish(choice.choose(position, roll, stakes, choice.TOP_LEVEL, b""))
    with network.opened() as file:
        rated = finish(choice.ranked(file, position, list(plays(position, dice_of(roll))), stakes))
    return [
        {
            "moves": _written(position, entry.play),
            "board": encoded(played(position, entry.play)),
            "win": entry.win / 1000,
        }
        for entry in sorted(rated, key=lambda entry: entry.play != chosen)
    ]


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request.get("xgid") is not None:
        if any(request.get(field) is not None for field in ("board", "dice", "match")):
            raise ValueError('"xgid" takes the place of "board", "dice" and "match"')
        return _from_xgid(xgid.read(request["xgid"]))
    position = _position(request.get("board"))
    stakes = None if request.get("match") is None else _stakes(request["match"])
    if not stakes or request.get("dice") is not None:
        return {"plays": _plays(position, _roll(request.get("dice")), stakes)}
    return _cube(position, stakes)


def _from_xgid(match: Match) -> dict[str, Any]:
    position = _playable(match.seen_by(match.side), "xgid")
    stakes = tutor.stakes(match, match.side)
    if not stakes:
        if not match.roll or match.cube > 1:
            raise ValueError('"xgid" is of a money game, whose cube we do not play: give a match')
        return {"plays": _plays(position, match.roll, None), "note": _MONEY}
    away = stakes.away, stakes.other_away
    if min(away) < 1:
        raise ValueError('"xgid" is of a match that is already won')
    if max(away) > LONGEST:
        raise ValueError(
            f'"xgid" has a side {max(away)} away, and we play matches only to {LONGEST} away'
        )
    if (match.owner is None) != (match.cube == 1):
        raise ValueError('the cube of "xgid" must be in the middle when it is 1, and only then')
    if match.crawford and (1 not in away or match.cube > 1):
        raise ValueError('the Crawford flag of "xgid" needs a side that is 1 away, and a cube of 1')
    if match.roll:
        return {"plays": _plays(position, match.roll, stakes)}
    return _cube(position, stakes)


def _cube(position: list[int], stakes: Stakes) -> dict[str, Any]:
    verdict = finish(cube.judge(position, stakes))
    return {
        "double": cube.doubles(verdict),
        "take": cube.takes(verdict),
        "win": verdict.win / 1000,
        "gammon": verdict.gammon / 1000,
        "lose_gammon": verdict.lose_gammon / 1000,
    }
