"""Between the last box and the results: rate the owner's choices, and save the game's end."""

from __future__ import annotations

from firmware.ui.canvas import BODY
from firmware.ui.screen import Screen

if False:  # for the type checker
    from firmware.games.yahtzee.rules import Game
    from firmware.games.yahtzee.saves import Seat
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Bindings, Script


class Ending(Screen):
    """One write holds all that a game leaves, so no power cut can make it count twice."""

    between_turns = False

    def __init__(self, host: Host, game: Game, seats: list[Seat], done: Action) -> None:
        super().__init__(host)
        self.run(self._save(game, seats, done))

    def keys(self) -> Bindings:
        return []

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(BODY, None):
            canvas.centre(64, 28, "And the result is...")

    def _save(self, game: Game, seats: list[Seat], done: Action) -> Script:
        yield 1  # by now the playing screen's heap is free
        from firmware.games.yahtzee import records

        shelf = self.host.saves
        player, cost = records.counted_player(shelf, seats), None
        if player is not None:
            from firmware.games.yahtzee import coach

            try:
                cost = (yield from coach.review(game, player)).cost
            except ValueError:  # the game still counts, and the coach's page names the damage
                cost = None
        shelf.put(records.finishing(shelf, game, seats, cost))
        self.host.pop()
        done()
