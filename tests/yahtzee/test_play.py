"""Yahtzee through the key pins, read off panel memory."""

import pytest

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.rules import Game, scores
from firmware.games.yahtzee.saves import Seat
from firmware.storage.scores import Scores
from host_sim import stage
from host_sim.virtual.flash import Nvm
from tests.support import AMBER, BLUE, RED
from tests.yahtzee.test_rules import second_opinion

TABLE = "firmware/games/yahtzee/table.bin"


def dice(rig):
    found = [(x, face) for face in range(1, 7) for x, _ in rig.pictures("yahtzee", f"die{face}")]
    return [face for _, face in sorted(found)]


def held(rig):
    return [x // 16 + 1 for x, _ in rig.pictures("yahtzee", "held")]


def throw(rig):
    rig.press("#")
    rig.run(600)


def first_throw(wanted):
    """A new game whose first throw passes this test."""
    for seed in range(99_999):
        trial = stage.yahtzee_game(seed=b"%d" % seed)
        if trial.throw() and wanted(trial.dice):
            return stage.with_yahtzee(Game(trial.seed, 1))
    raise LookupError


def test_a_first_throw_is_four_presses_from_the_very_first_start(boot):
    rig = boot(Nvm(), "1", "1", "#")
    throw(rig)
    assert len(dice(rig)) == 5


@pytest.mark.parametrize(("board", "players"), [("pico", 1), ("macropad", 2)])
def test_rules_1_and_13_a_whole_game(boot, board, players):
    rig = boot(None, "1", str(players), *"#" * players, board=board, stride=60)
    cards = [[] for _ in range(players)]
    for box in range(13):
        for card in cards:
            rig.wait_for_key("#", "THROW")
            assert rig.shows(f"TURN {box + 1}/13")
            throw(rig)
            rig.press("1", "2")
            throw(rig)
            rig.wait_for_key("9", "STICK")
            card.append(second_opinion(dice(rig))[box])
            rig.press("9", "9", "#")
    rig.wait_for_key("8", "COACH")
    totals = [sum(card) + 35 * (sum(card[:6]) >= 63) for card in cards]
    assert all(rig.shows(str(total)) for total in totals)
    assert rig.shows(
        "Game over" if players == 1 else ["ONE", "TWO"][totals[1] > totals[0]] + " wins"
    )
    rig.restart("1", "#")
    assert rig.shows("Best scores") and rig.shows(str(max(totals)))
    assert len(Scores(rig.saved("yahtzee").get(saves.SCORES)).entries) == players


def test_rule_1_names_have_five_letters_and_are_offered_again(boot):
    rig = boot(None, "1", "1")
    rig.keyboard("barbara\r")
    assert rig.shows("BARBA") and not rig.shows("BARBAR")
    rig.press("*", "5", "9", "#", "1")
    assert rig.shows("YOUR NAME") and rig.shows("BARBA")


def test_rules_2_3_and_10_throwing_and_holding(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game()), "1")
    assert rig.shows("THROW 1") and not rig.shows("THROW 1 ✓") and dice(rig) == []
    assert (rig.lamp("#"), rig.lamp("1")) == (AMBER, 0)
    rig.heard()
    rig.keyboard(" ")
    assert len(dice(rig)) < 5, "they are still tumbling"
    rig.run(600)
    assert rig.shows("THROW 1 ✓") and len(rig.heard()) > 3
    first = dice(rig)
    rig.press("2", "4", "5", "5")
    assert held(rig) == [2, 4]
    assert [rig.lamp(key) for key in "123456"] == [BLUE, RED, BLUE, RED, BLUE, 0]
    throw(rig)
    assert rig.shows("THROW 2 ✓") and held(rig) == [2, 4]
    assert dice(rig)[1::2] == first[1::2] and dice(rig) != first


