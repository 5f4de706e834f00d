"""Two ways to play a virtual handheld in real time: a window, and the terminal."""

import os
import sys
from typing import TYPE_CHECKING

from host_sim.errors import Refusal

if TYPE_CHECKING:
    from host_sim.handheld import Handheld

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def show(handheld: "Handheld", terminal: bool) -> None:
    """Play until the player leaves. Where no window will open, the terminal is used."""
    if not terminal and _may_have_a_screen():
        from host_sim.views import window

        if window.opens():
            window.show(handheld)
            return
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        lack = "no terminal" if terminal else "neither a screen nor a terminal"
        raise Refusal(f"There is {lack} to play on. `parlour script` runs without one.")
    from host_sim.views import terminal as terminal_view

    terminal_view.show(handheld)


def _may_have_a_screen() -> bool:
    # Asked before SDL is, which would take over a bare Linux console.
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(desktop) or sys.platform in ("win32", "darwin")
