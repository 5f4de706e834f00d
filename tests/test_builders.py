"""Other boards, settings as people save them, wiring mistakes, and the self-test."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.paths import FIRMWARE
from host_sim.virtual.boards import BOARDS, GROUND, KEYPAD, matrix
from tests.support import Rig

PICO = BOARDS["pico"]
STRANGER = replace(PICO, board_id="acme_widget", pins={f"D{n}": n for n in range(29)})
SPI = b"PARLOUR_SCK=18\nPARLOUR_MOSI=19\nPARLOUR_DC=20\nPARLOUR_CS=17\n"


def plays(rig):
    rig.press("9", "9", "#")
    return rig.shows("Quick game")


def complaint(rig):
    """What the console was told about why it cannot run."""
    assert rig.tap.faults == ["the firmware could not run"] and "Traceback" not in rig.serial.log
    rig.tap.faults.clear()
    return rig.serial.log


@pytest.mark.parametrize(
    ("board", "text"),
    [
        (replace(PICO, address=0x3D), b""),
        (replace(PICO, board_id="raspberry_pi_pico2"), b"CIRCUITPY_WIFI_SSID = 'parlour'"),
        (replace(PICO, address=0x42), b'PARLOUR_ADDRESS = "0x42"\nPARLOUR_SPEED = 1_000_000'),
        (replace(PICO, controller="sh1106"), b'PARLOUR_DISPLAY = "SH1106"'),
        (replace(PICO, i2c=None, spi=(18, 19, 20)), SPI),
        (
            replace(PICO, i2c=None, spi=(18, 19, 20), controller="sh1106"),
            SPI + b"PARLOUR_DISPLAY=sh1106",
        ),
        (PICO, b'PARLOUR_COLUMNS = "10, 11, 12, 13"\nPARLOUR_LAMPS = "none"\nPARLOUR_SPEAKER = ""'),
        (
            replace(PICO, keys={key: (17 + at, GROUND) for at, key in enumerate(KEYPAD)}),
            b"PARLOUR_KEYS = " + str(list(range(17, 29))).encode(),
        ),
        (
            STRANGER,
            b"PARLOUR_SDA=D4\nPARLOUR_SCL=5\nPARLOUR_ROWS=6 7 8 9\nPARLOUR_COLUMNS=10,11,12",
        ),
        (replace(PICO, board_id="a_clone"), b"PARLOUR_BOARD = 'pico'"),
        (replace(PICO, lacks=frozenset({"rotaryio", "ulab"}), version=(9, 1, 0)), b""),
    ],
)
def test_field_any_reasonable_board_plays(boot, board, text):
    assert plays(boot(board=board, settings=text))


def test_field_a_panel_that_is_upside_down(boot):
    turned = boot(None, "9", settings=b"PARLOUR_ROTATION = 180")
    assert turned.panel.pixels() == boot(None, "9").panel.pixels()[::-1]


@pytest.mark.parametrize(
    "text",
    [
        b'\xef\xbb\xbfPARLOUR_SDA = "GP0"\r\nPARLOUR_SCL = "GP1"\r\nPARLOUR_ADDRESS = 0x3d\r\n',
        b"parlour_sda='gp0'\rParlour_Scl = board.GP1 # \xa3 yellow\r  PARLOUR_ADDRESS = 61",
        b'[parlour]\nPARLOUR_SDA\t=\t0\n"PARLOUR_SCL" = "1"\nPARLOUR_DEBUG = false',
        "PARLOUR_SDA = “GPIO0”\nPARLOUR_SCL\u00a0= GP1".encode(),
    ],
)
def test_field_settings_as_people_save_them(boot, text):
    assert plays(boot(board=replace(PICO, i2c=(0, 1), address=0x3D), settings=text))


def test_every_line_of_the_example_is_accepted(boot):
    example = (FIRMWARE / "settings.example.toml").read_bytes()
    assert plays(boot(settings=example))
    for line in re.findall(rb"# (PARLOUR_\w+ = .*)", example):
        rig = boot(settings=line)
        assert "settings.toml line" not in rig.serial.log
        rig.tap.faults.clear()  # one line alone may describe half of another board


@pytest.mark.parametrize(
    ("text", "cause", "fix"),
    [
        (b"\nPARLOUR_SPEEKER = 3", "line 2: PARLOUR_SPEEKER is unknown", "SPEAKER, SPEAKER_ENABLE"),
        (b"PARLOR_SDA = 3", "PARLOR_SDA is unknown", "SDA"),
        (b"PARLOUR_SDA = GP99", "PARLOUR_SDA cannot be GP99", "GP0 GP1"),
        (b"PARLOUR_ROWS = 1, 2", "PARLOUR_ROWS cannot be", "4 pins"),
        (b"PARLOUR_DISPLAY = ili9341", "cannot be ILI9341", "ssd1306 or sh1106"),
        (b"PARLOUR_ADDRESS = 3C", "cannot be 3C", "whole number"),
        (b"PARLOUR_DEBUG = maybe", "cannot be MAYBE", "1 or 0"),
        (b"PARLOUR_SDA: 4", "no = sign", "PARLOUR_NAME = value"),
        (b"PARLOUR_DEBUG=1\nPARLOUR_DEBUG=0", "line 2: PARLOUR_DEBUG is set twice", "Remove"),
        ("PARLOUR_SDA = 4".encode("utf-16"), "not UTF-8", "as UTF-8"),
        (b"#" * 9000, "over 8 KB", "Shorten"),
        (b"PARLOUR_LAMPS = 7", "GP7 is given to both PARLOUR_LAMPS and PARLOUR_ROWS", "Move one"),
        (b"PARLOUR_SDA = 3", "pins cannot be used", "free pins"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_field_a_bad_setting_is_named_with_what_is_allowed(boot, text, cause, fix):
    rig = boot(settings=text, seed=None)
    told = complaint(rig)
    assert cause in told and fix in told and rig.shows("Cannot start")


WORDS = [
    "PARLOUR_",
    "SDA",
    "ROWS",
    "SEED",
    "BUS",
    "spi",
    "KEYS",
    "BOARD",
    "macropad",
    "SLEEP",
    "none",
]
SCRAPS = st.sampled_from([*WORDS, " = ", "=", "\n", '"', ",", "4", "GP", "-", "0x", "é", "\0", "#"])


@settings(max_examples=40)
@given(st.lists(st.lists(SCRAPS, max_size=6), max_size=3))
def test_any_settings_file_plays_or_explains_itself(lines):
    text = "\n".join("PARLOUR_" + "".join(line) for line in lines).encode()
    with Rig(settings=text, seed=None) as rig:
        rig.run(20)
        assert rig.shows("YAHTZEE") or "settings.toml" in complaint(rig)


def test_an_unknown_board_is_told_exactly_what_to_add(boot):
    told = complaint(boot(board=STRANGER))
    assert "acme_widget" in told
    assert re.findall(r"^PARLOUR_(\w+) = ", told, re.M) == ["SDA", "SCL", "ROWS", "COLUMNS"]


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (replace(PICO, pull_ups=False), "No pull-ups on SDA GP4 and SCL GP5"),
        (replace(PICO, i2c=(5, 4)), "SDA and SCL may be swapped"),
        (replace(PICO, address=None), "What answered: nothing"),
        (replace(PICO, address=0x27), "What answered: 0x27"),
    ],
)
def test_field_a_display_that_does_not_answer(boot, board, words):
    rig = boot(board=board)
    assert words in complaint(rig)
    led = [rig.run(200) or rig.pins.outputs[25] for _ in range(18)]
    assert sum(led) == 5


def test_the_complaint_is_repeated_for_a_terminal_that_connects_later():
    with Rig(board=replace(PICO, pull_ups=False)) as rig:
        rig.serial.connected = False
        rig.run(5000)
        rig.serial.connected = True
        rig.run(5000)
        assert rig.serial.log.count("No pull-ups") == 1


def test_field_an_unplugged_display_is_reported_and_taken_back_with_no_pin_in_use(boot):
    rig = boot(None, "1", "1", "#")
    rig.buses.plugged_in = False
    rig.press("#")
    assert "stopped answering" in complaint(rig) and not any(rig.pins.lamps)
    rig.buses.plugged_in = True
    rig.run(4000)
    rig.press("1")
    assert rig.shows("THROW 1 ✓")


@pytest.mark.parametrize(
    ("missing", "words"),
    [
        ("lib/adafruit_displayio_ssd1306.py", "missing: adafruit_displayio_ssd1306"),
        ("lib/adafruit_display_text/label.py", "missing: adafruit_display_text"),
        ("lib/adafruit_ticks.py", "missing: adafruit_ticks"),
        ("firmware/shell/launcher.py", "firmware is incomplete"),
    ],
)
def test_a_missing_file_is_named_on_the_console_and_the_screen(boot, missing, words):
    rig = boot(files={missing: None})
    assert words in complaint(rig) and "parlour install" in rig.serial.log
    assert rig.shows("Cannot start")


def test_field_an_old_circuitpython(boot):
    old = replace(PICO, version=(8, 2, 10), lacks=frozenset({"busdisplay", "i2cdisplaybus"}))
    assert "9.1 or later" in complaint(boot(board=old))


def test_field_stray_mac_files_are_never_imported(boot):
    assert plays(boot(files={"firmware/games/._yahtzee.py": b"\0\5", "._code.py": b"\0\5"}))


def self_test(rig):
    rig.stride = 200
    rig.run(20_000, lambda: "Press 1" in rig.serial.log)
    rig.stride = 15
    rig.run(300)
    rig.press(*KEYPAD)
    rig.stride = 200
    assert rig.run(200_000, lambda: "SETTINGS" in rig.tap.legends().values()), "it ends by itself"
    return rig.serial.log


def test_field_the_self_test_has_a_border_and_tries_every_part(boot):
    rig = boot(None, "4", "4", stride=0)
    assert all(rig.lit(x, y) for x in range(128) for y in (0, 63))
    assert all(rig.lit(x, y) for x in (0, 127) for y in range(64))
    told = self_test(rig)
    for words in (
        "GP9+GP12 IS #",
        "All twelve are right",
        "Lamps",
        "read back",
        "KB free",
        "10.2.1",
    ):
        assert words in told
    assert len(set(rig.heard())) >= 8


@pytest.mark.parametrize(
    "keys",
    [
        matrix([9, 8, 7, 6], [12, 11, 10]),
        matrix([12, 11, 10, 9], [8, 7, 6]),  # the connector is in backwards
    ],
)
def test_field_a_miswired_keypad_reaches_the_self_test_which_says_how_to_mend_it(boot, keys):
    board = replace(PICO, keys=keys)
    rig = boot(board=board, stride=15)
    rig.press("5", ms=3200)
    mend = "\n".join(re.findall("PARLOUR_.*", self_test(rig)))
    assert mend.count("\n") == 1 and plays(boot(board=board, settings=mend.encode()))


def test_a_dead_keypad_is_named_by_a_self_test_started_from_the_settings(boot):
    rig = boot(settings=b"PARLOUR_SELFTEST = 1", stride=250)
    rig.run(100_000, lambda: "Keys:" in rig.serial.log)
    assert "No contact from 1 2 3" in rig.serial.log
