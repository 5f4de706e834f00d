"""A way to reach every screen: the saves to start from, and a script."""

import io
from collections.abc import Iterator
from pathlib import Path

from host_sim.script import Script
from tools.screens import backgammon, fruitbank, hardware, shell, yahtzee

RECORDED = Path(__file__).parents[2] / "tests" / "screens"
TOURS = shell.TOURS | hardware.TOURS | yahtzee.TOURS | fruitbank.TOURS | backgammon.TOURS


def visit(tour: str, misprints: set[str] | None = None) -> Iterator[tuple[str, bytes]]:
    """The name and panel memory of each screen on a tour."""
    make, lines = TOURS[tour]
    with make() as handheld:
        for line in map(str.strip, lines.split(";")):
            if line[0] == "=":
                handheld.settle()
            if line[0] in "=!":
                yield f"{tour}-{line[2:]}", handheld.panel.pixels()
            else:
                Script(handheld, line.encode(), io.StringIO(), Path()).run_steps()
        if misprints is not None:
            misprints |= handheld.tap.misprints
