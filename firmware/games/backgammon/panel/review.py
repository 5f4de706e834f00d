"""The review of a game's worst plays, each on the board with the best."""

from __future__ import annotations

from firmware.games.backgammon.panel.hints import UP_AND_DOWN, Plays, in_points
from firmware.games.backgammon.panel.view import Board
from firmware.games.backgammon.slips import Slip, worst
from firmware.ui.screen import BACK, CLICK, FLASH, HELP, Key

if False:  # for the type checker
    from firmware.games.backgammon.match import Match
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings


class Slips(Plays):
    """# goes from the person's play to the best, and on to the next slip."""

    def __init__(self, host: Host, match: Match, letters: bool) -> None:
        super().__init__(host, Board(), match.levels.index(0))
        self.board.letters = letters
        self._slips = [slip for slip in worst(match) if isinstance(slip, Slip)]
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        self._page = page
        slip = self._slips[page]
        rows = [("You", slip.played), ("Best", slip.best)]
        self.offer(slip.position, slip.roll, rows, ("cost", in_points(slip.loss)))

    def keys(self) -> Bindings:
        last = self._page == len(self._slips) - 1
        onward = Key("#", ("DONE" if last else "NEXT") if self.cursor else "BEST", FLASH)
        page = Key("", f"SLIP {self._page + 1}/{len(self._slips)}", 0)
        if self.board.letters:
            return [page, onward, self.notation()] + UP_AND_DOWN + [BACK, HELP]
        return [page, onward] + UP_AND_DOWN + [BACK, HELP]

    def press(self, key: str) -> None:
        if key != "#" or not self.cursor:
            super().press(key)
        elif self._page < len(self._slips) - 1:
            self.host.play(CLICK)
            self._turn_to(self._page + 1)
        else:
            self.host.pop()
