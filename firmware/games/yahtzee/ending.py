"""Between the last box and the results: rate a resumed game's choices, and save its end."""

from __future__ import annotations

from firmware.ui.canvas import BODY
from firmware.ui.screen import Screen

from . import saves
from .rules import BOXES

if False:  # for the type checker
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Action, Bindings, Script

    from .coach import Review
    from .navigator import Navigator
    from .rules import Game
    from .saves import Seat


def draw_progress(canvas: Canvas, review: Review) -> None:
    canvas.frame(16, 40, 7 * BOXES + 4, 7)
    canvas.fill(18, 42, 7 * review.turns_done, 3)


class Ending(Screen):
    """One write holds all that a game leaves, so no power cut can make it count twice."""

    between_turns = False

    def __init__(
        self, navigator: Navigator, game: Game, seats: list[Seat], cost: int | None, done: Action
    ) -> None:
        super().__init__(navigator.host)
        self._review: Review | None = None
        self._cost = cost
        self.run(self._save(navigator, game, seats, done))

    def keys(self) -> Bindings:
        return []

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(BODY, None):
            canvas.centre(64, 26, "And the result is...")
        if self._review:
            draw_progress(canvas, self._review)

    def _save(self, navigator: Navigator, game: Game, seats: list[Seat], done: Action) -> Script:
        """Its imports are here, so that the panel is not kept waiting for them."""
        shelf = self.host.saves
        owner, cost = saves.owners_seat(shelf, seats), self._cost
        if cost is None and owner is not None and not seats[owner].hinted:
            from . import coach

            self._review = coach.Review(game, owner)
            try:
                yield from self._review.go_over(navigator.workspace)
                cost = self._review.cost
            except ValueError:  # the game still counts, and the coach's page names the damage
                pass
        from . import records

        shelf.put(records.finishing(shelf, game, seats, cost))
        self._review = None
        done()
