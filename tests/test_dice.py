"""The dice, as the games really throw them, are fair and show no pattern."""

from collections import Counter

import pytest

from firmware.games.backgammon.match import ROLLING
from firmware.games.chance import seeded
from firmware.games.fruitbank.reels import Shuffler
from firmware.games.yahtzee.rules import Game
from host_sim import stage

# Chi-square exceeds these once in a thousand, by degrees of freedom.
LIMITS = {5: 20.5, 20: 45.3, 35: 66.6, 215: 284.8}


def game_seeds(count):
    """As the shell deals them."""
    master = seeded(b"1")
    return [bytes(master.below(256) for _ in range(6)) for _ in range(count)]


def yahtzee_dice():
    for seed in game_seeds(500):
        game = Game(seed, 1)
        for box in range(13):
            while game.throw():
                yield from (die for at, die in enumerate(game.dice) if not game.held >> at & 1)
                game.hold(sum(1 << at for at in range(4) if game.dice[at] > 4))
            game.fill(box)


def first_throws():
    for seed in range(8000):
        master = seeded(b"%d" % seed)
        game = Game(bytes(master.below(256) for _ in range(6)), 1)
        game.throw()
        yield game.dice[0]


def assert_even(items, shares):
    counts = Counter(items)
    expected = {item: share * counts.total() for item, share in shares.items()}
    spread = sum((counts[item] - mean) ** 2 / mean for item, mean in expected.items())
    assert counts.keys() == shares.keys() and spread < LIMITS[len(shares) - 1]


@pytest.mark.parametrize("source", [yahtzee_dice, first_throws])
@pytest.mark.parametrize("run", [1, 2, 3])
def test_faces_pairs_and_triples(source, run):
    runs = list(zip(*[source()] * run, strict=False))
    assert_even(runs, dict.fromkeys(set(runs), 6**-run))
    assert len(set(runs)) == 6**run


def test_backgammon_rolls_and_what_follows_what():
    rolls = []
    for seed in game_seeds(300):
        match = stage.match(chance=seeded(seed), last_roll=(2, 1))
        for _ in range(30):
            match.phase = ROLLING
            match.roll_dice()
            rolls.append(match.roll)
    assert_even(rolls, {(a, b): (1 + (a != b)) / 36 for a in range(1, 7) for b in range(1, a + 1)})
    highs = [(one[0], next_one[0]) for one, next_one in zip(*[iter(rolls)] * 2, strict=True)]
    faces = range(1, 7)
    assert_even(highs, {(a, b): (2 * a - 1) * (2 * b - 1) / 36**2 for a in faces for b in faces})


def test_the_sequence_is_part_of_the_save_format():
    chance = seeded(b"1")
    assert [chance.die() for _ in range(12)] == [2, 4, 3, 6, 3, 1, 1, 1, 6, 3, 3, 5]


def test_a_shuffle_draws_as_below_does():
    chance, twin = Shuffler(seeded(b"shuffle").state()), seeded(b"shuffle")
    items, wanted = bytearray(range(250)) * 8, bytearray(range(250)) * 8
    chance.mix(items)
    for at in range(1, len(wanted)):
        other = twin.below(at + 1)
        wanted[at], wanted[other] = wanted[other], wanted[at]
    assert items == wanted and chance.state() == twin.state()
