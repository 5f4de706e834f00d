"""The screen on which a game is played. It goes from mode to mode, and they do the rest."""

from __future__ import annotations

from firmware.ui.screen import ModalScreen

from ..match import DOUBLED, GAME_OVER, MOVING
from ..table import Table
from .animation import Animation
from .moving import Moving
from .prompts import Confirming, Waiting
from .watching import Watching

if False:  # for the type checker
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Item

    from ..computer.opponent import Lookahead
    from ..match import Match
    from ..navigator import Asking, Navigator, Steps


class Play(ModalScreen):
    """What it offers its modes is `Playing`, in navigator.pyi."""

    def __init__(self, navigator: Navigator, number: int, match: Match) -> None:
        super().__init__(navigator.host)
        self.navigator = navigator
        self.table = Table(navigator.saves, number, match, self.host)
        self.animation = Animation(self, match)
        self._lookahead: Lookahead | None = None
        self.next_turn()

    def next_turn(self) -> None:
        match = self.table.match
        self.table.turn = None
        self.animation.show_between_turns()
        if match.phase == DOUBLED and not match.level():
            self.run(Watching(self).double())
        else:
            self.settle()

    def settle(self, steps: Steps = ()) -> None:
        match, turn = self.table.match, self.table.turn
        self.between_turns = not turn
        self.run(None)
        if match.phase >= GAME_OVER:
            self.run(Watching(self).finish())
        elif match.level():
            self.run(Watching(self).computer_turn())
        elif turn and turn.legal():
            Moving(self, turn).start(steps)
        elif turn:
            Confirming(self, turn).start()
        elif match.phase == MOVING:
            self.run(Watching(self).roll())
        else:
            self.mode = Waiting(self)

    def resume(self) -> None:
        self._follow_options()

    def use_spare_time(self) -> bool:
        if self._lookahead:
            return self._lookahead.step()
        from ..computer.opponent import Lookahead

        self._lookahead = Lookahead(self.table)
        return True

    def make_room(self) -> None:
        self._lookahead = None
        self.table.let_computer_go()

    def ask(self) -> Asking:
        self.make_room()
        mark = self.host.mark()
        from .asking import Asking

        return Asking(self, mark)

    def hint(self) -> None:
        if self.table.match.hinted:
            self.run(Watching(self).hint())
        else:
            self.ask().first_hint()

    def press(self, key: str) -> None:
        self._follow_options()
        super().press(key)

    def typed(self, key: str) -> str | None:
        self._follow_options()
        return super().typed(key)

    def _follow_options(self) -> None:
        self.animation.follow_options(self.table.saves, self.host.typing)

    def draw(self, canvas: Canvas) -> None:
        self.animation.draw(canvas)

    def menu(self) -> list[Item]:
        match = self.table.match
        side = 1 - match.side if match.level() else match.side

        def resigned() -> None:
            self.table.save()
            self.next_turn()

        items: list[Item] = [("Games menu", "", self.navigator.back)]
        if match.phase < GAME_OVER and not match.levels[side]:
            items.append(("Resign", "", lambda: self.navigator.resign(match, side, resigned)))
        return items
