"""FRUITBANK through the key pins and the keyboard, read off panel memory."""

from dataclasses import replace

import pytest

from firmware.games.fruitbank import saves
from firmware.games.fruitbank import state as s
from firmware.games.fruitbank.reels import Reels, money
from firmware.storage.scores import Scores
from host_sim import stage
from host_sim.virtual.boards import BOARDS
from tests.support import AMBER, RED

UP, DOWN, RIGHT, LEFT, F1, F2, F10 = (
    "\x1b" + end for end in ("[A", "[B", "[C", "[D", "OP", "OQ", "[21~")
)


def at(boot, line=(0, 1, 2), stride=20, **fields):
    return boot(stage.with_machine(stage.machine(line, **fields)), "2", stride=stride)


def on_ladder(boot, stride=1):
    return at(boot, (1, 1, 1), stride, phase=s.WIN, rung=3)


def saved(rig):
    shelf = rig.saved("fruitbank")
    return saves.restore(shelf.get(saves.MACHINE), Reels(shelf.get(saves.OPTIONS)[:6]))


def line(rig):
    places = [(p, n) for n in range(8) for p in rig.pictures("fruitbank", f"symbol{n}")]
    return [symbol for (_, y), symbol in sorted(places) if y == 22]


def top_lit(rig):
    return rig.lit(104, 14)


def test_r1_the_splash_lasts_five_seconds_or_until_a_key(boot):
    rig = boot(None, "2")
    rig.run(4700)
    assert rig.shows("PRESS ANY KEY")
    rig.run(400)
    assert rig.shows("PLAY 30 CREDITS")
    assert boot(None, "2", "7").shows("PLAY 30 CREDITS")


def test_r2_u42_on_the_title_escape_exits_and_other_keys_play(boot):
    rig = boot(None, "2", "#")
    first = rig.panel.pixels()
    rig.run(500)
    assert rig.panel.pixels() != first, "the attract sequence runs"
    rig.press("0", "*", "*", "*")
    rig.keyboard("\x1b")
    assert rig.shows("CHOOSE")
    rig.press("2", "#")
    rig.keyboard("x")
    assert rig.shows("START") and rig.shows("30")


def trills(rig):
    rig.heard()
    rig.press("#")
    rig.run(1500)
    return [hertz for hertz in rig.heard() if hertz > 1000]


def test_r3_u41_trills_for_scores_that_are_damaged_or_cannot_be_saved(boot):
    rig = boot(None, "2")
    rig.run(2000)
    assert trills(rig) == []
    pitches = set()
    for seed in range(4):
        nvm = stage.used()
        stage.shelf(nvm, "fruitbank").put({saves.SCORES[30]: b"\x7fbroken"})
        rig = boot(nvm, "2", seed=seed)
        rig.run(2000)
        heard = trills(rig)
        assert len(heard) == 10 and rig.shows("hi-scores")
        pitches.add(heard[0])
    assert len(pitches) > 1
    rig = boot(None, "#", board=replace(BOARDS["pico"], lacks=frozenset({"nvm"})))
    rig.press("2")
    rig.run(2000)
    assert len(trills(rig)) == 20


def test_r10_u36_the_menu_has_50_credits_and_reelmaker(boot):
    rig = boot(None, "2", "#", "*", "2", "#")
    assert rig.shows("50") and saved(rig).credits == 50
    seeds = [saved(rig).reels.seed]
    for keys in ("", "*3#", "*4", ""):
        rig.keyboard("\x1b")
        rig.keyboard("y")
        rig.press(*keys, "#")
        seeds.append(saved(rig).reels.seed)
    assert seeds[0] == seeds[1] and len(set(seeds)) == 4


