"""Sending the display by pages, and through displayio where that cannot be done."""

import random
from dataclasses import replace

import pytest

from host_sim import stage
from host_sim.virtual.boards import BOARDS

PICO, MACROPAD = BOARDS["pico"], BOARDS["macropad"]
WIRINGS = {
    "SSD1306 on I2C": (PICO, b""),
    "SH1106 on I2C": (replace(PICO, controller="sh1106"), b"PARLOUR_DISPLAY = sh1106"),
    "SSD1306 on SPI": (replace(MACROPAD, controller="ssd1306"), b"PARLOUR_DISPLAY = ssd1306"),
    "SH1106 on SPI": (MACROPAD, b""),
}


def pictures(boot, board, settings, game):
    rig = boot(stage.fullest(), board=board, settings=settings, stride=60)
    seen = []
    for key in "9*" + game + "".join(random.Random(game).choices("##179", k=12)) + "**8":
        rig.press(key)
        seen.append(rig.panel.pixels())
    return seen, rig.panel.pixels_sent


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize(("wiring", "game"), list(zip(WIRINGS, "1233", strict=True)))
def test_pages_and_displayio_give_the_same_panel_memory(boot, wiring, game, rotation):
    board, settings = WIRINGS[wiring]
    settings += b"\nPARLOUR_ROTATION = %d" % rotation
    by_pages, few = pictures(boot, board, settings, game)
    plainly, many = pictures(boot, replace(board, lacks=frozenset({"bitops"})), settings, game)
    assert by_pages == plainly and len(set(by_pages)) > 4 and few < many


@pytest.mark.parametrize("wiring", WIRINGS)
def test_every_wiring_shows_the_same_picture_and_can_turn_it_over(boot, wiring):
    board, settings = WIRINGS[wiring]
    upright = boot(None, "9").panel.pixels()
    assert boot(None, "9", board=board, settings=settings).panel.pixels() == upright
    turned = boot(None, "9", board=board, settings=settings + b"\nPARLOUR_ROTATION = 180")
    assert turned.panel.pixels() == upright[::-1]


def test_circuitpython_9_1_refreshes_through_displayio(boot):
    old, new = boot(None, "9", board=replace(PICO, version=(9, 1, 4))), boot(None, "9")
    assert old.panel.pixels() == new.panel.pixels()
    assert old.panel.pixels_sent > new.panel.pixels_sent