def test_rules_4_6_and_9_the_z88s_keys(boot):
    rig = boot(first_throw(lambda dice: sorted(dice) == [4, 4, 6, 6, 6]), "1")
    rig.keyboard(" ", 700)
    rig.keyboard("s ")
    assert rig.shows("PICK A BOX:") and rig.shows("THROW 1 ✓")
    for key, question in [
        ("6", "SIXES 18?"),
        ("4", "FOURS 8?"),
        ("t", "THREE OF A KIND 26?"),
        ("F", "FOUR OF A KIND 0?"),
        ("l", "LOW STRAIGHT 0?"),
        ("S", "HIGH STRAIGHT 0?"),
        ("y", "YAHTZEE 0?"),
        ("c", "CHANCE 26?"),
    ]:
        rig.keyboard(key)
        assert rig.shows(question)
        rig.keyboard("n")
        assert rig.shows("PICK A BOX:")
    rig.keyboard("h")
    assert rig.shows("HOUSE", lit=True)
    rig.keyboard("Y")
    assert rig.shows("TURN 2/13") and rig.shows("25")


def test_rules_11_and_13_filled_boxes_have_spots_and_open_ones_previews(boot):
    rig = boot(first_throw(lambda dice: sorted(dice) == [4, 4, 6, 6, 6]), "1")
    throw(rig)
    assert rig.shows("+18") and not rig.lit(33, 19)
    rig.press("9", "6", "#")
    throw(rig)
    assert rig.shows("18/63") and not rig.shows("+18") and rig.lit(33, 19)
    rig.press("9", "6")
    assert rig.shows("PICK A BOX:"), "a filled box cannot be chosen"


def test_rule_11_a_bonus_out_of_reach_gets_its_spot(boot):
    game = stage.yahtzee_game()
    for box in (5, 4, 3):
        game.throw(), game.stick(), game.fill(box)
    assert game.card.open & 7 and game.card.bonus() == 0
    rig = boot(stage.with_yahtzee(game), "1")
    assert rig.lit(33, 27) and not rig.shows("/63")


def test_rules_10_and_13_either_card_can_be_looked_at(boot):
    game = stage.yahtzee_game(2, 1)
    rig = boot(stage.with_yahtzee(game), "1")
    assert rig.shows("BOB", lit=True) and rig.lit(82, 44) and not rig.lit(82, 36)
    own = rig.panel.pixels()
    rig.press("7")
    assert rig.shows("ANN", lit=True) and rig.lit(82, 44)
    assert rig.panel.pixels()[: 32 * 128] != own[: 32 * 128]
    rig.press("7")
    assert rig.panel.pixels() == own


def finished(rig_boot, totals):
    """The results screen for these totals, which no short search would find."""
    rig = rig_boot(stage.with_yahtzee(stage.yahtzee_game(2, 26)), "1")
    rig.tap.screen._totals = totals
    rig.press("0", "*")
    return rig


@pytest.mark.parametrize(
    ("total", "good", "excellent"), [(200, 0, 0), (201, 1, 0), (300, 1, 0), (301, 0, 1)]
)
def test_rule_12_over_200_is_good_and_over_300_excellent(boot, total, good, excellent):
    rig = finished(boot, [total, 5])
    assert (rig.shows("Good!"), rig.shows("Excellent!")) == (good, excellent)


def test_rule_12_help_has_the_scoring_table_and_the_advice(boot):
    rig = boot(None, "1", "5")
    pages = []
    for _ in range(8):
        pages += rig.tap.lines()
        rig.press("9")
    assert {"HOUSE: three and two 25", "Secure the bonus early."} <= set(pages)


def test_rule_13_a_tie_is_a_draw_and_a_rematch_swaps_who_starts(boot):
    rig = finished(boot, [222, 222])
    assert rig.shows("A draw")
    rig.press("1")
    game, seats = saves.restore(rig.saved("yahtzee").get)
    assert [seat.name for seat in seats] == ["BOB", "ANN"] and not game.turns
    assert rig.shows("BOB", lit=True)


def test_one_press_too_many_scores_nothing_and_throws_nothing(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game()), "1", "#", "#")
    rig.run(600)
    assert rig.shows("THROW 1 ✓")
    for _ in range(5):
        throw(rig)
    assert rig.shows("PICK A BOX:") and rig.shows("TURN 1/13")


def test_a_yes_pressed_before_its_question_was_shown_is_dropped(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game()), "1")
    throw(rig)
    rig.press("9", "1+#")
    assert rig.shows("YES") and rig.shows("TURN 1/13")


