"""What is on show: the game, and all about the picture that is not saved with it."""

from __future__ import annotations

from firmware.games.yahtzee.rules import scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.yahtzee.rules import Game
    from firmware.games.yahtzee.saves import Seat


class Scene:
    """Modes and animations change it, and the view draws it."""

    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game = game
        self.seats = seats
        self.cursor: int | None = None  # the die under the keyboard's or encoder's cursor
        self.hurried = False
        self.reset()

    def reset(self) -> None:
        """Show the game as it stands, with nothing chosen or moving."""
        game = self.game
        self.dice = game.dice
        self.thrown = game.throws > 0
        self.previews = scores(game.dice) if game.throws else None
        self.showing = game.player
        self.spins: dict[int, int] = {}  # by place: how far each die in the air has turned
        self.chosen: int | None = None
        self.cheer: int | None = None
        self.remark = ""
        self.advises_stick = False
        self.forecast = 0

    def seat(self) -> Seat:
        return self.seats[self.game.player]
