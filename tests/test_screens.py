"""Every screen against its recorded picture. `python3 dev.py pictures` records them anew."""

import re
from pathlib import Path

import pytest
from PIL import Image

from host_sim import pictures
from tools import make_art, screens

TESTS = Path(__file__).parent


@pytest.mark.parametrize("tour", screens.TOURS)
def test_screens_match_their_pictures(tour):
    misprints = set()
    for name, pixels in screens.visit(tour, misprints):
        with Image.open(TESTS / "screens" / f"{name}.png") as recorded:
            assert recorded.convert("L").tobytes() == pictures.image(pixels).tobytes(), name
    assert not misprints


def test_the_art_files_are_what_their_generator_makes():
    for path, content in make_art.files().items():
        assert path.read_bytes() == content, path


@pytest.mark.parametrize(
    ("game", "pattern", "count"),
    [
        ("yahtzee", r"rules?_((?:\d+_(?:and_|to_)?)+)", 13),
        ("backgammon", r"rules?_((?:\d+_(?:and_|to_)?)+)", 15),
        ("fruitbank", r"_r(\d+)(?=_)", 64),
        ("fruitbank", r"_u(\d+)(?=_)", 42),
        ("fruitbank", r"_loop_(\d+)", 8),
    ],
)
def test_every_numbered_rule_is_named_by_a_test(game, pattern, count):
    source = "".join(path.read_text(encoding="utf-8") for path in (TESTS / game).glob("test_*.py"))
    named = set()
    for numbers in re.findall(pattern, " ".join(re.findall(r"def (test_\w+)", source))):
        for first, last in re.findall(r"(\d+)(?:_to_(\d+))?", numbers):
            named |= set(range(int(first), int(last or first) + 1))
    assert named == set(range(1, count + 1))