def test_switching_off_in_mid_throw_gives_the_same_dice(boot):
    patient, hasty = (boot(stage.with_yahtzee(stage.yahtzee_game(2, 7)), "1") for _ in range(2))
    for rig in (patient, hasty):
        throw(rig)
        rig.press("3")
    throw(patient)
    hasty.set_key("#", True)
    changes = hasty.panel.changes
    hasty.run(100, lambda: hasty.panel.changes > changes)
    hasty.set_key("#", False)
    hasty.restart("1")
    assert hasty.panel.pixels() == patient.panel.pixels()


def test_five_alike_is_celebrated(boot):
    rig = boot(first_throw(lambda dice: scores(dice)[11]), "1")
    throw(rig)
    assert rig.shows("YAHTZEE!") and 0x1F1F1F in rig.pins.lamps
    rig.run(1600)
    assert rig.shows("+50") and max(rig.heard()) > 1500


def test_the_encoder_holds_and_throws(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game()), "knob", "knob", board="macropad")
    rig.run(600)
    rig.turn(2)
    rig.run(100)
    rig.press("knob")
    assert held(rig) == [2] and rig.shows("THROW 1 ✓")


def test_a_hint_asks_first_then_holds_the_best_dice_and_marks_the_score(boot):
    rig = boot(first_throw(lambda dice: dice == [6, 6, 6, 4, 4]), "1")
    throw(rig)
    rig.press("8", "#")
    assert held(rig) == []
    rig.press("8", "9", "#")
    rig.wait_for("FINAL 255")
    assert held(rig) == [1, 2, 3]

    rig = boot(stage.with_yahtzee(stage.yahtzee_game(1, 12), Seat("ANN", 0, True)), "1")
    throw(rig)
    rig.press("9", "9", "#")
    rig.wait_for_key("#", "SCORES")
    rig.press("#")
    assert rig.shows("WITH HINTS")


def test_the_coach_shows_the_cost_and_the_worst_choice(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game(1, 13)), "1")
    rig.wait_for("CHOICES COST")
    rig.press("8")
    assert rig.shows("WORST:") and rig.shows("Best:") and len(dice(rig)) == 5


@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_computer_takes_its_turn_and_a_key_hurries_it(boot, level):
    times = []
    for keys in ("", "#"):
        nvm = stage.with_yahtzee(stage.yahtzee_game(2, 1), Seat("ANN"), Seat("CPU", level))
        rig = boot(nvm, "1", *keys)
        rig.wait_for_key("#", "THROW")
        times.append((rig.now, saves.restore(rig.saved("yahtzee").get)[0].turns))
    (slow, turns), (quick, same_turns) = times
    assert quick < 1000 < 2000 < slow and turns == same_turns and len(turns) == 2


@pytest.mark.parametrize("table", [None, b"", b"damaged" * 99])
def test_without_its_table_the_top_level_says_so_and_the_game_goes_on(boot, table):
    nvm = stage.with_yahtzee(stage.yahtzee_game(2, 1), Seat("ANN"), Seat("ACE", 3))
    rig = boot(nvm, "1", files={TABLE: table})
    rig.wait_for("table.bin is")
    rig.press("#")
    rig.wait_for_key("#", "THROW")
    throw(rig)
    rig.press("8", "9", "#")
    rig.wait_for("table.bin is")


@pytest.mark.parametrize("keys", ["c", "s", "y", "1", "\x1b[C\r"])
def test_no_key_meddles_with_the_computers_turn(boot, keys):
    turns = []
    for typed in ("", keys):
        nvm = stage.with_yahtzee(stage.yahtzee_game(2, 1), Seat("ANN"), Seat("ACE", 3))
        rig = boot(nvm, "1", stride=100)
        while rig.tap.legends().get("#") == "HURRY" and rig.now < 20_000:
            rig.keyboard(typed)
        turns.append(saves.restore(rig.saved("yahtzee").get)[0].turns)
    assert turns[0] == turns[1] and len(turns[1]) == 2


def test_a_finished_game_is_kept_until_a_new_one_is_asked_for(boot):
    rig = boot(stage.with_yahtzee(stage.yahtzee_game(1, 13)), "1", "#", "*", "*", "*", "*")
    rig.press("7", "#", "1")
    assert rig.shows("Game over")
    rig.press("*", "2")
    assert rig.shows("One player")
