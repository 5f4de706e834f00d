"""The loop's rest and spare time, the guard after a show, and keys around the restart."""

from dataclasses import replace
from pathlib import Path

import pytest

from firmware.storage.store import Shelf, Store
from host_sim import stage
from host_sim.virtual.boards import BOARDS
from tests.test_shell import PROBE, in_a_game

THINKER = PROBE | {
    "firmware/games/probe/game.py": Path(__file__).with_name("thinking_game.py").read_bytes()
}


def thinker(boot, nvm=None, **options):
    rig = boot(nvm, "1", files=THINKER, stride=0, **options)
    return rig, rig.tap.screen


def calls(owner, name):
    """A list that grows by the arguments of each call from now on."""
    made, original = [], getattr(owner, name)
    setattr(owner, name, lambda *args: made.append(args) or original(*args))
    return made


def test_an_idle_screen_sleeps_in_long_naps_and_its_lamps_keep_their_beat(boot):
    rig = boot(stride=0)
    rig.run(2000)
    naps, polls = calls(rig, "_nap"), calls(rig.tap.shell.host.device.keys, "poll")
    lamp = [rig.run(1) or bool(rig.lamp("#")) for _ in range(3000)]
    turns = [ms for ms in range(1, 3000) if lamp[ms] != lamp[ms - 1]]
    assert {turns[at + 1] - turns[at] for at in range(5)} == {500}
    assert len(naps) < 3000 / 8 and len(polls) < 25


@pytest.mark.parametrize("ms", range(2000, 2009, 3))
@pytest.mark.parametrize("by", ["key", "knob", "turn", "keyboard"])
def test_any_key_ends_the_rest(boot, by, ms):
    rig = boot(board="macropad", stride=0)
    rig.run(ms)
    before = rig.panel.changes
    if by == "turn":
        rig.turn(1)
    elif by == "keyboard":
        rig.type(b"9")
    else:
        rig.set_key("9" if by == "key" else "knob", True)
    rig.run(8)
    assert rig.panel.changes > before


def test_a_tune_keeps_its_beat_while_the_loop_rests(boot):
    rig = boot(stride=0)
    rig.run(2000)
    rig.tap.shell.host.play("35 c5 d5 . e5")
    rig.run(500)
    times = [ms for ms, _ in rig.tones]
    assert [ms - times[0] for ms in times] == [0, 35, 70, 105, 140]


def test_a_lone_escape_is_not_kept_waiting(boot):
    rig = boot(None, "4", stride=0)
    rig.run(2000)
    rig.type(b"\x1b")
    rig.run(60)
    assert "SETTINGS" in rig.tap.legends().values()


def test_spare_thought_runs_with_no_sleep_and_keys_are_answered_meanwhile(boot):
    rig, screen = thinker(boot)
    rig.press("6")
    naps, slices = calls(rig, "_nap"), screen.slices
    rig.run(1000)
    assert not naps and screen.slices > slices + 900
    rig.set_key("3", True)
    rig.run(8)
    assert screen.looks == 1


def test_spare_thought_never_comes_between_the_pictures_of_an_animation(boot):
    rig, screen = thinker(boot)
    rig.press("1", "6")
    rig.run(700)
    assert screen.pictures > 55 and screen.slices == 0
    rig.run(100)
    assert screen.slices


def test_there_is_no_spare_thought_under_a_menu_or_in_sleep(boot):
    rig, screen = thinker(boot, settings=b"PARLOUR_SLEEP = 1")
    rig.press("6", "*")
    slices = screen.slices
    rig.press("9")
    assert screen.slices == slices
    rig.press("*")
    rig.run(1200)
    slices = screen.slices
    rig.run(500)
    assert screen.slices == slices and not rig.panel.on


def nearly_full():
    nvm = stage.used()
    store = Store(nvm)
    while not store.nearly_full():
        Shelf(store, 14).put({1: b"%20d" % store.writes})
    return nvm


@pytest.mark.parametrize(("key", "not_before", "by"), [("4", 500, 900), ("6", 4700, 5300)])
def test_housekeeping_waits_for_thought_but_not_for_ever(boot, key, not_before, by):
    rig, _ = thinker(boot, nearly_full())
    erases = rig.nvm.erases
    rig.press(key)
    rig.run(not_before)
    assert rig.nvm.erases == erases
    rig.run(by - not_before)
    assert rig.nvm.erases == erases + 1


