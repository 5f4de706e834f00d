"""The screen on which Yahtzee is played."""

from __future__ import annotations

from firmware.games.yahtzee import animation, modes, saves, view
from firmware.games.yahtzee.rules import ALL_HELD, BONUS
from firmware.games.yahtzee.scene import Scene
from firmware.ui.art import load
from firmware.ui.menu import Question
from firmware.ui.modes import ModalScreen
from firmware.ui.screen import BUZZ, CLICK, FRAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.yahtzee.opponent import Opponent
    from firmware.games.yahtzee.roles import Navigation
    from firmware.games.yahtzee.rules import Game
    from firmware.games.yahtzee.saves import Seat
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Item, Script


class Play(ModalScreen):
    """Makes and saves the moves that its mode asks for, and goes from mode to mode."""

    def __init__(self, navigator: Navigation, game: Game, seats: list[Seat]) -> None:
        super().__init__(navigator.host)
        self.abandon = navigator.close
        self.show_scores = navigator.show_scores
        self.scene = Scene(game, seats)
        self._navigator = navigator
        self._game = game
        self._art = load(__file__)
        self._opponent: Opponent | None = None
        self._begin_turn()

    def draw(self, canvas: Canvas) -> None:
        view.draw(canvas, self._art, self.scene)

    def menu(self) -> list[Item]:
        other = len(self.scene.seats) > 1 and not self.script
        return [("Other card", "", self.turn_card)] if other else []

    def settle(self) -> None:
        self.scene.reset()
        self._await_move()

    def throw(self) -> None:
        if self._game.held == ALL_HELD:
            self.stick()
            return
        self._game.throw()
        saves.save_turn(self.host.saves, self._game)
        self.mode, self.between_turns = modes.Rolling(self), False
        self.run(self._roll())

    def land(self) -> bool:
        """Cut a throw short for an eager player. False if five alike must be cheered first."""
        if animation.five_alike(self.scene):
            self.run(self._cheer())
            return False
        self.run(None)
        self.settle()
        return True

    def toggle_hold(self, place: int) -> None:
        self._game.toggle_hold(place)
        saves.save_turn(self.host.saves, self._game)
        self.host.play("25 g5 c6" if self._game.is_held(place) else CLICK)
        self.settle()

    def stick(self) -> None:
        self._game.stick()
        saves.save_turn(self.host.saves, self._game)
        self.host.play(CLICK)
        self.settle()

    def choose(self, box: int) -> None:
        is_open = self._game.card.is_open(box)
        self.host.play(CLICK if is_open else BUZZ)
        if is_open:
            self.scene.chosen, self.scene.showing = box, self._game.player
            self._await_move()

    def fill(self, box: int) -> None:
        self.mode = modes.Waiting(self)
        self.run(self._fill(box))

    def turn_card(self) -> None:
        self.scene.chosen, self.scene.showing = None, 1 - self.scene.showing
        self._await_move()

    def hint(self) -> None:
        if self.scene.seat().hinted:
            self.run(self._hint())
        else:
            text = "Take a hint? This game will be marked in the best scores."
            self.host.push(Question(self.host, text, lambda: self.run(self._hint())))

    def hurry(self) -> None:
        self.scene.hurried, self.due = True, 0

    def _await_move(self) -> None:
        game, box = self._game, self.scene.chosen
        self.between_turns = not game.throws
        if box is not None:
            self.mode = modes.Confirming(self, box)
        elif game.stuck:
            self.mode = modes.Choosing(self)
        else:
            self.mode = modes.Holding(self) if game.throws else modes.Ready(self)

    def _begin_turn(self) -> None:
        self.scene.hurried = False
        self.settle()
        if self.scene.seat().level:
            self.mode, self.between_turns = modes.Watching(self), False
            self.run(self._computer_turn())

    def _computer(self) -> Opponent:
        """Loaded when first needed: a game between people does without its heap."""
        from firmware.games.yahtzee.opponent import Opponent

        self._opponent = self._opponent or Opponent(self, self.scene)
        return self._opponent

    def _computer_turn(self) -> Script:
        box = yield from self._computer().take_turn()
        yield from self._fill(box)

    def _roll(self) -> Script:
        yield from animation.tumble(self, self.scene)
        if animation.five_alike(self.scene):
            yield from self._cheer()
        self.settle()

    def _cheer(self) -> Script:
        self.mode = modes.Waiting(self)
        yield from animation.cheer(self, self.scene)
        self.settle()

    def _hint(self) -> Script:
        self.mode, self.scene.remark = modes.Waiting(self), "THINKING..."
        yield FRAME
        yield from self._computer().hint()
        self._await_move()

    def _fill(self, box: int) -> Script:
        game, seats = self._game, self.scene.seats
        card, bonus = game.card, game.card.bonus()
        game.fill(box)
        changes = saves.records(game, seats)
        if game.over:
            changes[saves.SCORES] = saves.with_new_scores(self.host.saves, game, seats)
        self.host.saves.put(changes)
        won = bonus is None and card.bonus() == BONUS
        animation.score(self, self.scene, box, card.points[box], won)
        # Alone, there is no other card to turn to, so no need to wait.
        if len(seats) > 1 or won or game.over:
            yield animation.PACE_MS // (4 if self.scene.hurried else 1)
        if game.over:
            self._navigator.finish(game, seats)
        else:
            self._begin_turn()
