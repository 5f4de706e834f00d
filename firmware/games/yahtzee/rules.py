"""The rules of Z88 Yahtzee: no extra-Yahtzee bonus and no joker."""

from __future__ import annotations

from firmware.games.chance import Chance

# Boxes 0-5 are Ones to Sixes.
THREE_KIND, FOUR_KIND, FULL_HOUSE, LOW_STRAIGHT, HIGH_STRAIGHT, YAHTZEE, CHANCE = range(6, 13)
NAMES = ("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "3 of a kind", "4 of a kind",
         "Full house", "Low straight", "High straight", "Yahtzee", "Chance")  # fmt: skip
BOXES = 13
UPPER_BOXES = 6
BONUS, BONUS_AT = 35, 63
DICE, THROWS = 5, 3
ALL_HELD = 0b11111  # bit n holds die n
LABELS = [name.upper() for name in NAMES]  # for the small type


def scores(dice: list[int]) -> list[int]:
    """What these dice would score in each box."""
    counts = [0] * 6
    faces = 0
    for die in dice:
        counts[die - 1] += 1
        faces |= 1 << die
    total, alike = sum(dice), max(counts)
    runs_of_four = faces & faces >> 1 & faces >> 2 & faces >> 3
    return [counts[box] * (box + 1) for box in range(UPPER_BOXES)] + [
        total if alike >= 3 else 0,
        total if alike >= 4 else 0,
        25 if alike == 3 and 2 in counts else 0,
        30 if runs_of_four else 0,
        40 if runs_of_four & runs_of_four >> 1 else 0,
        50 if alike == 5 else 0,
        total,
    ]


def kept(dice: list[int], held: int) -> list[int]:
    """The held dice, lowest first."""
    return sorted([die for place, die in enumerate(dice) if held >> place & 1])


class Card:
    """One player's thirteen boxes."""

    def __init__(self) -> None:
        self.points = [0] * BOXES
        self.open = (1 << BOXES) - 1  # bit n is set while box n is open

    def is_open(self, box: int) -> bool:
        return bool(self.open >> box & 1)

    def next_open(self, box: int | None, step: int) -> int:
        """Round the card from `box`, or from either end, by a `step` of 1 or -1."""
        if box is None:
            box = -1 if step > 0 else 0
        box = (box + step) % BOXES
        while not self.is_open(box):
            box = (box + step) % BOXES
        return box

    def best_box(self, dice: list[int]) -> int:
        """The open box that scores most. Of equals: Four of a Kind, or else the first."""
        points = scores(dice)
        boxes = filter(self.is_open, range(BOXES))
        return max(boxes, key=lambda box: (points[box], box == FOUR_KIND and points[box], -box))

    def won_bonus_with(self, box: int) -> bool:
        """Whether this box, the last to be filled, made the upper total enough."""
        return box < UPPER_BOXES and self.upper() - self.points[box] < BONUS_AT <= self.upper()

    def upper(self) -> int:
        return sum(self.points[:UPPER_BOXES])

    def bonus(self) -> int | None:
        """35 once won, 0 once out of reach, None while it is still to play for."""
        upper = self.upper()
        if upper >= BONUS_AT:
            return BONUS
        for box in range(UPPER_BOXES):
            if self.is_open(box):
                upper += DICE * (box + 1)
        return None if upper >= BONUS_AT else 0

    def total(self) -> int:
        return sum(self.points) + (BONUS if self.upper() >= BONUS_AT else 0)


class Game:
    """A game is its seed and its turns: replaying them gives the same dice.

    A move that the rules refuse returns False and changes nothing.
    """

    def __init__(self, seed: bytes, players: int) -> None:
        self.seed = seed
        self.cards = [Card() for _ in range(players)]
        # Each is (held for the second throw, held for the third, box). ALL_HELD is sticking.
        self.turns: list[tuple[int, int, int]] = []
        self.dice = [1, 2, 3, 4, 5]
        self._chance = Chance(seed)
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.player = len(self.turns) % len(self.cards)
        self.card = self.cards[self.player]
        self.over = not self.card.open
        self.throws = 0
        self.held = 0
        self.holds = [ALL_HELD, ALL_HELD]
        self.stuck = False

    def round(self) -> int:
        """Which of the 13 turns this is, from 1."""
        return min(len(self.turns) // len(self.cards) + 1, BOXES)

    def throws_left(self) -> int:
        return 0 if self.stuck else THROWS - self.throws

    def is_held(self, place: int) -> bool:
        return bool(self.held >> place & 1)

    def toggle_hold(self, place: int) -> bool:
        return self.hold(self.held ^ 1 << place)

    def throw(self) -> bool:
        if self.stuck or self.over:
            return False
        if self.held == ALL_HELD:
            return self.stick()
        if self.throws:
            self.holds[self.throws - 1] = self.held
        self.dice = [
            face if self.is_held(place) else self._chance.die()
            for place, face in enumerate(self.dice)
        ]
        self.throws += 1
        self.stuck = self.throws == THROWS
        return True

    def hold(self, held: int) -> bool:
        if self.stuck or not self.throws:
            return False
        self.held = held
        return True

    def stick(self) -> bool:
        if self.stuck or not self.throws:
            return False
        self.stuck = True
        return True

    def fill(self, box: int) -> bool:
        if not (self.stuck and self.card.is_open(box)):
            return False
        self.card.points[box] = scores(self.dice)[box]
        self.card.open ^= 1 << box
        self.turns.append((self.holds[0], self.holds[1], box))
        self._begin_turn()
        return True

    def replay(self, turn: tuple[int, int, int]) -> bool:
        """Play one of `turns` again."""
        self.throw()
        for held in turn[:2]:
            self.hold(held)
            self.throw()
        return self.fill(turn[2])