def test_the_heap_is_collected_after_thought_and_watched_during_it(boot):
    rig, screen = thinker(boot)
    rig.run(100)
    collections = calls(rig.gc, "collect")
    rig.press("5")
    assert 0 < screen.slices < 600 and not collections
    rig.run(2000)
    assert screen.slices == 600 and len(collections) == 1
    rig, _ = thinker(boot, settings=b"PARLOUR_DEBUG = 1")
    rig.gc.mem_free = lambda: 123
    rig.press("6")
    assert "heap free=123" in rig.serial.log


@pytest.mark.parametrize(("ms", "counts"), [(0, 0), (130, 0), (200, 1)])
@pytest.mark.parametrize("key", "#9")
def test_a_second_press_meant_as_hurry_does_nothing_final(boot, key, ms, counts):
    rig, screen = thinker(boot)
    rig.press("1", "#")
    rig.run(ms)
    rig.press(key)
    assert not screen.script and screen.rolls + screen.stops == counts


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("show", "12")
def test_the_guard_follows_a_show_that_ends_by_itself_onto_any_screen(boot, show, typed):
    rig, first = thinker(boot)
    press = rig.keyboard if typed else rig.press
    rig.press(show)
    rig.run(2000, lambda: not first.script)
    screen = rig.tap.screen
    rig.run(30)
    press("#")
    press("3")
    assert (screen.rolls, screen.looks) == (0, 1), "a harmless key still counts"
    rig.run(60)
    press("#")
    press("#")
    assert screen.rolls == 2 and (screen is first) == (show == "1")


@pytest.mark.parametrize("ms", [2**28 + 100, 2**29 - 20_000])
def test_a_show_of_days_ago_drops_no_key(boot, ms):
    rig, screen = thinker(boot, settings=b"PARLOUR_SLEEP = 0")
    rig.press("1", "#")
    rig.run(300)
    rig.press("3")
    rig.stride = 2**24
    rig.run(ms)
    rig.stride = 0
    rig.press("#")
    assert screen.rolls == 1


TWO_GAMES = PROBE | {"firmware/games/__init__.py": b"GAMES = (('probe', 'Probe', 14),) * 2"}


def paused(boot, **options):
    rig = boot(None, "1", "*", files=TWO_GAMES, stride=0, **options)
    return rig, rig.tap.shell


def test_the_launcher_looks_blind_until_it_can_listen(boot):
    rig, shell = paused(boot)
    rig.set_key("8", True)
    rig.run(100)
    assert rig.shows("ONE MOMENT") and not rig.shows("CHOOSE") and not any(rig.pins.lamps)
    rig.set_key("8", False)
    rig.run(20)
    assert rig.tap.shell is not shell and rig.shows("CHOOSE") and not rig.shows("ONE MOMENT")


@pytest.mark.parametrize("board", BOARDS)
def test_keys_that_were_read_before_the_restart_act_after_it(boot, board):
    rig, shell = paused(boot, board=board)
    for key in "82#":  # each before the last is up
        rig.set_key(key, True)
        rig.run(30)
    for key in "82#":
        rig.set_key(key, False)
    rig.run(100)
    assert rig.tap.shell is not shell and rig.shows("Threw")
    rig.press("*", "8")
    assert rig.shows("2", lit=True) and "SETTINGS" in rig.tap.legends().values()


def test_a_key_from_before_the_restart_does_nothing_final(boot):
    rig, _ = paused(boot)
    rig.set_key("8", True)
    rig.press("1", "3", "#")
    rig.set_key("8", False)
    rig.run(100)
    assert rig.shows("FOR GOOD")


@pytest.mark.parametrize("text", ["82#", "7\r2#", "7\r\n2#", "8\x1b[C\r\n#", "7\r\n\x1b[C\r\n#"])
def test_a_game_that_is_typed_for_in_the_pause_menu_starts_in_a_fresh_heap(boot, text):
    rig, shell = paused(boot)
    rig.keyboard(text)
    assert rig.tap.shell is not shell and rig.shows("Threw") and rig.tap.shell.host.typing
    rig.press("*", "8")
    assert rig.shows("2", lit=True)


def test_the_line_feed_of_the_enter_that_leaves_opens_no_game(boot):
    rig, shell = paused(boot)
    rig.keyboard("7\r\n")
    assert rig.tap.shell is not shell and "SETTINGS" in rig.tap.legends().values()


