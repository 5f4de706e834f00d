"""The counts behind the speed and wear budgets. docs/measurements.md has the times."""

import pytest

from host_sim.bench import budgets

# The most pixels that each action may send. A whole screen is 8,192.
PIXELS = {
    "launcher: nothing": 0,
    "launcher: next": 4700,
    "menu: open": 8192,
    "menu: next": 4100,
    "yahtzee: nothing": 0,
    "yahtzee: throw": 36_000,
    "yahtzee: hold": 700,
    "yahtzee: next box": 600,
    "yahtzee: score": 6000,
    "fruitbank: hold": 1300,
    "fruitbank: spin": 190_000,
    "backgammon: nothing": 0,
    "backgammon: next point": 2700,
    "backgammon: move": 4500,
}


@pytest.mark.parametrize("board", ["pico", "macropad"])
@pytest.mark.parametrize("action", budgets.ACTIONS)
def test_bus_traffic(action, board):
    bus_bytes, pixels = budgets.traffic(action, board)
    assert PIXELS[action] * 0.6 <= pixels <= PIXELS[action]
    assert bus_bytes <= PIXELS[action] * 0.2 + 20 * bool(pixels)


def test_at_most_one_erase_in_40_saves_with_the_store_at_its_fullest():
    assert budgets.saves_per_erase(500) >= 40


def test_it_fits_800_kb_and_without_the_table_a_pico_w():
    assert budgets.drive_bytes() <= 800_000
