"""The longest amounts and names, on every screen. A misprint fails a test by itself."""

import pytest

from firmware.games.fruitbank import saves
from firmware.games.fruitbank import state as s
from firmware.games.fruitbank.records import Records
from host_sim import stage
from host_sim.stage.shelves import score_table
from tests.fruitbank.test_play import COINS, DOWN, LEFT, NUDGING, at

MOST, NAME = 9_999_000, "W" * 12  # a save may hold anything under £100,000


@pytest.mark.parametrize(
    "fields",
    [
        {"credits": 50, "length": 50, "pot": 14, "letters": 8, "holds_offered": 1},
        {"phase": s.WIN, "rung": 7},
        {"phase": s.LETTERS},
        {"phase": s.CHOICE},
        COINS | {"pot": 7, "count": 6},
        {"phase": s.STRIP, "feature": s.SUPERNUDGE},
        {"phase": s.NUDGE_LADDER, "feature": s.SUPERNUDGE, "rung": 7},
        NUDGING | {"count": 12},
        {"line": (7, 1, 2), "phase": s.STOPPING, "feature": s.STOPAREEL, "count": 5},
        {"phase": s.REPEAT, "feature": s.SUPERNUDGE},
    ],
)
def test_the_machine_with_its_cursor_and_key_map(boot, fields):
    rig = at(boot, stride=50, score=MOST, **fields)
    rig.keyboard(LEFT + DOWN)
    labels = set(rig.tap.legends().values())
    assert all(word in " ".join(rig.tap.lines()) for word in labels & {"GAMBLE", "▶GAMBLE"})
    rig.press("0")
    assert all(rig.shows(word) for label in labels for word in label.split())
    rig.press("0")
    rig.run(200)
    rig.press(*[key for key in "89#" if key in rig.tap.legends()][:1])
    rig.run(3000)


@pytest.mark.parametrize(("pence", "shown"), [(9990, "£99.90"), (123_450, "£1234")])
def test_the_cabinet_drops_the_pence_before_it_runs_out_of_room(boot, pence, shown):
    rig = at(boot, score=pence)
    rig.tap.screen.face.won = pence
    rig.run(600)
    assert sum(line.endswith(shown) for line in rig.tap.lines()) == 2


@pytest.mark.parametrize("guest", [0, 1])
def test_the_end_the_scores_the_records_and_the_title(boot, guest):
    over = stage.machine(phase=s.OVER, credits=0, score=MOST, pot=14, guest=guest)
    nvm = stage.with_machine(over)
    shelf = stage.shelf(nvm, "fruitbank")
    shelf.put({saves.SCORES[30]: score_table([NAME] * 10, MOST - 10, 10)})
    records = Records(shelf)
    records.gambles = records.gambles_won = 1 << 29
    shelf.put({saves.RECORDS: records.record()})
    rig = boot(nvm, "2")
    assert rig.shows("£99990.00")
    rig.press("#")
    rig.keyboard(NAME + "\r")
    assert rig.shows("£99990.00")
    rig.press("9", "#", "9", "9", "*", "0", "0")
    rig.restart("2", "#")
    assert rig.shows("HI-SCORE £99990.00")
    rig.wait_for("4 " + NAME)
