"""Saves made to order, so that a handheld can be started in any situation."""

from typing import Any

from firmware.games import GAMES
from firmware.games.backgammon import table as backgammon
from firmware.games.backgammon.match import Match
from firmware.games.chance import seeded
from firmware.games.fruitbank import saves as fruitbank
from firmware.games.fruitbank.reels import STOPS, Reels
from firmware.games.fruitbank.state import State
from firmware.games.yahtzee import saves as yahtzee
from firmware.games.yahtzee.rules import ALL_HELD, Game, scores
from firmware.storage.scores import Scores
from firmware.storage.store import Shelf, Store
from host_sim.virtual.flash import Nvm

REELS = Reels(seeded(b"stage").state())
OWNERS = {"shell": 1} | {folder: owner for folder, _, owner in GAMES}


def shelf(nvm: Nvm, owner: str) -> Shelf:
    return Shelf(Store(nvm), OWNERS[owner])


def used() -> Nvm:
    """The saves of a handheld that is past its first start."""
    nvm = Nvm()
    shelf(nvm, "shell").put({0: bytes([1, 3, 3])})
    return nvm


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
    shelf(nvm, "yahtzee").put(yahtzee.records(game, seated))
    return nvm


def stop_for(reel: int, symbol: int, mark: int = 0) -> int:
    wanted = (symbol, mark)
    return next(
        at for at in range(STOPS) if (REELS.symbol(reel, at), REELS.mark(reel, at)) == wanted
    )


def machine(line: tuple[int, int, int] = (0, 1, 2), seed: bytes = b"", **fields: Any) -> State:
    state = State(REELS, seeded(seed), 30)
    state.stops = [stop_for(reel, symbol) for reel, symbol in enumerate(line)]
    vars(state).update(fields)
    return state


def with_machine(state: State, nvm: Nvm | None = None) -> Nvm:
    nvm = used() if nvm is None else nvm
    options = fruitbank.Options(b"", state.reels.seed).record()
    shelf(nvm, "fruitbank").put(
        {fruitbank.MACHINE: fruitbank.record(state), fruitbank.OPTIONS: options}
    )
    return nvm


def match(
    names: tuple[str, ...] = ("ANN", "BOB"),
    seats: tuple[int, int] = (0, 0),
    points: dict[int, int] | None = None,
    **fields: Any,
) -> Match:
    """`seats` are the computer's levels; `points` is a position as player 1 sees it."""
    made = Match()
    for name, level in zip(names, seats, strict=False):
        made.sign_up(name, level, seeded(" ".join(names).encode()).state())
    if points:
        made.position = [points.get(point, 0) for point in range(26)]
    vars(made).update(fields)
    return made


def with_match(made: Match, number: int = 0, nvm: Nvm | None = None) -> Nvm:
    nvm = used() if nvm is None else nvm
    table = backgammon.Table(shelf(nvm, "backgammon"))
    table.save(number, made, {backgammon.OPEN: bytes([number])})
    return nvm


def score_table(names: list[str], best: int, step: int) -> bytes:
    table = Scores(b"")
    for place, name in enumerate(names):
        table.add(name, best - place * step, marked=place == 2 and best < 1000)
    return table.record()


def fullest() -> Nvm:
    """All that the saves can hold: every game, name and score table at its longest."""
    nvm = with_machine(machine())
    game = yahtzee_game(players=2, turns=25)
    with_yahtzee(game, yahtzee.Seat("ALICE"), yahtzee.Seat("BRIAN"), nvm=nvm)
    top = score_table([f"NAME{place}" for place in range(10)], 300, 9)
    shelf(nvm, "yahtzee").put({yahtzee.SCORES: top, yahtzee.NAMES: b"ALICEBRIAN"})
    top = score_table([f"HIGH ROLLER{place}" for place in range(10)], 9000, 500)
    tables = dict.fromkeys(fruitbank.SCORES.values(), top)
    shelf(nvm, "fruitbank").put(tables | {fruitbank.NAME: b"HIGH ROLLER0"})
    shelf(nvm, "backgammon").put({backgammon.LAST_NAME: b"SECOND PLAYER 17"})
    for number in range(backgammon.GAMES):
        names = (f"THE FIRST ONE {number:02d}", f"SECOND PLAYER {number:02d}")
        with_match(match(names), number, nvm)
    Store(nvm).compact()
    nvm.erases = nvm.writes = 0
    return nvm
