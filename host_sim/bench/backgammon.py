"""How well the backgammon computer plays: matches against two yardsticks and between levels."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec

from firmware.games.backgammon import vectors
from firmware.games.backgammon.computer import TOP_LEVEL, choose
from firmware.games.backgammon.plays import played, plays
from firmware.games.backgammon.rules import dice_of, flipped, move, opening
from firmware.games.chance import seeded
from host_sim.advice.thinking import finish
from host_sim.virtual import ulab

vectors.numpy = ulab.numpy  # the same games as without it, five times sooner

# The narrower the gap between two players, the more games it takes to show it.
_AGAINST_GNUBG, _AGAINST_PUBEVAL, _BETWEEN_LEVELS = 10_000, 5000, 500

Player = Callable[[list[int], tuple[int, int]], list[int]]  # gives the position after its play


def level_player(level: int, seed: int) -> Player:
    slips = seeded(f"slips {level} {seed}".encode())
    return lambda position, roll: played(
        position,
        finish(choose(position, roll, None, level, bytes(slips.below(256) for _ in range(3)))),
    )


def gnubg_board(position: list[int]) -> list[list[int]]:
    """As gnubg-nn wants it: the opponent's points and bar, then the mover's."""
    return [[max(count, 0) for count in side[1:]] for side in (flipped(position), position)]


def gnubg_player() -> Player:
    """GNU Backgammon at 0-ply, choosing by its chance of winning alone."""
    gnubg = import_module("gnubg_nn")

    def chance_of_losing(after: list[int]) -> float:
        return gnubg.probabilities(gnubg_board(flipped(after)), 0)[0] if max(after) > 0 else -1

    def choose(position: list[int], roll: tuple[int, int]) -> list[int]:
        results = (played(position, play) for play in plays(position, dice_of(roll)))
        return min(results, key=chance_of_losing, default=position)

    return choose


def pubeval_player() -> Player:
    """Tesauro's public linear evaluator."""
    gnubg = import_module("gnubg_nn")

    def choose(position: list[int], roll: tuple[int, int]) -> list[int]:
        after = list(position)
        path = gnubg.pub_best_move(gnubg_board(position), *roll)
        for source, target in zip(path[::2], path[1::2], strict=True):
            move(after, source + 1, source - target)  # it counts points from 0
        return after

    return choose


def winner(players: tuple[Player, Player], seed: bytes) -> int:
    """Play one game. The first player starts, with a roll that is not a double."""
    dice, position, seat = seeded(seed), opening(), 0
    roll = (0, 0)
    while roll[0] == roll[1]:
        roll = dice.die(), dice.die()
    while True:
        position = players[seat](position, roll)
        if max(position) <= 0:
            return seat
        position, seat, roll = flipped(position), 1 - seat, (dice.die(), dice.die())


def wins(player: Player, rival: Player, games: int, seed: int) -> int:
    """How many games `player` wins, starting every other one."""
    seatings = ((player, rival), (rival, player))
    return sum(
        winner(seatings[game % 2], f"{seed} {game}".encode()) == game % 2 for game in range(games)
    )


def _line(level: int, name: str, rival: Player, games: int, seed: int) -> str:
    share = wins(level_player(level, seed), rival, games, seed) / games
    # Wilson's interval, which stays honest over a handful of games.
    spread = 1.96**2 / games
    middle = (share + spread / 2) / (1 + spread)
    reach = (spread * share * (1 - share) + spread**2 / 4) ** 0.5 / (1 + spread)
    return (
        f"Backgammon level {level} against {name}: wins {share:.1%} "
        f"(95%: {max(middle - reach, 0):.1%} to {middle + reach:.1%}, {games:,} games)"
    )


def report(games: int | None, seed: int) -> Iterator[str]:
    if find_spec("gnubg_nn"):
        yield _line(TOP_LEVEL, "pubeval", pubeval_player(), games or _AGAINST_PUBEVAL, seed)
        name = "GNU Backgammon 0-ply"
        yield _line(TOP_LEVEL, name, gnubg_player(), games or _AGAINST_GNUBG, seed)
    else:
        yield "Backgammon against pubeval and GNU Backgammon: skipped, as gnubg-nn is not installed"
    for level in range(TOP_LEVEL, 1, -1):
        below = level_player(level - 1, seed)
        yield _line(level, f"level {level - 1}", below, games or _BETWEEN_LEVELS, seed)
