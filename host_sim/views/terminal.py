"""The handheld in a terminal."""

import codecs
import os
import re
import sys

from host_sim.errors import Refusal
from host_sim.handheld import Handheld
from host_sim.views.hands import MOUSE, Hands
from host_sim.views.line import Line
from host_sim.views.live import Pace
from host_sim.views.terminal_face import LEAST_COLUMNS, LEAST_ROWS, TerminalFace

_FRAME_S = 0.02

# The spare screen, with no cursor, no wrapping and the mouse reported; then all as it was.
_OPENING = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h"
_CLOSING = b"\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_CLEAR, _CLEAR_ROW = "\x1b[2J", "\x1b[2K"

# An old terminal reports the mouse as three bare bytes: button, column and row, each plus 32.
_INPUT = re.compile(
    rb"\x1b\[<(?P<button>\d{1,3});(?P<column>\d{1,5});(?P<row>\d{1,5})(?P<way>[Mm])"
    rb"|\x1b\[M(?P<old>...)|(?P<byte>.)",
    re.DOTALL,
)
_LEFT_BUTTON, _RELEASE, _WHEEL_UP, _WHEEL_DOWN = 0, 3, 64, 65
_TAB = b"\t"


def show(handheld: Handheld) -> None:
    _check_terminal()
    line = Line(_OPENING, _CLOSING)
    try:
        with line:
            _play(handheld, line)
    finally:
        line.write(handheld.serial.log)  # only now, or it would have run through the picture


def _check_terminal() -> None:
    if os.environ.get("TERM") == "dumb":
        raise Refusal("This terminal cannot move its cursor (TERM=dumb). Try `parlour script`.")
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        raise Refusal(
            f"The picture needs a UTF-8 terminal, and this one is set to {sys.stdout.encoding}. "
            "Choose a UTF-8 locale, such as LC_ALL=C.UTF-8."
        )
    columns, rows = _size()
    if columns < LEAST_COLUMNS or rows < LEAST_ROWS:
        raise Refusal(
            f"This terminal is too small: it is {columns}x{rows}, "
            f"and the handheld needs {LEAST_COLUMNS}x{LEAST_ROWS}."
        )


def _size() -> tuple[int, int]:
    """A terminal that does not know its size, or has gone, is taken to be big enough."""
    try:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    except OSError:
        columns = rows = 0
    return columns or LEAST_COLUMNS, rows or LEAST_ROWS


def _play(handheld: Handheld, line: Line) -> None:
    pace, page, hands = Pace(handheld), _Page(line), Hands(handheld)
    while (typed := line.read(_FRAME_S)) is not None:
        face = TerminalFace(handheld, *_size())
        for found in _INPUT.finditer(typed):
            if found["button"]:
                button = _RELEASE if found["way"] == b"m" else int(found["button"])
                _use_mouse(hands, face, button, int(found["column"]), int(found["row"]))
            elif found["old"]:
                _use_mouse(hands, face, *(byte - 32 for byte in found["old"]))
            elif found["byte"] == _TAB:
                handheld.press("*")  # the key itself: the door keeps a typed * for its own use
            elif found["byte"]:
                handheld.type(found["byte"])
        pace.catch_up()
        page.show(face.lines())


def _use_mouse(hands: Hands, face: TerminalFace, button: int, column: int, row: int) -> None:
    place = column - 1, row - 1
    if button == _RELEASE:
        hands.release(MOUSE)
    elif button in (_WHEEL_UP, _WHEEL_DOWN):
        hands.turn(1 if button == _WHEEL_DOWN else -1)
    elif button == _LEFT_BUTTON:
        if pixel := face.pixel_at(*place):
            hands.click(*pixel)
        else:
            hands.hold(MOUSE, face.key_at(*place))


class _Page:
    """What the terminal is showing, so that only the rows that change are sent."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._rows: dict[int, str] = {}
        self._sheet: object = None

    def show(self, rows: list[str]) -> None:
        codes = ""
        sheet = (self._line.openings, _size(), len(rows))
        if sheet != self._sheet:
            codes, self._sheet, self._rows = _CLEAR, sheet, {}
        for number, row in enumerate(rows, 1):
            if row != self._rows.get(number):
                self._rows[number] = row
                codes += f"\x1b[{number}H{_CLEAR_ROW}{row}"
        if codes:
            self._line.write(codes)
