"""Clicks on the screens that every game shares."""

import random

import pytest

from firmware.shell.launcher import Launcher
from firmware.ui import letters, menu
from host_sim import pointer
from host_sim.pointer import common
from host_sim.pointer.aim import is_a
from host_sim.views.hands import Hands
from host_sim.virtual.flash import Nvm

SETTINGS_TILE, YES, NO = (112, 15), (85, 50), (43, 50)


def click_row(rig, row):
    pointer.click(rig, 60, menu.TOP + row * menu.PITCH + 4)


_IN_PLACE_OF_SETTINGS = """
from collections import namedtuple
from firmware.ui.letters import LetterGrid
from firmware.ui.menu import Menu, Question
from firmware.ui.scoreboard import Scoreboard

def settings_menu(host):
    question = Question(host, "Really?", lambda: print("yes"))
    return {}
"""


@pytest.fixture
def showing(boot):
    """Opens a shared screen by itself. It prints what is chosen."""

    def open_it(screen):
        source = _IN_PLACE_OF_SETTINGS.format(screen).encode()
        return boot(None, "7", "#", files={"firmware/shell/settings.py": source})

    return open_it


def test_a_tile_opens_and_a_row_is_chosen(boot):
    rig = boot()
    pointer.click(rig, *SETTINGS_TILE)
    assert rig.shows("Settings") and rig.shows("on")
    click_row(rig, 0)
    assert rig.shows("off")
    click_row(rig, 4)
    assert rig.shows("WWIV Backgammon.")
    pointer.click(rig, 60, 30)
    assert rig.shows("Settings")


def test_the_first_starts_key_map_is_a_keypad(boot):
    rig = boot(Nvm())
    pointer.click(rig, 5, 27)
    assert rig.shows("Contrast")


def test_the_scroll_bar_turns_a_long_menu_and_rows_follow(showing):
    items = '[(f"Item {n}", "", lambda n=n: print(n)) for n in range(12)]'
    rig = showing(f'Menu(host, "Twelve", lambda: {items})')
    pointer.click(rig, 60, 3)
    pointer.click(rig, 126, 50)
    assert rig.shows("Item 5") and rig.shows("Item 9") and not rig.serial.log
    click_row(rig, 2)
    pointer.click(rig, 126, 14)
    click_row(rig, 1)
    assert rig.serial.log == "7\n1\n"


def test_the_hint_lines_keys_are_buttons(boot):
    rig = boot()
    hits = []
    for x in range(0, 128, 2):
        pressed = list(common.click(rig.tap.screen, x, 60))
        if pressed not in hits:
            hits.append(pressed)
            assert not pressed or any(rig.lit(x + across, 57) for across in range(5))
    assert hits == [["7"], ["9"], ["#"], ["0"], []]


def test_help_turns_on_at_the_right_and_back_at_the_left(boot):
    rig = boot(None, "0")
    pointer.click(rig, 100, 30)
    assert rig.shows("PAGE 2/")
    pointer.click(rig, 10, 30)
    assert rig.shows("PAGE 1/")


@pytest.mark.parametrize(
    ("place", "still_open", "said"), [(YES, False, "yes\n"), (NO, False, ""), ((60, 10), True, "")]
)
def test_a_question_is_answered_only_on_its_buttons(showing, place, still_open, said):
    rig = showing("question")
    pointer.click(rig, *place)
    assert (rig.shows("Really?"), rig.serial.log) == (still_open, said)


def test_a_double_click_does_not_answer_the_question_that_it_raised(showing):
    rig = showing('Menu(host, "Risks", lambda: [("Abandon", "", lambda: host.push(question))] * 5)')
    hands = Hands(rig)
    for _ in range(2):
        hands.click(*YES)
        rig.run(150)
    assert rig.shows("Really?") and not rig.serial.log
    rig.run(500)
    hands.click(*YES)
    assert rig.serial.log == "yes\n"


def test_a_name_is_spelt_by_clicks_with_a_double_letter(showing):
    rig = showing('LetterGrid(host, "Name", "OLD", 8, print)')
    hands = Hands(rig)
    for letter in "2_ANNX←↵":
        left, top, width, height = letters.cell_box(letters.CELLS.index(letter))
        hands.click(left + width // 2, top + height // 2)
    assert rig.serial.log == "2 ANN\n"


@pytest.mark.parametrize(("count", "next_shown"), [(7, "NAME6"), (2, "SETTINGS")])
def test_a_score_table_turns_or_closes(showing, count, next_shown):
    entries = [(f"NAME{n}", 99 - n, False) for n in range(count)]
    rig = showing(f'Scoreboard(host, "Best", namedtuple("Scores", "entries")({entries}))')
    pointer.click(rig, 60, 30)
    assert rig.shows(next_shown) and not rig.shows("NAME0")


def test_a_click_wakes_the_handheld_and_makes_no_move(boot):
    rig = boot(settings=b"PARLOUR_SLEEP = 3")
    launcher = rig.panel.pixels()
    rig.run(4000)
    assert not any(rig.panel.pixels())
    pointer.click(rig, *SETTINGS_TILE)
    rig.run(100)
    assert rig.panel.pixels() == launcher


@pytest.mark.parametrize("tile", range(3))
def test_random_clicks_get_into_a_game_and_break_nothing(boot, tile):
    rig, chooser, pictures = boot(), random.Random(tile), set()
    for _ in range(150):
        if is_a(rig.tap.screen, Launcher):
            pointer.click(rig, 32 * tile + 16, 15)
        pointer.click(rig, chooser.randrange(128), chooser.randrange(64))
        rig.run(chooser.choice([20, 400]))
        pictures.add(rig.panel.pixels())
    assert len(pictures) > 15 and not rig.tap.faults