def test_a_stuck_key_only_puts_the_restart_off(boot):
    rig, shell = paused(boot)
    rig.set_key("8", True)
    rig.press("9")
    rig.run(4000)
    assert rig.tap.shell is shell and rig.shows("2", lit=True) and rig.shows("CHOOSE")
    rig.set_key("8", False)
    rig.run(50)
    assert rig.tap.shell is not shell and rig.shows("2", lit=True)


def test_a_knob_that_is_spun_through_the_restart_overfills_no_save(boot):
    rig, shell = paused(boot, board="macropad")
    rig.set_key("8", True)
    rig.run(30)
    rig.turn(100)
    rig.set_key("8", False)
    rig.run(200)
    assert rig.tap.shell is not shell and "SETTINGS" in rig.tap.legends().values()


def test_keys_that_a_power_cut_caught_in_the_restart_are_forgotten(boot):
    rig, _ = paused(boot)
    seen = []
    rig.nvm.on_write = seen.append
    rig.press("8+2")
    assert "SETTINGS" in boot(stage.Nvm(seen[0]), files=TWO_GAMES).tap.legends().values()


@pytest.mark.parametrize("version", [(10, 2, 1), (9, 1, 4)])
def test_a_macropad_is_lit_all_through_the_restart(boot, version):
    rig = boot(None, "1", board=replace(BOARDS["macropad"], version=version))
    lit, attach = [], rig.tap.attach
    rig.tap.attach = lambda module: lit.append(rig.panel.on) or attach(module)
    rig.press("*")
    assert len(lit) > 20 and all(lit)


def sleeping_fruit_machine(boot):
    rig = boot(stage.with_machine(stage.machine()), "2", settings=b"PARLOUR_SLEEP = 2")
    rig.run(3000)
    assert not rig.panel.on
    return rig


@pytest.mark.parametrize("text", ["\x1b[21~", "b"])
def test_the_boss_key_never_lights_up_a_sleeping_fruit_machine(boot, text):
    rig = sleeping_fruit_machine(boot)
    shown, command = set(), rig.panel.command
    rig.panel.command = lambda data: command(data) or shown.add(rig.panel.pixels())
    rig.keyboard(text)
    assert rig.shows("C:\\>_") and shown == {bytes(128 * 64), rig.panel.pixels()}
    assert not any(rig.pins.lamps)


@pytest.mark.parametrize(("ms", "hidden"), [(60, False), (700, True)])
def test_star_wakes_it_when_tapped_and_hides_it_when_held(boot, ms, hidden):
    rig = sleeping_fruit_machine(boot)
    rig.press("*", ms=ms)
    assert rig.panel.on and rig.shows("C:\\>_") == hidden and not rig.shows("Resume")


@pytest.mark.parametrize("asleep", [False, True])
def test_ctrl_c_stops_it_at_once_whether_it_rests_or_sleeps(boot, asleep):
    rig = in_a_game(boot, settings=b"PARLOUR_SLEEP = 3", stride=0)
    rig.run(3500 if asleep else 2000)
    rig.type(b"\x03")
    rig.run(20)
    assert "KeyboardInterrupt" in rig.serial.log and rig.panel.on != asleep


def test_a_lamp_show_keeps_its_steps_while_the_loop_rests(boot):
    rig = boot(stride=0)
    rig.run(2000)
    rig.tap.shell.host.lamp_show(0xFF0000, (0x800, 0x400), 900)
    rig.run(250)
    lamp = [rig.run(1) or bool(rig.lamp("1")) for _ in range(400)]
    turns = [ms for ms in range(1, 400) if lamp[ms] != lamp[ms - 1]]
    assert {turns[at + 1] - turns[at] for at in range(3)} == {90}


def test_a_key_is_soon_followed_by_a_collection_so_that_the_next_meets_none(boot):
    rig = boot(None, "4", "1", stride=0)  # with no sound, which would end the rest too
    rig.run(2000)
    collections = calls(rig.gc, "collect")
    rig.keyboard("9", wait=60)
    assert len(collections) == 1


def test_the_key_that_wakes_the_launcher_starts_no_self_test_however_long_it_is_held(boot):
    rig = boot(settings=b"PARLOUR_SLEEP = 9", stride=100)
    rig.run(10_000)
    rig.press("5", ms=3500)
    assert rig.shows("YAHTZEE")


def test_the_star_that_left_a_game_is_not_taken_for_a_held_boss_key(boot):
    rig = boot(stage.with_machine(stage.machine()), "3")
    rig.serial.stalled = True  # so that the restart is put off
    rig.press("*")
    rig.run(700)
    rig.keyboard("2", wait=300)
    assert "START" in rig.tap.legends().values()
