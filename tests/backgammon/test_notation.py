"""Plays as players write them."""

import pytest

from firmware.games.backgammon.notation import in_numbers


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ([], "no move"),
        ([(8, 1, True), (13, 6, False)], "13/7 8/7*"),
        ([(24, 6, False), (18, 5, False)], "24/13"),
        ([(24, 6, True), (18, 5, False)], "24/18*/13"),
        ([(8, 3, True), (8, 3, False), (6, 3, False), (6, 3, False)], "8/5*(2) 6/3(2)"),
        ([(25, 5, False), (25, 5, False), (20, 5, False), (20, 5, False)], "bar/15(2)"),
        ([(3, 1, False), (2, 5, False)], "3/off"),
        ([(13, 2, False), (11, 2, False), (13, 2, False), (6, 2, True)], "13/11 13/9 6/4*"),
    ],
)
def test_in_numbers(steps, text):
    assert in_numbers(steps) == text
