"""The screen on which Yahtzee is played."""

from __future__ import annotations

from firmware.games.yahtzee import animation, modes, saves, view
from firmware.games.yahtzee.animation import PACE_MS, Scene
from firmware.games.yahtzee.rules import ALL_HELD
from firmware.ui.menu import Question
from firmware.ui.screen import BUZZ, CLICK, ModalScreen

if False:  # for the type checker
    from firmware.games.yahtzee.opponent import Opponent
    from firmware.games.yahtzee.roles import Navigation
    from firmware.games.yahtzee.rules import Game
    from firmware.games.yahtzee.saves import Seat
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Action, Item, Script


class Play(ModalScreen):
    """Makes and saves the moves that its mode asks for, and goes from mode to mode."""

    def __init__(self, navigator: Navigation, game: Game, seats: list[Seat]) -> None:
        super().__init__(navigator.host)
        self.abandon = lambda: navigator.abandon(seats)
        if any(seat.level for seat in seats):
            self.abandon_cost = "The computer will win."
        self.show_scores = navigator.show_scores
        self.scene = Scene(game, seats)
        self._navigator = navigator
        self._game = game
        self._art = navigator.art
        self._opponent: Opponent | None = None
        self._without_computer = self.host.mark()
        self._begin_turn()

    def draw(self, canvas: Canvas) -> None:
        view.draw(canvas, self._art, self.scene)

    def leave(self) -> None:
        self._opponent = self.script = None  # what follows needs their heap at once

    def menu(self) -> list[Item]:
        if len(self.scene.seats) == 1 or self.script:
            return []
        player, showing = self._game.player, self.scene.showing
        return [
            ("Other card", "", lambda: self.show_card(1 - (player if showing is None else showing)))
        ]

    def settle(self) -> None:
        self.scene.reset()
        self._await_move()

    def throw(self) -> None:
        if self._game.held == ALL_HELD:
            self.stick()
        else:
            self._coached(self._throw, None, self._game.held)

    def land(self) -> bool:
        """Cut a throw short for an eager player. False if five alike must be cheered first."""
        if self.scene.five_alike():
            self.run(self._cheer())
            return False
        self.settle()
        return True

    def toggle_hold(self, place: int) -> None:
        self._game.toggle_hold(place)
        saves.save_turn(self.host.saves, self._game)
        self.host.play("25 g5 c6" if self._game.is_held(place) else CLICK)
        self.settle()

    def stick(self) -> None:
        self._coached(self._stick, None, ALL_HELD)

    def choose(self, box: int) -> None:
        is_open, scene = self._game.card.is_open(box), self.scene
        self.host.play(CLICK if is_open else BUZZ)
        if is_open:
            scene.jump = (scene.chosen, box)
            scene.chosen, scene.showing, scene.remark = box, self._game.player, ""
            self._await_move()
            self.run(self._close_ranks())

    def _close_ranks(self) -> Script:
        """The light moves at once. The rows that must make room for it take longer, and follow."""
        yield 1
        self.scene.jump = ()

    def fill(self, box: int) -> None:
        self._coached(lambda: self._act(self._fill(box)), box, ALL_HELD)

    def show_card(self, player: int | None) -> None:
        self.host.play(CLICK)
        self.settle()
        self.scene.showing = player

    def hint(self) -> None:
        if self.scene.seat().hinted:
            self._act(self._hint())
        else:
            text = "Take a hint? This game will be marked, and left out of your records."
            self.host.push(Question(self.host, text, lambda: self._act(self._hint())))

    def hurry(self) -> None:
        self.scene.hurried, self.due = True, 0

    def _await_move(self) -> None:
        game, box = self._game, self.scene.chosen
        self.run(None)
        self.between_turns = not game.throws
        if box is not None:
            self.mode = modes.Confirming(self, box)
        elif game.stuck:
            self.mode = modes.Choosing(self)
        else:
            self.mode = modes.Holding(self) if game.throws else modes.Ready(self)

    def _act(self, script: Script) -> None:
        self.mode = modes.Waiting(self)
        self.run(script)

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

    def _coached(self, make: Action, box: int | None, held: int) -> None:
        """Make a move, unless the coach is to speak up and finds it costly."""
        if self._game.throws and self.host.saves.get(saves.COACH):
            self.scene.remark = "THE COACH IS LOOKING..."
            self._act(self._check(make, box, held))
        else:
            make()

    def _check(self, make: Action, box: int | None, held: int) -> Script:
        yield 1
        mistake = yield from self._computer().check((box, held))
        self.scene.remark = ""
        self._await_move()
        if mistake:
            self._opponent = None  # its heap is wanted for the coach's screen
            self.host.restore(self._without_computer)
            from firmware.games.yahtzee.lessons import SecondThought

            screen = SecondThought(self.host, self._art, mistake, make)
            self.host.push(screen, self._without_computer)
        else:
            make()

    def _throw(self) -> None:
        self._game.throw()
        saves.save_turn(self.host.saves, self._game)
        self.mode, self.between_turns = modes.Rolling(self), False
        self.run(self._roll())

    def _stick(self) -> None:
        self._game.stick()
        saves.save_turn(self.host.saves, self._game)
        self.host.play(CLICK)
        self.settle()

    def _computer_turn(self) -> Script:
        self.scene.remark = self.scene.seat().name + " IS PLAYING"
        yield 0 if self.scene.hurried else PACE_MS // 2
        box = yield from self._computer().take_turn()
        yield from self._fill(box)

    def _roll(self) -> Script:
        yield from animation.tumble(self, self.scene)
        if self.scene.five_alike():
            yield from self._cheer()
        elif self._game.stuck:
            yield from animation.announce_scoring(self, self.scene)
        self.settle()

    def _cheer(self) -> Script:
        self.mode, self.scene.remark = modes.Waiting(self), "FIVE ALIKE!"
        yield from animation.cheer(self, self.scene)
        self.settle()

    def _hint(self) -> Script:
        self.scene.remark = "THINKING..."
        yield 1
        yield from self._computer().hint()
        self._await_move()

    def _fill(self, box: int) -> Script:
        game, scene, player = self._game, self.scene, self._game.player
        game.fill(box)
        animation.show_score(self, scene, player, box)
        if game.over:  # the last box was forced, so it can wait to be saved with the records
            yield PACE_MS
            self._navigator.finish(game, scene.seats)
            return
        self.host.saves.put(saves.game_slots(game, scene.seats))
        if len(scene.seats) == 1:  # nobody to hand over to, so no need to wait
            self.mode = modes.Ready(self)
        yield PACE_MS // (4 if scene.hurried else 1)
        self._begin_turn()
