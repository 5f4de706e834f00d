"""Tells the builder of a Problem by every means left: console, screen and the board's LED."""

from __future__ import annotations

import time

import supervisor

from firmware.hardware.console import Console
from firmware.hardware.led import Led
from firmware.hardware.problem import DISPLAY, SOFTWARE, Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.hardware.display import Display

_INSTALL = "Run `parlour install`, or `circup install -r lib/requirements.txt`."
_BEAT = 0.2
_PAUSE_BEATS = 8
_PAGES_BEFORE_DARK = 100  # about five minutes: an OLED burns in


def report(error: Exception, display: Display | None) -> None:
    """Ends in a reload: when the problem is seen to be mended, or a file is saved."""
    problem = _explained(error)
    supervisor.runtime.autoreload = True
    console, led = Console(), Led()
    pages = _pages(problem, display)
    told = None
    while True:
        for beat in range(2 * problem.blinks + _PAUSE_BEATS):
            connected = console.connected()
            if told is None or connected and not told or console.poll() == "ENTER":
                # A plain print also reaches a built-in display that we could not take over.
                print("\nPocket Parlour cannot run.\n" + problem.cause + "\n" + problem.fix)
            told = connected
            if not beat:
                next(pages)
            led.light(beat < 2 * problem.blinks and beat % 2 == 0)
            time.sleep(_BEAT)
        if problem.mended and problem.mended():
            supervisor.reload()


def _explained(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    text = str(error)
    if isinstance(error, ImportError) and "'adafruit_" in text:
        return Problem(SOFTWARE, "A library is missing: " + text.split("'")[1] + ".", _INSTALL)
    if "mpy" in text.lower():
        return Problem(SOFTWARE, "A library is for another CircuitPython.", _INSTALL)
    if isinstance(error, MemoryError):
        return Problem(SOFTWARE, "This board has too little memory.", "Use a Pico or a MacroPad.")
    cause = "The firmware is incomplete, or this board lacks a part of CircuitPython: "
    return Problem(SOFTWARE, cause + type(error).__name__ + ": " + text, "Run `parlour install`.")


def _pages(problem: Problem, display: Display | None) -> Iterator[None]:
    try:
        if problem.blinks != DISPLAY:
            yield from _shown(problem, display or _any_display())
    except (Problem, ImportError, OSError, EOFError, ValueError, MemoryError):
        pass  # no screen to be had: the console and the LED still tell
    while True:
        yield


def _any_display() -> Display:
    from firmware.hardware.display import Display
    from firmware.hardware.profiles import built_in, read_wiring

    try:
        return Display(read_wiring(), library=False)
    except Problem:
        if not built_in():
            raise
        return Display(built_in(), library=False)


def _shown(problem: Problem, display: Display) -> Iterator[None]:
    from firmware.ui.canvas import Canvas
    from firmware.ui.fonts import PLAIN

    canvas = Canvas(display)
    pages = []
    for title, text in (("Cannot start", problem.cause), ("To mend it", problem.fix)):
        lines = PLAIN.wrap(text.replace("`", ""), 128)
        pages += [(title, lines[at : at + 5]) for at in range(0, len(lines), 5)]
    for turn in range(_PAGES_BEFORE_DARK):
        title, lines = pages[turn // 2 % len(pages)]
        canvas.clear()
        canvas.title(title, f"{turn // 2 % len(pages) + 1}/{len(pages)}")
        for row, line in enumerate(lines):
            canvas.text(0, 13 + 10 * row, line)
        canvas.send()
        yield
    display.power(False)
