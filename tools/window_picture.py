"""The simulator's window as a PNG, for the manual. It needs no screen."""

from pathlib import Path

from host_sim.handheld import Handheld
from host_sim.views.face import Face


def save(handheld: Handheld, path: Path) -> None:
    face = Face(handheld)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        face.save(file)
