"""Draws the card, the dice and the players."""

from __future__ import annotations

from firmware.games.yahtzee.rules import BONUS_AT, BOXES, DICE, THROWS, UPPER_BOXES
from firmware.ui.fonts import BIG, PLAIN, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from firmware.games.yahtzee.rules import Card, Game
    from firmware.games.yahtzee.saves import Seat
    from firmware.games.yahtzee.scene import Scene
    from firmware.ui.canvas import Canvas

NAMES = ("ONES", "TWOS", "THREES", "FOURS", "FIVES", "SIXES", "THREE OF A KIND", "FOUR OF A KIND",
         "FULL HOUSE", "LOW STRAIGHT", "HIGH STRAIGHT", "YAHTZEE", "CHANCE")  # fmt: skip
_LABELS = ("3 KIND", "4 KIND", "HOUSE", "LO STR", "HI STR", "YAHTZ", "CHANCE")
_CELLS = [(box // 3 * 24, box % 3 * 8, 22, 8) for box in range(UPPER_BOXES)]
_CELLS += [(47 + at // 4 * 40, at % 4 * 8, 39 + at // 4 * 2, 8) for at in range(7)]
_DIVIDERS = ((22, 23), (46, 31), (86, 31))
_CARD = (0, 0, 128, 32)
_BONUS = (0, 24, 46, 8)
_CORNER = (87, 24, 41, 8)
_DICE_TOP, _DIE_PITCH, _ARROW_TOP = 33, 16, 50
_PLAYERS = (82, 33, 46, 15)
_THROW = (82, 49, 46, 7)


def draw(canvas: Canvas, art: dict[str, Bitmap], scene: Scene) -> None:
    game = scene.game
    faces = ["die" + str(face) if scene.thrown else "blank" for face in scene.dice]
    for place, spin in scene.spins.items():
        faces[place] = "spin" + str(spin % 4)
    draw_dice(canvas, art, faces)
    holding = bool(game.throws) and not game.stuck
    draw_holds(canvas, art, game.held, holding, scene.cursor if holding else None)
    if scene.cheer is not None:
        draw_cheer(canvas, scene.cheer)
    else:
        previews = scene.previews if scene.showing == game.player else None
        corner = f"FINAL {scene.forecast}" if scene.forecast else f"TURN {game.round()}/{BOXES}"
        draw_card(canvas, art, game.cards[scene.showing], previews, scene.chosen, corner)
    draw_players(canvas, game, scene.seats, scene.showing, bool(game.throws) and not scene.spins)


def draw_card(
    canvas: Canvas,
    art: dict[str, Bitmap],
    card: Card,
    previews: list[int] | None,
    chosen: int | None,
    corner: str,
) -> None:
    if canvas.layout(_CARD, None):
        for x, bottom in _DIVIDERS:
            for y in range(0, bottom, 2):
                canvas.fill(x, y, 1, 1)
    for box in range(BOXES):
        filled = not card.open >> box & 1
        points = card.points[box] if filled else previews[box] if previews else None
        lit = box == chosen
        if canvas.region(_CELLS[box], (filled, points, lit)):
            _draw_box(canvas, art, box, filled, points, lit)
    bonus, upper = card.bonus(), card.upper()
    if canvas.region(_BONUS, (bonus, upper)):
        canvas.text(0, 25, "BONUS", SMALL)
        if bonus is None:
            canvas.right(45, 25, f"{upper}/{BONUS_AT}", SMALL)
        else:
            canvas.fill(32, 26, 3, 3)
            canvas.right(45, 24, str(bonus))
    if canvas.region(_CORNER, corner):
        canvas.right(128, 25, corner, SMALL)


def _draw_box(
    canvas: Canvas, art: dict[str, Bitmap], box: int, filled: bool, points: int | None, lit: bool
) -> None:
    x, y, width, _ = _CELLS[box]
    end = x + width - 1
    if lit:
        canvas.fill(x, y, width, 7)
    if box < UPPER_BOXES:
        canvas.picture(x, y, art["box" + str(box)])
    else:
        canvas.text(x + 1, y + 1, _LABELS[box - UPPER_BOXES], SMALL, lit)
    # A filled box has a spot and large figures; an open one shows, small, what it would add.
    if filled:
        canvas.fill(end - 13, y + 2, 3, 3, not lit)
        canvas.right(end, y, str(points), PLAIN, lit)
    elif points or lit:
        canvas.right(end, y + 1, "+" + str(points), SMALL, lit)


def draw_dice(canvas: Canvas, art: dict[str, Bitmap], faces: list[str]) -> None:
    for place in range(DICE):
        if canvas.region((place * _DIE_PITCH, _DICE_TOP, 15, 15), faces[place], False):
            canvas.picture(place * _DIE_PITCH, _DICE_TOP, art[faces[place]])


def draw_holds(
    canvas: Canvas, art: dict[str, Bitmap], held: int, live: bool, cursor: int | None
) -> None:
    for place in range(DICE):
        x, is_held = place * _DIE_PITCH, held >> place & 1
        if canvas.region((x, _ARROW_TOP, 15, 6), (is_held, live, place == cursor)):
            if is_held:
                canvas.picture(x + 3, _ARROW_TOP, art["held"])
            elif live:
                canvas.text(x + 6, _ARROW_TOP, str(place + 1), SMALL)
            if place == cursor:
                canvas.text(x, _ARROW_TOP, "▶", SMALL)


def draw_players(canvas: Canvas, game: Game, seats: list[Seat], showing: int, made: bool) -> None:
    """`showing` owns the card on screen; `made` is whether the latest throw has landed."""
    totals = [card.total() for card in game.cards]
    if canvas.region(_PLAYERS, (totals, game.player, showing)):
        for player, seat in enumerate(seats):
            y, lit = 33 + 8 * player, len(seats) > 1 and player == showing
            if player == game.player:
                canvas.text(82, y + 1, "▶", SMALL)
            if lit:
                canvas.fill(86, y, 42, 7)
            canvas.text(87, y + 1, SMALL.fit(seat.name, 28), SMALL, lit)
            if len(seats) > 1:
                canvas.right(127, y + 1, str(totals[player]), SMALL, lit)
            else:
                canvas.right(128, 40, str(totals[player]))
                canvas.text(87, 42, "TOTAL", SMALL)
    throw = f"THROW {min(max(game.throws, 1), THROWS)}" + (" ✓" if made else "")
    if canvas.region(_THROW, throw):
        canvas.text(87, 50, throw, SMALL)


def draw_cheer(canvas: Canvas, step: int) -> None:
    """Over the card. Only the sparks change, so no large area flashes."""
    if canvas.layout(_CARD, "cheer"):
        canvas.centre(64, 9, "YAHTZEE!", BIG)
    for y in (0, 26):
        if canvas.region((0, y, 128, 5), step):
            for x in range((step * 4 + y) % 16, 123, 16):
                canvas.text(x, y, "*" if (x // 16 + step) % 2 else "+", SMALL)
