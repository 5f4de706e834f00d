"""Draws the scene: the standings before a turn, the dice during it, or a card."""

from __future__ import annotations

from bitmaptools import blit
from micropython import const

from firmware.games.yahtzee.card import draw_card, stamp
from firmware.games.yahtzee.rules import BONUS, BONUS_AT, BOXES, DICE, NAMES, UPPER_BOXES
from firmware.ui.canvas import BODY
from firmware.ui.fonts import BIG, PLAIN

if False:  # for the type checker
    from firmware.games.yahtzee.animation import Scene
    from firmware.games.yahtzee.card import Art
    from firmware.games.yahtzee.rules import Card
    from firmware.ui.canvas import Canvas

DIE_PITCH = const(26)
DICE_TOP = const(20)
_DIE = const(23)
_HOP = const(3)  # how far a die may rise
_FOOT_TOP = const(48)
_STRIP_TOP = const(10)
_SPINS = const(6)
_HOPS = (3, 2, 1, 2, 0, 0, 0, 0)
_HEAD = (0, 0, 128, 8)
_STRIP = (0, _STRIP_TOP, 128, 9)
_FOOT = (0, _FOOT_TOP - 1, 128, 9)


def draw(canvas: Canvas, art: Art, scene: Scene) -> None:
    game, player = scene.game, scene.showing
    if player is not None:
        dice = game.dice if game.throws and player == game.player else None
        card, name = game.cards[player], scene.seats[player].name
        draw_card(canvas, art, card, name, dice, scene.chosen, scene.jump)
    elif game.throws:
        canvas.layout(BODY, ("dice", scene.cheer is None))
        _draw_dice(canvas, art, scene)
        if scene.cheer is None:
            _draw_head(canvas, scene)
            _draw_strip(canvas, art, scene)
            _draw_foot(canvas, art, scene)
        else:
            _draw_cheer(canvas, art, scene.cheer)
    elif canvas.layout(BODY, len(game.turns)):
        _draw_standings(canvas, scene)


def _draw_dice(canvas: Canvas, art: Art, scene: Scene) -> None:
    for place, face in enumerate(scene.game.dice):
        row, index, hop = "dice", face - 1, 0
        if place in scene.spins:
            row, index = "spins", scene.spins[place] % _SPINS
            hop = _HOPS[index % 4]
        elif scene.cheer is not None:
            hop = _HOPS[(scene.cheer - place) % len(_HOPS)]
        elif scene.game.is_held(place):
            row = "dark"
        x = place * DIE_PITCH
        if canvas.region((x, DICE_TOP, _DIE, _DIE + _HOP), (row, index, hop), False):
            canvas.fill(x, DICE_TOP, _DIE, _HOP, 0)
            canvas.fill(x, DICE_TOP + _DIE, _DIE, _HOP, 0)
            stamp(canvas, x, DICE_TOP + _HOP - hop, art[row], index)


def _draw_head(canvas: Canvas, scene: Scene) -> None:
    game, made = scene.game, not scene.spins
    if canvas.region((0, 0, 26, 8), None):
        canvas.text(0, 0, f"{game.round()}/{BOXES}")
        canvas.right(128, 0, f"▶{scene.seat().name} {game.card.total()}")
    if canvas.region((26, 0, 48, 8), (game.throws, made)):
        canvas.text(27, 0, f"THROW {game.throws}" + (" ✓" if made else ""))


def _draw_strip(canvas: Canvas, art: Art, scene: Scene) -> None:
    """A sign for each open box, lit if the dice would score in it, and a spot for each other."""
    if not canvas.region(_STRIP, (scene.advice, scene.offers)):
        return
    if scene.advice:
        canvas.centre(64, _STRIP_TOP + 1, scene.advice)
        return
    canvas.picture(0, _STRIP_TOP, art["open"])
    for box in range(BOXES):
        x, width = (9 * box, 8) if box < UPPER_BOXES else (10 * box - 1, 9)
        if not scene.game.card.is_open(box):
            canvas.fill(x, _STRIP_TOP, width, 9, 0)
            canvas.fill(x + 3, _STRIP_TOP + 4, 2, 2)
        elif scene.offers[box]:
            blit(canvas.bitmap, art["scoring"], x, _STRIP_TOP, x1=x, x2=x + width)


def _draw_foot(canvas: Canvas, art: Art, scene: Scene) -> None:
    """Under each die, its key or the arrow that says it is held."""
    game = scene.game
    if canvas.layout(_FOOT, scene.banner) and scene.banner is not None:
        half = 40 + 24 * scene.banner // 100
        canvas.plate(64 - half, _FOOT_TOP - 1, 2 * half, 9)
        canvas.centre(64, _FOOT_TOP, "NOW SCORE IT", PLAIN, True)
    for place in range(DICE if scene.banner is None else 0):
        x, held, pointed = place * DIE_PITCH, game.is_held(place), place == scene.cursor
        if canvas.region((x, _FOOT_TOP, _DIE, 7), (held, pointed)):
            if held:
                canvas.picture(x + 5, _FOOT_TOP, art["held"])
            else:
                canvas.text(x + 10, _FOOT_TOP, str(place + 1))
            if pointed:
                canvas.text(x, _FOOT_TOP, "▶")


def _draw_cheer(canvas: Canvas, art: Art, step: int) -> None:
    """Only the stars change, so no large area flashes."""
    if canvas.region(_HEAD, None):
        canvas.centre(64, 2, "YAHTZEE!", BIG)
    for place, (x, y) in enumerate(((1, 1), (10, 10), (111, 1), (120, 10))):
        stamp(canvas, x, y, art["stars"], (step // 2 + place) % 4)
    for place in range(DICE):
        stamp(canvas, place * DIE_PITCH + 8, _FOOT_TOP, art["stars"], (step // 2 - place) % 4)


def _draw_standings(canvas: Canvas, scene: Scene) -> None:
    game, seats = scene.game, scene.seats
    canvas.text(0, 0, f"TURN {game.round()}/{BOXES}")
    canvas.right(128, 0, "THROW 1")
    for player, seat in enumerate(seats):
        x, playing = 66 * player, player == game.player
        if playing:
            canvas.frame(x, 10, 62, 34)
            canvas.fill(x + 1, 11, 60, 10)
        canvas.centre(x + 31, 12, ("▶ " if playing else "") + seat.name, PLAIN, playing)
        canvas.centre(x + 31, 25, str(game.cards[player].total()), BIG)
    if len(seats) == 1:
        _draw_bonus(canvas, game.card)
    line = "Press # to throw" if not scene.seat().level else ""
    if game.turns:
        last, box = (game.player - 1) % len(seats), game.turns[-1][2]
        card = game.cards[last]
        line = f"{NAMES[box]} +{card.points[box]}"
        line += ", bonus!" if card.won_bonus_with(box) else ""
        line = line if len(seats) == 1 else f"{seats[last].name}: {line}"
    canvas.centre(64, 47, line)


def _draw_bonus(canvas: Canvas, card: Card) -> None:
    bonus = card.bonus()
    canvas.centre(97, 12, "Bonus")
    canvas.frame(70, 23, 54, 9)
    canvas.fill(72, 25, 50 * min(card.upper(), BONUS_AT) // BONUS_AT, 5)
    state = f"{card.upper()} of {BONUS_AT}" if bonus is None else "missed"
    canvas.centre(97, 35, f"won: +{BONUS}" if bonus else state)
