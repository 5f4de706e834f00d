"""The XGID, eXtreme Gammon's one-line form of a position, which other programs read too.

Its board is always as player 1 sees it, whoever is to move. Player 1 is 1 and player 2 is -1.
"""

import re

from firmware.games.backgammon.match import DOUBLED, MOVING, ROLLING, Match
from firmware.games.backgammon.rules import CHECKERS

SYMBOLS = "onmlkjihgfedcba-ABCDEFGHIJKLMNO"  # for counts from -15 to 15
_SIDES = {0: 1, 1: -1, None: 0}
_SIDE_OF = {str(sign): side for side, sign in _SIDES.items()}
_USUAL_CUBE_LIMIT = 10  # doublings
_NUMBER = "[0-9]{1,5}"
# The name of each field, its pattern, and that in words. A cube limit may follow.
_FIELDS = (
    ("board", "[-A-Oa-o]{26}", '26 characters, each "-", "A" to "O" or "a" to "o"'),
    ("cube", "[0-6]", "0 to 6 doublings"),
    ("cube owner", "-1|0|1", "1, -1, or 0 for the middle"),
    ("turn", "-1|1", "1 or -1"),
    ("dice", "[1-6]{2}|00|[DBR]", "two dice, 00 before the roll, or D after a double"),
    ("first score", _NUMBER, "a whole number"),
    ("second score", _NUMBER, "a whole number"),
    ("Crawford flag", "[0-3]", "0 or 1"),  # for money it tells of Jacoby and beavers
    ("match length", _NUMBER, "a whole number"),
    ("cube limit", _NUMBER, "a whole number"),
)


def decoded(board: str) -> list[int]:
    return [SYMBOLS.index(symbol) - CHECKERS for symbol in board]


def encoded(position: list[int]) -> str:
    return "".join(SYMBOLS[count + CHECKERS] for count in position)


def written(match: Match) -> str:
    """The WWIV game becomes a match to 1, which has no cube or gammons either."""
    side, dice = match.side, "{}{}".format(*match.roll or (0, 0))
    if match.phase == DOUBLED:
        side, dice = 1 - side, "D"  # the turn stays the doubler's
    cube = (match.cube.bit_length() - 1, _SIDES[match.owner])
    score = (*match.scores, int(match.crawford), match.length or 1)
    fields = (encoded(match.position), *cube, _SIDES[side], dice, *score, _USUAL_CUBE_LIMIT)
    return "XGID=" + ":".join(map(str, fields))


def read(text: object) -> Match:
    """A money game has length 0. After a double, this gives the moment before it."""
    board, cube, owner, turn, dice, *numbers = _fields(text)
    first, second, crawford, length = map(int, numbers[:4])
    match = Match(length)
    match.position, match.side = decoded(board), int(turn == "-1")
    match.cube, match.owner = 2 ** int(cube), _SIDE_OF[owner]
    if dice in ("B", "R"):
        raise ValueError('"xgid" has a beaver or a raccoon, which we do not play')
    if dice not in ("00", "D"):
        match.roll = int(max(dice)), int(min(dice))
    match.phase = MOVING if match.roll else ROLLING
    if length:
        if crawford > 1:
            raise ValueError('the Crawford flag of "xgid" must be 0 or 1 in a match')
        match.scores, match.crawford = [first, second], crawford == 1
    if dice == "D" and length and (match.crawford or match.owner == 1 - match.side):
        raise ValueError('"xgid" has a double by a side that may not double')
    return match


def _fields(text: object) -> list[str]:
    """Words around it are passed over, as when it is pasted with its diagram."""
    if not isinstance(text, str):
        raise ValueError('"xgid" must be a string')
    found = re.findall(r"XGID\s*[=:]\s*(\S+)", text, re.IGNORECASE) or [text.strip()]
    if len(found) > 1:
        raise ValueError('"xgid" must hold only one XGID')
    fields = found[0].strip("\"'`().,;").split(":")
    if len(fields) not in (len(_FIELDS) - 1, len(_FIELDS)):
        raise ValueError(
            f'"xgid" must have {len(_FIELDS)} fields with colons between them, not {len(fields)}'
        )
    for field, (name, pattern, words) in zip(fields, _FIELDS, strict=False):
        if not re.fullmatch(pattern, field):
            raise ValueError(f'the {name} of "xgid" must be {words}, not {field[:40]!r}')
    return fields
