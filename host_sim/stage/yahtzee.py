"""Yahtzee's saves, made to order."""

from collections.abc import Callable
from itertools import count

from firmware.games.chance import seeded
from firmware.games.yahtzee import saves as yahtzee
from firmware.games.yahtzee.records import Records
from firmware.games.yahtzee.rules import ALL_HELD, Game, scores
from host_sim.stage.shelves import score_table, shelf, used
from host_sim.virtual.flash import Nvm


def yahtzee_game(players: int = 1, turns: int = 0, seed: bytes = b"") -> Game:
    """Each turn is three throws, keeping the commonest face, into the best open box."""
    game = Game(seeded(seed).state(), players)
    for _ in range(turns):
        while game.throw():
            common = max(sorted(game.dice), key=game.dice.count)
            game.hold(
                sum(1 << at for at, face in enumerate(game.dice) if face == common) & ALL_HELD
            )
        offers = scores(game.dice)
        game.fill(max(filter(game.card.is_open, range(13)), key=offers.__getitem__))
    return game


def with_yahtzee(game: Game, *seats: yahtzee.Seat, nvm: Nvm | None = None) -> Nvm:
    nvm = used() if nvm is None else nvm
    seated = list(seats) or [yahtzee.Seat("ANN"), yahtzee.Seat("BOB")][: len(game.cards)]
    shelf(nvm, "yahtzee").put(yahtzee.game_slots(game, seated))
    return nvm


def about_to_throw(wanted: Callable[[list[int]], object]) -> Game:
    """A new game whose first throw passes this test."""
    for seed in count():
        trial = yahtzee_game(seed=b"%d" % seed)
        if trial.throw() and wanted(trial.dice):
            break
    return Game(trial.seed, 1)


def with_records(nvm: Nvm) -> Nvm:
    """Twenty games' records."""
    saved = shelf(nvm, "yahtzee")
    records = Records(saved)
    for number in range(20):
        card = yahtzee_game(turns=13, seed=bytes([number])).cards[0]
        records.add(card, 6000 - 200 * number + 700 * (number * 7 % 5))
    records.against = [[7, 1, 0], [4, 3, 1], [1, 3, 0]]
    saved.put({yahtzee.RECORDS: records.record()})
    return nvm


def with_coach(nvm: Nvm) -> Nvm:
    shelf(nvm, "yahtzee").put({yahtzee.COACH: b"\1"})
    return nvm


def fill(nvm: Nvm) -> None:
    """All that Yahtzee can save."""
    game = yahtzee_game(players=2, turns=25)
    with_yahtzee(game, yahtzee.Seat("ALICE"), yahtzee.Seat("BRIAN"), nvm=nvm)
    top = score_table([f"NAME{place}" for place in range(10)], 300, 9)
    slots = {yahtzee.SCORES: top, yahtzee.NAMES: b"ALICEBRIAN", yahtzee.COACH: b"\1"}
    shelf(with_records(nvm), "yahtzee").put(slots)