def test_r4_r5_u38_the_keyboards_cursor_moves_over_live_buttons(boot):
    rig = at(boot, holds_offered=1)
    rig.keyboard(UP)
    assert rig.shows("▶6")
    rig.keyboard(LEFT + " " + LEFT + "\r" + RIGHT + DOWN)
    assert saved(rig).held == 0b011 and rig.shows("▶START")
    rig.keyboard("   ")
    assert saved(rig).credits == 29, "START is not flashing while the reels spin"


def test_r6_r64_u34_loop_8_help_pauses_a_gamble_which_restarts_at_its_fastest(boot):
    rig = on_ladder(boot)
    rig.run(3500)
    rig.keyboard(RIGHT + F1)
    rig.press("9")
    assert rig.shows("Three alike pay") and rig.shows("£4.80")
    rig.press("9")
    assert rig.shows("Any left pair: 20p")
    rig.press("*")
    rig.run(500, lambda: top_lit(rig))
    start = rig.now
    rig.run(500, lambda: not top_lit(rig))
    assert rig.now - start < 90 and rig.shows("▶GAMBLE") and saved(rig).rung == 3


@pytest.mark.parametrize("key", [F2, "s"])
def test_r7_sound_toggles(boot, key):
    rig = at(boot)
    rig.keyboard(key)
    rig.heard()
    rig.press("#")
    rig.run(2000)
    assert rig.heard() == []
    rig.keyboard(key)
    assert rig.heard()


@pytest.mark.parametrize("key", [F10, "b", None])
def test_r8_u37_the_boss_key(boot, key):
    rig = at(boot)
    rig.press("#")
    rig.keyboard(key) if key else rig.press("*", ms=700)
    assert rig.tap.lines() == ["C:\\>_"] and rig.shows("C:\\>_")
    rig.heard()
    rig.run(2000)
    assert not any(rig.pins.lamps) and not rig.heard()
    rig.press("5")
    assert rig.shows("CHOOSE")
    rig.press("2")
    assert rig.shows("29")


def test_r8_the_boss_key_works_on_the_scores_but_not_on_the_loader(boot):
    rig = boot(None, "2")
    rig.keyboard(F10)
    assert rig.shows("PLAY 30 CREDITS")
    rig.press("*", "7", "7", "7", "#")
    assert rig.shows("Hi-scores")
    rig.keyboard("b")
    assert rig.shows("C:\\>_")


def test_r9_u40_escape_abandons_only_while_start_flashes_and_asks_first(boot):
    rig = on_ladder(boot, 20)
    rig.keyboard("\x1b")
    assert rig.shows("Resume")
    rig = at(boot, score=9999)
    rig.keyboard("\x1b")
    rig.press("#")
    assert saved(rig).score == 9999
    rig.keyboard("\x1b")
    rig.keyboard("y")
    assert rig.shows("JACKPOT £4.80") and not rig.saved("fruitbank").get(saves.MACHINE)


def test_r62_u26_u39_reels_scroll_smoothly_and_stop_left_to_right(boot):
    rig = at(boot, stride=1)
    assert line(rig) == [0, 1, 2]
    assert sum(len(rig.pictures("fruitbank", f"symbol{n}")) for n in range(8)) == 9
    frames = []
    rig.on_change = lambda: frames.append((rig.now, rig.panel.pixels()))
    rig.press("#")
    rig.run(1400)
    state = saved(rig)
    assert line(rig) == [state.reels.symbol(reel, state.stops[reel]) for reel in range(3)]

    def moves(x):
        strips = [(now, b"".join(p[y * 128 + x :][:20] for y in range(8, 48))) for now, p in frames]
        return [
            (b[0], a[1], b[1]) for a, b in zip(strips, strips[1:], strict=False) if a[1] != b[1]
        ]

    ends = [moves(x)[-1][0] for x in (36, 57, 78)]
    assert ends[0] + 200 < ends[1] < ends[2] - 200
    third = moves(78)
    assert len(third) / (third[-1][0] - third[0][0]) * 1000 >= 25
    shifts = [[n for n in range(1, 7) if a[: -20 * n] == b[20 * n :]] for _, a, b in third[:-2]]
    assert shifts.count([]) <= 1 and shifts[-1] < shifts[8], "down by a few pixels, then slower"


