"""The computer at the table: it takes its turns, and gives hints."""

from __future__ import annotations

from firmware.games.chance import seeded
from firmware.games.yahtzee import animation, saves
from firmware.games.yahtzee.animation import PACE_MS
from firmware.games.yahtzee.computer import PERFECT, Player
from firmware.games.yahtzee.rules import kept
from firmware.games.yahtzee.view import NAMES
from firmware.ui.menu import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.yahtzee.scene import Scene
    from firmware.games.yahtzee.turn import Move
    from firmware.ui.screen import Screen, Script


class Opponent:
    """Thinks in slices, for the screen's script."""

    def __init__(self, screen: Screen, scene: Scene) -> None:
        self._screen = screen
        self._scene = scene
        self._players = {level: Player(level) for level in (1, 2, PERFECT)}

    def take_turn(self) -> Generator[int | None, None, int]:
        """Throws and holds until it sticks. Returns the box to fill."""
        scene, shelf = self._scene, self._screen.host.saves
        game, seat = scene.game, scene.seat()
        while True:
            scene.remark = seat.name + " IS PLAYING"
            yield 0 if scene.hurried else PACE_MS // 2
            if game.throws:
                move = yield from self._think(seat.level)
                if move is None:
                    seat.level -= 1
                    continue
                box, held = move
                if box is not None:
                    break
                game.hold(held)
                saves.save_turn(shelf, game)
                yield 0 if scene.hurried else PACE_MS
            game.throw()
            saves.save_turn(shelf, game)
            yield from animation.tumble(self._screen, scene)
            if animation.five_alike(scene):
                yield from animation.cheer(self._screen, scene)
        game.stick()
        scene.chosen = box
        yield 0 if scene.hurried else PACE_MS
        return box

    def hint(self) -> Script:
        scene, game = self._scene, self._scene.game
        move = yield from self._think(PERFECT)
        scene.reset()
        if move is None:
            return
        box, held = move
        if box is None:
            game.hold(held)
            scene.remark = "HOLDING " + (" ".join(map(str, kept(game.dice, held))) or "NOTHING")
        elif game.stuck:
            scene.chosen = box
        else:
            scene.remark, scene.advises_stick = "FOR " + NAMES[box], True
        scene.forecast = game.card.total() + (self._players[PERFECT].to_come + 50) // 100
        scene.seat().hinted = True
        self._screen.host.saves.put(saves.records(game, scene.seats))

    def _think(self, level: int) -> Generator[None, None, Move | None]:
        game, host = self._scene.game, self._screen.host
        chance = seeded(game.seed + bytes([len(game.turns), game.throws]))
        try:
            player = self._players[level]
            return (yield from player.choose(game.card, game.dice, game.throws_left(), chance))
        except ValueError as error:
            stand_in = " FAIR plays instead." if self._scene.seat().level else ""
            host.push(Message(host, str(error) + stand_in))
            return None
