"""A heap that earlier screens have used up is renewed, and the game goes on."""

import pytest

from host_sim import stage
from tests.backgammon.panel import V_ACE, at, move, saved


def restarts(rig):
    """A list that grows by one with each soft restart from now on."""
    seen, original = [], rig._runtime

    def runtime():
        seen.append(rig.now)
        rig.gc.mem_free = lambda: 99_999
        return original()

    rig._runtime = runtime
    return seen


@pytest.mark.parametrize(("free", "count"), [(99_999, 0), (40_000, 1)])
def test_the_board_opens_in_a_fresh_heap_if_it_must_with_the_same_dice_and_keys(boot, free, count):
    rig = boot(None, "3", "1")
    seen, rig.gc.mem_free = restarts(rig), lambda: free
    rig.press("4", "#")
    rig.run(2000)
    assert len(seen) == count and saved(rig).playing()
    rig.press("#")
    assert saved(rig).roll == (4, 1)


def test_the_door_opens_after_the_restart_and_only_then(boot):
    rig = boot(None, "3")
    seen, rig.gc.mem_free = restarts(rig), lambda: 60_000
    rig.press("5")
    rig.wait_for("Text door")
    assert len(seen) == 1 and rig.tap.legends() == {"*": "CLOSE THE DOOR"}
    rig.restart("3")
    assert rig.shows("Quick game")


def test_a_short_heap_is_not_renewed_for_ever(boot):
    rig = boot(stage.with_match(stage.match(roll=(3, 1), **V_ACE)))
    seen, original = [], rig._runtime
    rig._runtime, rig.gc.mem_free = lambda: seen.append(1) or original(), lambda: 9000
    rig.press("3")
    rig.run(3000)
    assert len(seen) == 1 and rig.tap.legends()["8"] == "HINT"


def test_keys_that_are_pressed_through_the_restart_bring_no_other(boot):
    rig = boot(stage.with_match(stage.match(roll=(3, 1), **V_ACE)))
    seen, original = [], rig._runtime
    rig._runtime, rig.gc.mem_free = lambda: seen.append(1) or original(), lambda: 9000
    rig.keyboard("3" + "9" * 8)
    move(rig, "1", "3", "#")
    rig.run(9000)
    assert len(seen) == 1 and saved(rig).decisions == 1


def test_the_restart_for_the_computer_waits_until_the_moves_are_saved(boot):
    rig = at(boot, roll=(3, 1), **V_ACE)
    move(rig, "1")
    seen, rig.gc.mem_free = restarts(rig), lambda: 20_000
    move(rig, "0", "*", "3")
    assert rig.shows("IS THIS OK?") and not seen
    rig.press("#")
    rig.run(5000)
    assert len(seen) == 1 and saved(rig).side == 0 and saved(rig).decisions == 1


def test_a_game_that_runs_out_of_memory_starts_again_from_its_saves(boot):
    def fail(key):
        raise MemoryError

    rig = at(boot, roll=(3, 1))
    move(rig, "9")
    seen, rig.tap.screen.press = restarts(rig), fail
    move(rig, "9")
    assert len(seen) == 1 and "MemoryError" in rig.serial.log and rig.tap.legends()["8"] == "HINT"


def test_with_no_room_to_say_so_it_comes_back_at_the_launcher(boot, monkeypatch):
    def fail(_):
        raise MemoryError

    rig = at(boot, roll=(3, 1))
    seen, rig.tap.screen.press = restarts(rig), fail
    monkeypatch.setattr(rig.tap.shell.host.device.console, "write", fail)
    move(rig, "9")
    assert len(seen) == 1 and "CHOOSE" in rig.tap.legends().values() and saved(rig).roll == (3, 1)