def test_r54_u38_a_key_flashes_when_live_and_is_steady_when_held(boot):
    rig = at(boot, holds_offered=1)
    rig.press("4")
    seen = set()
    for _ in range(12):
        rig.run(100)
        seen.add((rig.lamp("4"), rig.lamp("5"), rig.lamp("9"), rig.lit(36, 50), rig.lit(57, 50)))
    assert seen == {(RED, AMBER, 0, True, True), (RED, 0, 0, True, False)}


@pytest.mark.parametrize("stride", [1, 40])
def test_r63_flash_timing_comes_from_the_clock(boot, stride):
    rig = at(boot, stride=stride, phase=s.REPEAT, feature=s.SPINAWIN)
    turns = []
    while rig.now < 4800:
        rig.run(40)
        turns.append(rig.lit(40, 30))
    assert sum(a != b for a, b in zip(turns, turns[1:], strict=False)) in (19, 20, 21)


@pytest.mark.parametrize("late", [0, 150])
@pytest.mark.parametrize("top", [True, False])
def test_u10_the_panel_at_key_down_decides_however_late_the_key_is_read(boot, top, late):
    rig = on_ladder(boot)
    rig.run(999, lambda: top_lit(rig) != top)
    rig.run(999, lambda: top_lit(rig) == top)
    rig.run(55)  # the lamp is about to change
    assert top_lit(rig) == top
    rig.set_key("9", True)
    queue = rig.pins.scanners[0]._queue
    event = queue.pop()
    rig.run(late + 1)
    queue.append(event)
    rig.run(30)
    assert saved(rig).rung == (4 if top else 2)
    assert rig.shows("STOPPED ABOVE" if top else "STOPPED BELOW") and top_lit(rig) == top


def test_loop_8_a_held_key_gambles_once_and_a_cut_undoes_no_loss(boot):
    rig = on_ladder(boot)
    rig.run(999, lambda: top_lit(rig))
    rig.press("9", ms=4000)
    assert (saved(rig).rung, saved(rig).phase) == (4, s.WIN)
    rig.run(999, lambda: top_lit(rig))
    rig.run(999, lambda: not top_lit(rig))
    rig.run(10)
    rig.press("9")
    rig.restart("2")
    assert rig.shows("START") and rig.shows("60p")


def test_u34_no_gamble_is_lost_to_sleep(boot):
    rig = boot(
        stage.with_machine(stage.machine(phase=s.WIN, rung=3)), "2", settings=b"PARLOUR_SLEEP=3"
    )
    rig.run(3100)
    assert not rig.panel.on
    rig.press("9")
    assert rig.shows("COLLECT 60p") and saved(rig).rung == 3


def test_money_counts_up(boot):
    rig = at(boot, (2, 2, 2), phase=s.WIN, rung=4)
    rig.press("8")
    seen = {rig.run(50) or rig.tap.lines()[0].split()[0] for _ in range(12)}
    assert {"50p", "90p", "£1.00"} <= seen


def test_each_feature_has_its_own_tune_and_lamp_show(boot):
    shows = set()
    for which in range(4):
        rig = at(boot, stride=1, phase=s.REPEAT, feature=which)
        rig.wait_for("YES")
        rig.run(999, lambda rig=rig: rig.lit(40, 30))
        rig.press("9")
        rig.run(420)
        rig.heard()
        rig.run(500)
        assert rig.shows(s.FEATURES[which] + "!")
        shows |= {tuple(rig.heard()), max(rig.pins.lamps)}
    assert len(shows) == 8


