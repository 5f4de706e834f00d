"""Acts out what has happened, by the clock. It changes the scene, never the game."""

from __future__ import annotations

from firmware.games.yahtzee.rules import DICE, YAHTZEE, scores
from firmware.games.yahtzee.view import NAMES
from firmware.ui.screen import FRAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.yahtzee.scene import Scene
    from firmware.ui.screen import Screen, Script

PACE_MS = 750
_SPIN_MS, _FIRST_LANDING_MS, _NEXT_LANDING_MS, _CHEER_MS = 35, 210, 70, 1500
_RATTLE = "35 e4 . g4 . d4 . a4 . f4 . c5 . e5"
_SCORED, _ZERO, _BONUS_WON = "60 g5 c6", "90 e4 c4", "70 c5 e5 g5 c6 . g5 c6 -"
_FANFARE = "85 g5 g5 g5 c6 - - g5 c6 e6 - c6 e6 g6 - - -"
_WHIRL = (0x900, 0x420, 0x204, 0x049, 0x012, 0x0A0)


def tumble(screen: Screen, scene: Scene) -> Script:
    """The loose dice spin, and land from the left."""
    game = scene.game
    moving = [place for place in range(DICE) if not game.is_held(place)]
    scene.dice, scene.thrown, scene.cursor, scene.showing = game.dice, True, None, game.player
    scene.remark, scene.forecast, scene.advises_stick = "", 0, False
    screen.host.play(_RATTLE)
    for gone in screen.frames(_FIRST_LANDING_MS + _NEXT_LANDING_MS * (len(moving) - 1)):
        if scene.hurried:
            break
        landed = max((gone - _FIRST_LANDING_MS) // _NEXT_LANDING_MS + 1, 0)
        scene.spins = {place: gone // _SPIN_MS + place for place in moving[landed:]}
        yield FRAME
    scene.reset()


def five_alike(scene: Scene) -> bool:
    return scores(scene.game.dice)[YAHTZEE] > 0


def cheer(screen: Screen, scene: Scene) -> Script:
    screen.host.play(_FANFARE)
    screen.host.lamp_show(0xFFFFFF, _WHIRL, _CHEER_MS)
    scene.reset()
    scene.remark = "FIVE ALIKE!"
    for gone in screen.frames(_CHEER_MS):
        scene.cheer = gone // 150
        yield FRAME
    scene.reset()


def score(screen: Screen, scene: Scene, box: int, points: int, bonus: bool) -> None:
    screen.host.play(_BONUS_WON if bonus else _SCORED if points else _ZERO)
    scene.chosen, scene.previews, scene.forecast = box, None, 0
    scene.remark = f"{NAMES[box]} {points}" + (" + BONUS!" if bonus else "")
