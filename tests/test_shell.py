"""The launcher, the menus, sleep and faults."""

from dataclasses import replace

import pytest

from firmware.games.yahtzee import saves as yahtzee
from host_sim import stage
from host_sim.paths import ROOT_FILES
from host_sim.virtual.boards import BOARDS
from host_sim.virtual.flash import Nvm
from tests.support import AMBER, BLUE


def in_yahtzee(boot, **options):
    return boot(stage.with_yahtzee(stage.yahtzee_game()), "1", **options)


def test_only_the_first_start_shows_the_key_map(boot):
    rig = boot(Nvm())
    assert rig.shows("THESE ARE YOUR KEYS") and rig.shows("SETTINGS")
    rig.press("*")
    assert rig.pictures("shell", "backgammon")
    rig.restart()
    assert not rig.shows("THESE ARE YOUR KEYS")


def test_one_statement_feeds_hints_lamps_key_map_and_legends(boot):
    rig = in_yahtzee(boot)
    assert rig.tap.legends() == {"*": "MENU", "0": "HELP", "#": "THROW"}
    assert rig.pins.lamps == [0] * 9 + [BLUE, BLUE, AMBER] and rig.shows("THROW")
    before = rig.panel.pixels(), bytes(rig.nvm.memory)
    rig.press(*"123456789")
    assert (rig.panel.pixels(), bytes(rig.nvm.memory)) == before, "a dead key changes nothing"
    rig.press("0")
    assert rig.tap.lines()[3] == "* MENU 0 HELP # THROW"


@pytest.mark.parametrize("keys", ["1", "2#", "3", "4"])
def test_field_games_are_loaded_when_opened_and_unloaded_when_left(boot, keys):
    rig = boot()
    rig.run(1000)
    modules = rig.tap.shell.leave_game.__globals__["modules"].sys.modules
    before, children = set(modules), set(vars(modules["firmware.games"]))
    assert not any(name.count(".") > 2 for name in before)
    rig.press(*keys)
    assert set(modules) > before
    rig.keyboard("\x1b")
    assert set(modules) == before and set(vars(modules["firmware.games"])) == children


def test_leaving_keeps_the_game_and_abandoning_asks_first(boot):
    rig = in_yahtzee(boot)
    rig.press("#", "*")
    assert [line.split()[1] for line in rig.tap.lines()[1:6]] == [
        *("Resume", "Help", "Scores", "Sound", "Abandon")
    ]
    rig.press("7", "#", "1")
    assert rig.shows("THROW 1 ✓")
    rig.press("*", "5", "#", "*", "5", "5", "*")
    assert rig.shows("THROW 1 ✓")
    rig.press("*", "5", "9", "#")
    assert rig.shows("One player") and not rig.saved("yahtzee").get(yahtzee.SEATS)


def test_settings_take_effect_and_are_kept(boot):
    rig = boot(None, "4", "9", "7")
    contrast = rig.panel.contrast
    assert rig.heard()
    rig.press("1", "2", "3")
    assert rig.pins.lamps == [0x3F3F3F] * 12, "the brightest is a quarter of full"
    rig.press("3")
    rig.heard()
    rig.restart("9")
    assert rig.panel.contrast > contrast and not any(rig.pins.lamps) and not rig.heard()


@pytest.mark.parametrize("board", BOARDS)
def test_field_it_dims_then_sleeps_and_the_waking_key_makes_no_move(boot, board):
    rig = in_yahtzee(boot, board=board, stride=1000)
    picture, contrast = rig.panel.pixels(), rig.panel.contrast
    rig.run(61_000)
    assert rig.panel.contrast < 9 and rig.panel.on
    rig.run(120_000)
    assert not rig.panel.on and not any(rig.pins.lamps)
    rig.press("#")
    assert (rig.panel.pixels(), rig.panel.contrast) == (picture, contrast) and rig.lamp("0")


@pytest.mark.parametrize("ms", [65_300, 2**28 + 65_300, 2**29 + 65_300])
def test_field_timing_holds_across_the_tick_wrap_and_days_of_uptime(boot, ms):
    rig = in_yahtzee(boot, settings=b"PARLOUR_SLEEP = 0", stride=2**24)
    rig.run(ms - rig.now)
    rig.stride = 0
    rig.press("#")
    assert not rig.shows("THROW 1 ✓")
    rig.run(450)
    assert rig.shows("THROW 1 ✓")


