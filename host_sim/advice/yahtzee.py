"""Yahtzee for `parlour advise`: the scores on offer and the perfect player's move."""

from __future__ import annotations

import json
from typing import Any

from firmware.games.chance import seeded
from firmware.games.yahtzee.computer import PERFECT, Player
from firmware.games.yahtzee.rules import DICE, FIFTY, THROWS, UPPER_BOXES, YAHTZEE, Card, kept
from host_sim.advice.thinking import finish

BOX_NAMES = (
    *("ones", "twos", "threes", "fours", "fives", "sixes"),
    *("three_kind", "four_kind", "full_house", "low_straight", "high_straight"),
    *("yahtzee", "chance"),
)


def _is_within(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high  # isinstance would let true pass for 1


def _card(names: object, upper: Any) -> Card:
    if not isinstance(names, list) or not names or any(name not in BOX_NAMES for name in names):
        raise ValueError(f'"open" must list one or more of {", ".join(BOX_NAMES)}')
    if len(set(names)) < len(names):
        raise ValueError('"open" names a box twice')
    card = Card()
    card.open = sum(1 << BOX_NAMES.index(name) for name in names)
    filled = [box for box in range(UPPER_BOXES) if not card.is_open(box)]
    most = sum(DICE * (box + 1) for box in filled)
    if not _is_within(upper, 0, most):
        raise ValueError(
            f'"upper" must be a whole number from 0 to {most}, '
            "the most that the filled boxes of ones to sixes can hold"
        )
    if filled:
        card.points[filled[0]] = upper  # only the total matters to the play
    return card


def _set_rules(card: Card, request: dict[str, Any]) -> None:
    rules, fifty = request.get("rules", "z88"), request.get("fifty", False)
    if rules not in ("z88", "modern"):
        raise ValueError(f'"rules" must be "z88" or "modern", not {json.dumps(rules)}')
    if not isinstance(fifty, bool):
        raise ValueError(f'"fifty" must be true or false, not {json.dumps(fifty)}')
    if fifty and rules != "modern":
        raise ValueError('"fifty" can be true only with "rules": "modern"')
    if fifty and card.is_open(YAHTZEE):
        raise ValueError('"fifty" cannot be true while "open" has "yahtzee"')
    card.modern, card.points[YAHTZEE] = rules == "modern", FIFTY * fifty


def answer(request: dict[str, Any]) -> dict[str, Any]:
    card = _card(request.get("open"), request.get("upper"))
    _set_rules(card, request)
    dice, throws_left = request.get("dice"), request.get("rolls_left", -1)
    if not (
        isinstance(dice, list) and len(dice) == DICE and all(_is_within(die, 1, 6) for die in dice)
    ):
        raise ValueError('"dice" must list five whole numbers from 1 to 6')
    if not _is_within(throws_left, 0, THROWS - 1):
        raise ValueError('"rolls_left" must be 0, 1 or 2')

    player = Player(PERFECT)
    box, held = finish(player.choose(card, dice, throws_left, seeded(b"")))
    return {
        "scores": {BOX_NAMES[n]: card.scores(dice)[n] for n in card.allowed(dice)},
        "best": {"hold": kept(dice, held)} if box is None else {"score": BOX_NAMES[box]},
        "to_come": player.to_come / 100,
    }
