"""The simulator refuses what a board refuses, and `parlour script` does what it is told."""

import io
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from host_sim import cli
from host_sim.errors import Refusal
from host_sim.handheld import Handheld
from host_sim.paths import ROOT_FILES
from host_sim.script import Script
from host_sim.virtual import graphics

Bitmap = graphics.displayio.Bitmap


@pytest.mark.parametrize(
    "misuse",
    [
        lambda b: b[8, 0],
        lambda b: b.__setitem__((0, 0), 2),
        lambda b: graphics.fill_region(b, -1, 0, 4, 4, 1),
        lambda b: graphics.fill_region(b, 0, 0, 9, 4, 1),
        lambda b: graphics.fill_region(b, 4, 0, 2, 4, 1),
        lambda b: graphics.blit(b, b, -1, 0),
        lambda b: graphics.blit(b, b, 0, 0, x2=9),
        lambda b: graphics.blit(b, Bitmap(2, 2, 4), 0, 0),
    ],
)
def test_drawing_that_a_board_refuses(misuse):
    with pytest.raises((ValueError, IndexError)):
        misuse(Bitmap(8, 8, 2))


def test_our_blit_and_fill_draw_what_blinkas_do():
    import bitmaptools

    chooser, source = random.Random(1), Bitmap(70, 9, 2)
    for at in range(630):
        source[at] = chooser.randrange(2)
    ours, theirs = Bitmap(128, 16, 2), Bitmap(128, 16, 2)
    for _ in range(60):
        (x1, x2), (y1, y2) = (sorted(chooser.sample(range(most), 2)) for most in (71, 10))
        x, y, ink = chooser.randrange(128), chooser.randrange(16), chooser.randrange(2)
        for tools, target in ((graphics, ours), (bitmaptools, theirs)):
            tools.fill_region(target, x1, y1, x2, y2, ink)
            tools.blit(target, source, x, y, x1=x1, y1=y1, x2=x2, y2=y2)
        assert ours._data == theirs._data


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import itertools", "no module named"),
        ("open('/code.py', 'r+b')", "Read-only"),
        ("import board, digitalio as d\nfor _ in 1, 2: d.DigitalInOut(board.GP1)", "GP1 in use"),
    ],
)
def test_code_that_a_board_refuses(code, error):
    with Handheld() as handheld:
        handheld.drive.files["code.py"] = code.encode()
        handheld.run(10)
        assert error in handheld.tap.faults[0]


def test_both_panels_show_the_same(boot):
    pico, macropad = (boot(None, *"11##", board=board) for board in ("pico", "macropad"))
    for rig in (pico, macropad):
        rig.settle()
        rig.press("2")
    assert pico.panel.pixels() == macropad.panel.pixels()


@pytest.fixture
def script(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "script").write_bytes(text if isinstance(text, bytes) else text.encode())
        code = cli.main(["script", str(tmp_path / "script"), "--out", str(tmp_path), *flags])
        return code, *capsys.readouterr()

    return run


def test_every_kind_of_line(script, tmp_path):
    (tmp_path / "settings.toml").write_text("PARLOUR_DEBUG = 1\nPARLOUR_SEED = 9")
    text = """\ufeff# a remark\r
        until ready launcher 500
        press 1 1
        type ann\\r
        wait 100
        record films/throw.gif
        hold # 100
        settle
        turn 1
        press knob
        mark thrown
        lamps
        shot before.png
        cut
        wait 50.5
        press 1
        until "ready yahtzee"
        text
    """
    flags = ("--board", "macropad", "--seed", "3", "--settings", str(tmp_path / "settings.toml"))
    code, out, err = script(text, *flags)
    assert (code, err) == (0, "") and script(text, *flags)[1] == out
    assert "mark thrown: " in out and "lamps 1f0200 000814" in out and "▶ ANN" in out
    with (
        Image.open(tmp_path / "before.png") as shot,
        Image.open(tmp_path / "films/throw.gif") as film,
    ):
        assert shot.size == film.size == (512, 256) and film.n_frames > 12


def test_saves_carry_over_only_when_asked(script, tmp_path):
    saves = ("--saves", str(tmp_path / "saves.bin"))
    script("press 1 1 # #", *saves)
    assert "THROW 1 ✓" in script("press 1\ntext", *saves)[1]
    assert "One player" in script("press 1\ntext")[1]


@pytest.mark.parametrize(
    "line",
    [
        *("jump", "press", "press 1 x", "press knob", "hold 1", "wait -1", "wait 1e9", "turn 1"),
        *("shot a.jpg", "record a.png", "type", "until", "lamps on", "wait 99999999"),
        "type " + "x" * 10_000,
    ],
    ids=lambda line: line[:14],
)
def test_a_bad_line_is_reported_by_number_before_anything_runs(script, tmp_path, line):
    code, out, err = script("shot first.png\n\n" + line)
    assert (code, out) == (2, "") and err.startswith("parlour: script line 3: ")
    assert not (tmp_path / "first.png").exists()


def test_other_refusals(script, tmp_path):
    assert "limit of 1,000,000 bytes" in script(b"#" * 1_000_001)[2]
    assert "UTF-8" in script("press 1".encode("utf-16"))[2]
    assert "nowhere" in script("", "--settings", str(tmp_path / "nowhere"))[2]
    assert "limit of 8,192 bytes" in script(b"#" * 9000, "--settings", str(tmp_path / "script"))[2]


def test_a_time_out_or_a_fault_exits_non_zero(script, tmp_path):
    code, _, err = script("until never 100")
    assert code == 1 and "line 1: timed out" in err
    (tmp_path / "bad.toml").write_text("PARLOUR_X = 1")
    code, out, _ = script("wait 9", "--settings", str(tmp_path / "bad.toml"))
    assert code == 1 and "PARLOUR_X is unknown" in out


UNUSED = Handheld()
COMMANDS = st.sampled_from(["wait", "press", "hold", "turn", "type", "until", "settle", "shot", ""])


@given(COMMANDS, st.text('019#*+-. "\\xpng\0\t٣é', max_size=9))
def test_any_line_is_taken_or_refused(command, rest):
    try:
        Script(UNUSED, f"{command} {rest}".encode(), io.StringIO(), ROOT_FILES)
    except Refusal as refusal:
        assert str(refusal).startswith("script line ")
    assert UNUSED.now == 0


def test_our_code_py_does_not_break_the_standard_librarys():
    check = "import pdb, code; assert code.InteractiveConsole"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT_FILES).returncode == 0
