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


@pytest.mark.parametrize("wiring", WIRINGS)
def test_any_boxes_reach_the_panel_as_they_were_filled(boot, wiring):
    board, settings = WIRINGS[wiring]
    rig, chance = boot(None, board=board, settings=settings), random.Random(wiring)
    canvas, wanted = rig.tap.canvas, bytearray(rig.panel.pixels())
    for _ in range(150):
        for _ in range(chance.randint(1, 4)):
            x, y, ink = chance.randrange(128), chance.randrange(64), chance.randrange(2)
            width = chance.randint(1, min(chance.choice([3, 128]), 128 - x))
            height = chance.randint(1, 64 - y)
            canvas.fill(x, y, width, height, ink)
            for at in range(128 * y + x, 128 * (y + height), 128):
                wanted[at : at + width] = bytes([ink]) * width
        canvas.send()
        assert rig.panel.pixels() == wanted


def test_a_hint_line_that_is_changed_equals_one_drawn_afresh(boot):
    rig, chance = boot(None), random.Random(1)
    canvas, line = rig.tap.canvas, rig.tap.shell._hints
    choices = [
        (keys, label, flags)
        for keys in ("", "#", "456")
        for label in ("GO", "NO", "A LONG WAY ROUND")
        for flags in (1, 2)
    ]
    bindings = []
    for _ in range(300):
        bindings = bindings[: chance.choice([1, 2, 6, 6, 6])] + chance.choices(choices, k=2)
        bindings[chance.randrange(len(bindings))] = chance.choice(choices)
        shown, flash_on = bindings[: chance.choice([0, 1, 9, 9])], chance.random() < 0.5
        line.draw(canvas, shown, flash_on)
        changed = canvas.copy_rows(56, 64)
        canvas.fill(0, 56, 128, 8, 0)
        type(line)().draw(canvas, shown, flash_on)
        assert changed == canvas.copy_rows(56, 64)


def test_circuitpython_9_1_refreshes_through_displayio(boot):
    old, new = boot(None, "9", board=replace(PICO, version=(9, 1, 4))), boot(None, "9")
    assert old.panel.pixels() == new.panel.pixels()
    assert old.panel.pixels_sent > new.panel.pixels_sent
