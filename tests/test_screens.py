"""Every screen against its recorded picture. `python3 dev.py pictures` records them anew."""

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
