"""`parlour door`, as another program would run it."""

import subprocess
import sys
from pathlib import Path

import pytest

from host_sim import saves_file

_NEW_GAME = "ann\ne\n1\na\n1\n1\n"


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves"


def parlour(saves, typed, *words):
    return subprocess.run(
        [sys.executable, "-m", "host_sim", *(words or ["door"]), "--seed", "1", "--saves", saves],
        cwd=Path(__file__).parents[1],
        input=typed,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=60,
    )


def test_a_long_piped_visit_loses_no_key(saves):
    visit = parlour(saves, _NEW_GAME + "c\n" * 1000 + "m\n1\n8\ny\n\x1b\nq\n")
    assert visit.stdout.count("Now in set") == 1000
    assert "[+] LR:" in visit.stdout
    assert visit.stdout.endswith("Goodbye, ANN.\n")


def test_a_hang_up_keeps_the_roll_and_drops_the_unfinished_line(saves):
    first = parlour(saves, _NEW_GAME + "m\n1\n8\n8\ny")
    assert (first.returncode, first.stderr) == (0, "")
    assert first.stdout.endswith("Is this Ok? Y")
    prompt = parlour(saves, "ann\nm\n1\n").stdout.splitlines()[-1]
    assert "Roll:" in prompt and prompt in first.stdout


def test_the_handheld_sees_the_same_games(saves):
    parlour(saves, _NEW_GAME)
    script = "wait 2000\npress #\nwait 500\npress 3\nwait 500\npress 5\nuntil calling?\n"
    script += "type bob\\rv\\r\nuntil Which game\n"
    assert "ANN vs. EASY" in parlour(saves, script, "script", "-").stdout


def test_a_second_program_is_refused(saves):
    with saves_file.opened(saves):
        second = parlour(saves, _NEW_GAME)
    assert second.returncode == 2
    assert "in use" in second.stderr