def test_field_unseeded_dice_differ_at_each_power_on(boot):
    seeds = {boot(None, "1", "1", "#", seed=None).saved("yahtzee").get(0)[:6] for _ in range(3)}
    assert len(seeds) == 3


def test_field_keys_work_while_a_tune_plays(boot):
    rig = boot(None, "2", stride=0)
    rig.run(300)
    assert rig.pins.tone()
    rig.press("#")
    assert rig.shows("PLAY 30 CREDITS")
    rig.run(1500)
    assert not rig.pins.tone()


def test_field_a_computer_touching_the_drive_restarts_nothing(boot):
    rig = in_yahtzee(boot)
    rig.press("#")
    assert not rig.supervisor.runtime.autoreload and not rig.drive.writable


def test_field_two_keys_at_once_are_two_presses(boot):
    rig = in_yahtzee(boot)
    rig.press("#")
    rig.run(600)
    rig.press("1+5")
    assert len(rig.pictures("yahtzee", "held")) == 2


def test_the_keyboard_and_the_encoder_work_menus(boot):
    rig = boot(board="macropad")
    rig.turn(-2)
    rig.run(100)
    rig.press("knob")
    assert rig.shows("Quick game", lit=True)
    rig.keyboard("\x1b[B\x1bOB\x1b[A\r\n")
    assert rig.shows("SET 1")
    rig.keyboard("\x1b*")
    assert rig.pictures("shell", "yahtzee")


def test_a_board_without_nvm_says_so_and_plays_on(boot):
    rig = boot(board=replace(BOARDS["pico"], lacks=frozenset({"nvm", "ulab"})))
    assert rig.shows("it cannot save.")
    rig.press("#", "1", "1", "#", "#", "*", "7", "#", "1")
    assert rig.shows("THROW 1 ✓")


def test_a_save_that_crashes_its_game_cannot_trap_the_player(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game()))
    play = "firmware/games/yahtzee/play.py"
    rig.drive.files[play] += b"\nPlay.draw = lambda *_: 1 // 0\n"
    for way_on in ("#", "5"):
        rig.press("1")
        assert rig.shows("Fault in Yahtzee") and rig.shows("ZeroDivisionError")
        assert "Traceback" in rig.serial.log and rig.tap.faults.pop()
        rig.press(way_on)
    rig.press("9", "#", "1")
    assert rig.shows("One player")


def test_debug_lines(boot):
    rig = boot(None, "3", "*", settings=b"PARLOUR_DEBUG = 1")
    ready = [line.split()[1] for line in rig.serial.log.splitlines() if line.startswith("ready")]
    assert ready == ["launcher", "backgammon", "launcher"] and "heap free=" in rig.serial.log
    assert boot(None, "3").serial.log == ""


@pytest.mark.parametrize("keys", ["", "1", "2#", "3"])
def test_every_help_page_fits(boot, keys):
    rig = boot(None, *keys, "0")
    pages = int(rig.tap.lines()[-1].rpartition("/")[2])
    seen = {rig.press("#") or rig.panel.pixels() for _ in range(pages)}
    assert len(seen) == pages > 3 and not rig.tap.misprints


def test_the_manuals_fourth_game_is_one_folder_and_one_entry(boot):
    manual = (ROOT_FILES / "docs" / "architecture.md").read_text(encoding="utf-8")
    files = dict(boot().drive.files)
    files["firmware/games/tally/__init__.py"] = b""
    files["firmware/games/tally/game.py"] = manual.split("```python")[1].split("```")[0].encode()
    files["firmware/games/__init__.py"] += b"GAMES += (('tally', 'Tally', 5),)"
    files["firmware/shell/art.bin"] += b"\x05\x01\x01tally\x01"
    rig = boot(None, "4", *"#" * 12, files=files)
    rig.restart("7")
    assert rig.shows("SETTINGS")
    rig.press("4")
    assert rig.shows("12") and rig.shows("ONE MORE")