def test_r49_stopareel_pauses_a_second_and_a_half(boot):
    rig = at(boot, phase=s.STOPPING, feature=s.STOPAREEL, count=1)
    rig.run(1200)
    rig.keyboard("s", 80)
    assert saved(rig).count == 1
    rig.run(200)
    assert saved(rig).count == 2
    rig.wait_for_key("8", "COLLECT")
    symbol = line(rig)[0]
    rig.press("8")
    rig.wait_for("REPEAT?")
    assert saved(rig).reels.symbol(1, saved(rig).stops[1]) == symbol


def test_one_space_too_many_spends_no_nudge(boot):
    rig = at(boot, phase=s.NUDGE_LADDER, feature=s.SUPERNUDGE, rung=2)
    for _ in range(3):
        rig.keyboard(" ")
    assert (saved(rig).phase, saved(rig).count) == (s.NUDGING, 2)


def test_u24_giving_up_nudges_asks_first(boot):
    rig = at(boot, phase=s.NUDGING, feature=s.SUPERNUDGE, count=99)
    assert rig.shows("∞")
    rig.press("8", "#")
    assert saved(rig).phase == s.NUDGING
    rig.press("8", "9", "#")
    rig.wait_for("REPEAT?")


def test_r57_r58_r59_a_hi_score_is_named_from_the_grid_and_saved(boot):
    rig = at(boot, phase=s.OVER, credits=0, score=2000)
    rig.press("3")
    assert rig.shows("↵", lit=True)
    rig.press("8", *"5" * 13, "2", "4", "#", "8", "6", "6", "#", "2", "4", "#")
    assert rig.shows("JJJJJJJJJJJA") and rig.shows("Hi-scores")
    rig.restart("2", "#", "*", "7", "7", "7", "#")
    assert rig.shows("JJJJJJJJJJJA") and rig.shows("£20.00")


def test_u35_ten_places_for_each_length_ties_below_and_no_zero(boot):
    table = Scores(b"")
    assert table.add("NIL", 0) is None
    assert [table.add(str(n), 100) for n in range(11)] == [*range(10), None]
    assert table.add("TOP", 101) == 0 and len(Scores(table.record()).entries) == 10
    rig = at(boot, phase=s.OVER, credits=0, length=50, score=20)
    rig.press(*"#" * 12)
    assert rig.shows("Your name"), "one who is still pressing START has not chosen a name"
    rig.keyboard("r2d2\r")
    assert rig.shows("R2D2")
    shelf = rig.saved("fruitbank")
    assert shelf.get(saves.SCORES[50]) and not shelf.get(saves.SCORES[30])
    rig = at(boot, phase=s.OVER, credits=0)
    rig.press("#")
    assert rig.shows("PLAY 30 CREDITS")


def test_a_whole_game(boot):
    rig = boot(None, "2", "#", "#", stride=200, board="macropad")
    while (keys := rig.tap.legends()).get("#") != "GO ON" and rig.now < 600_000:
        rig.press(*[key for key in "#198" if key in keys][:1])
        rig.run(400)
    assert saved(rig).credits == 0 and saved(rig).score and rig.shows(money(saved(rig).score))


@pytest.mark.parametrize(
    "fields",
    [
        {"phase": s.WIN, "rung": 8},
        {"phase": s.LETTERS},
        {"phase": s.CHOICE},
        {"phase": s.STRIP, "feature": s.SUPERNUDGE},
        {"phase": s.NUDGING, "feature": s.SUPERNUDGE, "count": 3},
        {"phase": s.COINS, "feature": s.CASHPLUS, "pot": 7, "count": 7},
        {"phase": s.REPEAT, "feature": s.SPINAWIN, "repeats": 9},
    ],
)
def test_no_large_area_flashes(boot, fields):
    rig = at(boot, stride=10, **fields)
    frames = [rig.run(20) or int.from_bytes(rig.panel.pixels(), "big") for _ in range(60)]
    flips = [(a ^ b).bit_count() for a, b in zip(frames, frames[1:], strict=False) if a != b]
    assert flips and sum(count > 8192 // 12 for count in flips) <= 6, "three flashes a second"
