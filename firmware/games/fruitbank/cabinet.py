"""What all of FRUITBANK's screens share."""

from __future__ import annotations

from firmware.games.chance import Chance
from firmware.games.fruitbank import saves
from firmware.games.fruitbank.reels import Reels, money
from firmware.storage.scores import Scores
from firmware.ui.art import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host

# Terminals keep the function keys for themselves, so each has a letter too.
TWINS = {"H": "F1", "S": "F2", "B": "F10"}


class Cabinet:
    """The art, the options, the reels and the hi-scores."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.art = load(__file__)
        self.options = saves.Options(host.saves.get(saves.OPTIONS), host.seed())
        self.flicker = Chance(host.seed())  # for lamps only, never for the machine
        self.help_pictures = (
            lambda canvas: self._draw_help(canvas, 0),
            lambda canvas: self._draw_help(canvas, 1),
        )
        self._reels: Reels | None = None

    def _draw_help(self, canvas: Canvas, page: int) -> None:
        from firmware.games.fruitbank import paytable

        paytable.draw(canvas, self.art, page)

    def reels(self) -> Reels:
        if not self._reels or self._reels.seed != self.options.seed:
            self._reels = Reels(self.options.seed)
        return self._reels

    def scores(self, credits: int) -> Scores:
        return Scores(self.host.saves.get(saves.SCORES[credits]))

    def show_scores(self, credits: int, newest: int | None = None) -> None:
        mark = self.host.mark()
        from firmware.ui.scoreboard import Scoreboard

        title = f"Hi-scores, {credits} credits"
        self.host.push(Scoreboard(self.host, title, self.scores(credits), money, newest), mark)
