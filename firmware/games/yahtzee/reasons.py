"""Why the best move is better than the one that was made, in a sentence."""

from __future__ import annotations

from .rules import (
    FULL_HOUSE,
    HIGH_STRAIGHT,
    LOW_STRAIGHT,
    NAMES,
    UPPER_BOXES,
    kept,
)

if False:  # for the type checker
    from .computer import Mistake


def _aim(mistake: Mistake) -> str:
    """What the best hold plays for."""
    card, hold = mistake.card, kept(mistake.dice, mistake.best[1])
    faces = len(set(hold))
    if not hold:
        return "No die here was worth keeping for the open boxes."
    if faces == 1 and (len(hold) > 1 or card.is_open(hold[0] - 1)):
        return f"The best chance was to throw for more {hold[0]}s."
    is_run = faces == len(hold) > 1 and hold[-1] - hold[0] <= len(hold)
    if is_run and (card.is_open(LOW_STRAIGHT) or card.is_open(HIGH_STRAIGHT)):
        return "The best chance was to throw for a straight."
    if faces == 2 < len(hold) and card.is_open(FULL_HOUSE):
        return "The best chance was to throw for a full house."
    return "The best hold suits the open boxes better."


def reason(mistake: Mistake) -> str:
    card, made, best = mistake.card, mistake.made[0], mistake.best[0]
    if best is None:
        return _aim(mistake)
    offers = card.scores(mistake.dice)
    if made is None:
        return f"{offers[best]} in {NAMES[best]} was better than another throw."
    more = offers[best] - offers[made]
    if 200 * more >= mistake.loss:
        return f"{NAMES[best]} would have scored {more} more."
    if card.bonus() is None:
        if made < UPPER_BOXES and offers[made] < 3 * (made + 1):
            return f"Only {offers[made]} in {NAMES[made]} made the bonus harder to reach."
        if best < UPPER_BOXES and offers[best] >= 3 * (best + 1):
            return f"{offers[best]} in {NAMES[best]} would have helped towards the bonus."
    return f"{NAMES[made]} was worth more kept for a later turn."
