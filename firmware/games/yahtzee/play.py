"""The screen on which Yahtzee is played."""

from __future__ import annotations

from firmware.games.chance import seeded
from firmware.games.yahtzee import saves, view
from firmware.games.yahtzee.results import show_scores, with_new_scores
from firmware.games.yahtzee.rules import BONUS, BOXES, DICE, THROWS, UPPER_BOXES, scores
from firmware.ui.menu import Message, Question
from firmware.ui.screen import (
    BUZZ,
    CLICK,
    FINAL,
    FLASH,
    HELD,
    HELP,
    LIVE,
    MENU,
    QUIET,
    STEPS,
    Screen,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from firmware.games.yahtzee.game import Parlour
    from firmware.games.yahtzee.rules import Game
    from firmware.games.yahtzee.saves import Seat
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Item, Key, Script

_STRATEGY = "firmware.games.yahtzee.strategy"
_BOX_LETTERS = "TFHLSYC"  # the Z88's keys, from Three of a Kind to Chance
_FRAME_MS, _FIRST_LANDING, _PACE_MS = 35, 6, 750
_RATTLE = "35 e4 . g4 . d4 . a4 . f4 . c5 . e5"
_SCORED, _ZERO, _BONUS_WON = "60 g5 c6", "90 e4 c4", "70 c5 e5 g5 c6 . g5 c6 -"
_FANFARE = "85 g5 g5 g5 c6 - - g5 c6 e6 - c6 e6 g6 - - -"
_WHIRL = (0x900, 0x420, 0x204, 0x049, 0x012, 0x0A0)


class Play(Screen):
    def __init__(self, parlour: Parlour, game: Game, seats: list[Seat]) -> None:
        super().__init__(parlour.host)
        self.abandon = parlour.close
        self.show_scores = lambda: show_scores(self.host)
        self._parlour = parlour
        self._game = game
        self._seats = seats
        self._players: dict[int, Any] = {}  # the computer's, by level
        self._cursor: int | None = None  # the die under the keyboard's or encoder's cursor
        self._hurried = False
        self._settle()
        self._next_player()

    def _settle(self) -> None:
        """Show the game as it stands, with nothing chosen or moving."""
        game = self._game
        self._faces = ["die" + str(face) if game.throws else "blank" for face in game.dice]
        self._previews = scores(game.dice) if game.throws else None
        self._showing = game.player
        self._chosen: int | None = None
        self._cheer: int | None = None
        self._remark = self._forecast = ""
        self._rolling = False
        self.between_turns = not game.throws

    def _next_player(self) -> None:
        game = self._game
        if game.over:
            self._parlour.finish(game, self._seats)
        elif self._seats[game.player].level:
            self.run(self._computer_turn())

    def keys(self) -> list[Key]:
        game = self._game
        if self.script and (game.over or self._seats[self._showing].level):
            return [("", self._remark, 0), ("#", "HURRY", LIVE), MENU, HELP]
        if self._cheer is not None or (self.script and not self._rolling):
            return [("", self._remark, 0), MENU, HELP]
        hint = ("8", "HINT", LIVE)
        if game.stuck:
            return self._scoring_keys(hint)
        other = [("7", "OTHER CARD", LIVE)] if len(self._seats) > 1 else []
        if not game.throws:
            return [("#", "THROW", FLASH)] + other + [MENU, HELP]
        holds = [(str(n + 1), "HELD", HELD | QUIET) for n in range(DICE) if game.held >> n & 1]
        # The same hints, dead while the dice roll: the line is not redrawn for every throw.
        flags = FINAL | (0 if self._rolling else LIVE)
        throw = ("#", "THROW", flags if self._rolling else FLASH | FINAL)
        stick = ("9", "STICK", flags)
        moves = [throw, ("12345", "HOLD", LIVE), stick]
        if self._remark:  # a hint, after the key that follows it
            moves.insert(0, moves.pop(2 if self._remark.startswith("FOR") else 0))
            moves.insert(1, ("", self._remark, 0))
        return holds + moves + [hint] + other + [MENU, HELP]

    def _scoring_keys(self, hint: Key) -> list[Key]:
        card, box = self._game.card, self._chosen
        upper = [
            (str(at + 1), view.NAMES[at], (HELD if at == box else LIVE) | QUIET)
            for at in range(UPPER_BOXES)
            if card.is_open(at)
        ]
        if box is None or not self._previews:
            return [("", "PICK A BOX:", 0)] + STEPS + [hint, HELP, MENU] + upper
        question = ("", f"{view.NAMES[box]} {self._previews[box]}?", 0)
        # The label differs for each box, so a yes is never taken for a box not yet shown.
        yes = [("#", "SCORE " + view.NAMES[box], FLASH | FINAL | QUIET), ("#", "YES", FLASH)]
        return [question] + yes + [("*", "NO", LIVE)] + STEPS + [hint, HELP] + upper

    def menu(self) -> list[Item]:
        other = len(self._seats) > 1 and not self.script
        return [("Other card", "", self._turn_card)] if other else []

    def _watching(self) -> bool:
        """Whether a key can only hurry things along. A person may cut their own throw short."""
        return bool((self.script and not self._rolling) or self._seats[self._game.player].level)

    def typed(self, key: str) -> str | None:
        game = self._game
        if self._watching():
            return super().typed(key)
        if game.stuck:
            if key in ("Y", "N") and self._chosen is not None:
                return "#" if key == "Y" else "*"
            if len(key) == 1 and key in _BOX_LETTERS:
                self._land()
                self._choose(UPPER_BOXES + _BOX_LETTERS.index(key))
            return super().typed(key)
        if key in ("LEFT", "RIGHT", "PREV", "NEXT"):
            place = DICE if self._cursor is None else self._cursor
            place = (place + (1 if key in ("RIGHT", "NEXT") else -1)) % (DICE + 1)
            self._cursor = place if place < DICE and game.throws else None
            return None
        if key in ("UP", "DOWN", "ENTER", "KNOB") and self._cursor is not None:
            return str(self._cursor + 1)
        return "9" if key == "S" else None if key in ("UP", "DOWN") else super().typed(key)

    def press(self, key: str) -> None:
        game = self._game
        if self._watching():
            self._hurried, self.due = True, 0
        elif (self._rolling and key in "#9" and not game.stuck) or self._land():
            return
        elif key == "8":
            self._ask_for_hint()
        elif game.stuck:
            self._press_scoring(key)
        elif key == "7":
            self._turn_card()
        elif key == "#":
            self.run(self._throw())
        else:
            if key == "9":
                game.stick()
            else:
                game.hold(game.held ^ 1 << int(key) - 1)
            self._save_turn()
            self._settle()
            self.host.play("25 g5 c6" if game.held >> int(key) - 1 & 1 else CLICK)

    def _land(self) -> bool:
        """Cut a throw short for an eager player. True if a Yahtzee must be cheered first."""
        if self._rolling:
            self._rolling, self.due = False, 0
            if len(set(self._game.dice)) == 1:
                return True
            self.run(None)
            self._settle()
        return False

    def _press_scoring(self, key: str) -> None:
        card, box = self._game.card, self._chosen
        if key == "*":
            self._settle()
        elif key == "#" and box is not None:
            self.run(self._fill(box))
        elif key in "79":
            step = 1 if key == "9" else -1
            box = (-1 if step > 0 else 0) if box is None else box
            box = (box + step) % BOXES
            while not card.is_open(box):
                box = (box + step) % BOXES
            self._choose(box)
        else:
            self._choose(int(key) - 1)

    def _choose(self, box: int) -> None:
        is_open = self._game.card.is_open(box)
        self.host.play(CLICK if is_open else BUZZ)
        if is_open:
            self._chosen, self._showing = box, self._game.player

    def _turn_card(self) -> None:
        if not self.script:
            self._chosen, self._showing = None, 1 - self._showing

    def _save_turn(self) -> None:
        self.host.saves.put({saves.TURN: saves.turn_record(self._game)})

    def _throw(self) -> Script:
        game = self._game
        before = game.throws
        game.throw()
        self._save_turn()
        self._remark = self._forecast = ""
        self._cursor, self._showing, self.between_turns = None, game.player, False
        moving = [place for place in range(DICE) if not game.held >> place & 1]
        self._rolling = game.throws > before
        if self._rolling:
            self.host.play(_RATTLE)
        for frame in range(_FIRST_LANDING + 2 * len(moving) - 1):
            if not self._rolling or self._hurried:
                break
            for order, place in enumerate(moving):
                landed = frame >= _FIRST_LANDING + 2 * order
                spin = "spin" + str((frame + place) % 4)
                self._faces[place] = "die" + str(game.dice[place]) if landed else spin
            yield _FRAME_MS
        self._settle()
        if game.throws > before and len(set(game.dice)) == 1:
            self.host.play(_FANFARE)
            self.host.lamp_show(0xFFFFFF, _WHIRL, 1500)
            self._remark = "FIVE ALIKE!"
            for step in range(10):
                self._cheer = step
                yield 150
            self._settle()

    def _fill(self, box: int) -> Script:
        game, player = self._game, self._game.player
        card, bonus = game.card, game.card.bonus()
        game.fill(box)
        changes = saves.records(game, self._seats)
        if game.over:
            changes[saves.SCORES] = with_new_scores(self.host, game, self._seats)
        self.host.saves.put(changes)
        won = bonus is None and card.bonus() == BONUS
        self.host.play(_BONUS_WON if won else _SCORED if card.points[box] else _ZERO)
        self._chosen, self._previews, self._forecast = box, None, ""
        self._remark = f"{view.NAMES[box]} {card.points[box]}" + (" + BONUS!" if won else "")
        # Alone, there is no other card to turn to, so no need to wait.
        if len(self._seats) > 1 or won or game.over:
            yield _PACE_MS // (4 if self._hurried and self._seats[player].level else 1)
        self._hurried = False
        self._settle()
        self._next_player()

    def _think(self, level: int) -> Generator[None, None, tuple[int | None, int] | None]:
        game = self._game
        chance = seeded(game.seed + bytes([len(game.turns), game.throws]))
        left = 0 if game.stuck else THROWS - game.throws
        try:
            if level not in self._players:
                self._players[level] = self.host.load(_STRATEGY).Player(level)
            return (yield from self._players[level].choose(game.card, game.dice, left, chance))
        except ValueError as error:
            stand_in = " FAIR plays instead." if self._seats[game.player].level else ""
            self.host.push(Message(self.host, str(error) + stand_in))
            return None

    def _computer_turn(self) -> Script:
        game, seat = self._game, self._seats[self._game.player]
        box = None
        while box is None:
            self._remark = seat.name + " IS PLAYING"
            yield 0 if self._hurried else _PACE_MS // 2
            if not game.throws:
                yield from self._throw()
                continue
            move = yield from self._think(seat.level)
            if move is None:
                seat.level -= 1
                continue
            box = move[0]
            if box is None:
                game.hold(move[1])
                self._save_turn()
                yield 0 if self._hurried else _PACE_MS
                yield from self._throw()
        game.stick()
        self._chosen = box
        yield 0 if self._hurried else _PACE_MS
        yield from self._fill(box)

    def _ask_for_hint(self) -> None:
        if self._seats[self._game.player].hinted:
            self.run(self._hint())
        else:
            text = "Take a hint? This game will be marked in the best scores."
            self.host.push(Question(self.host, text, lambda: self.run(self._hint())))

    def _hint(self) -> Script:
        game = self._game
        self._remark = "THINKING..."
        yield _FRAME_MS
        move = yield from self._think(3)
        self._settle()
        if move is None:
            return
        box, held = move
        if box is None:
            game.hold(held)
            kept = sorted(str(face) for at, face in enumerate(game.dice) if held >> at & 1)
            self._remark = "HOLDING " + (" ".join(kept) or "NOTHING")
        elif game.stuck:
            self._chosen = box
        else:
            self._remark = "FOR " + view.NAMES[box]
        self._forecast = f"FINAL {game.card.total() + (self._players[3].to_come + 50) // 100}"
        self._seats[game.player].hinted = True
        self.host.saves.put(saves.records(game, self._seats))

    def draw(self, canvas: Canvas) -> None:
        game, art = self._game, self._parlour.art
        view.draw_dice(canvas, art, self._faces)
        holding = bool(game.throws) and not game.stuck
        view.draw_holds(canvas, art, game.held, holding, self._cursor if holding else None)
        if self._cheer is not None:
            view.draw_cheer(canvas, self._cheer)
        else:
            previews = self._previews if self._showing == game.player else None
            corner = self._forecast or f"TURN {game.round()}/{BOXES}"
            card = game.cards[self._showing]
            view.draw_card(canvas, art, card, previews, self._chosen, corner)
        made = bool(game.throws) and not self._rolling
        view.draw_players(canvas, game, self._seats, self._showing, made)
