"""The handheld in a terminal: the panel in braille, above the keypad's legends and lamps."""

import codecs
import os
import re
import sys

from host_sim.errors import Refusal
from host_sim.handheld import Handheld
from host_sim.views.line import Line
from host_sim.views.live import Pace, door_is_open, lamp_colour
from host_sim.virtual.boards import KEYPAD
from host_sim.virtual.panel import HEIGHT, WIDTH

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # a braille cell, row by row
_BLANK_CELL = 0x2800
_CELL_WIDTH, _CELL_HEIGHT = 2, 4
_PANEL_COLUMNS = WIDTH // _CELL_WIDTH
_KEYS_ACROSS = 3
_LEGEND_COLUMNS = 16
_COLUMNS, _ROWS = 66, 23  # the framed panel, four rows of keys, and the line of help
_FRAME_S = 0.02

# The spare screen, with no cursor and no wrapping; then all as it was.
_OPENING, _CLOSING = b"\x1b[?1049h\x1b[?25l\x1b[?7l", b"\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_CLEAR, _CLEAR_ROW = "\x1b[2J", "\x1b[2K"
_FAINT, _REVERSE, _PLAIN = "\x1b[2m", "\x1b[7m", "\x1b[0m"
_TAB = b"\t"
_HELP = "Type 0-9 * # for the keypad, or arrows, Enter, Esc.  Ctrl-C quits."
_DOOR_HELP = "This is the handheld's text door.  Tab closes it.  Ctrl-C quits."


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
    if columns < _COLUMNS or rows < _ROWS:
        raise Refusal(
            f"This terminal is too small: it is {columns}x{rows}, "
            f"and the handheld needs {_COLUMNS}x{_ROWS}."
        )


def _size() -> tuple[int, int]:
    """A terminal that does not know its size, or has gone, is taken to be big enough."""
    try:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    except OSError:
        columns = rows = 0
    return columns or _COLUMNS, rows or _ROWS


def _play(handheld: Handheld, line: Line) -> None:
    pace, page = Pace(handheld), _Page(line)
    while (typed := line.read(_FRAME_S)) is not None:
        handheld.type(typed.replace(_TAB, b""))
        if _TAB in typed:
            handheld.press("*")  # the key itself, since the door keeps a typed * for its own use
        pace.catch_up()
        page.show(_picture(handheld, *_size()))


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


def _picture(handheld: Handheld, columns: int, rows: int) -> list[str]:
    if columns < _COLUMNS or rows < _ROWS:
        return ["Too small.", f"Needs {_COLUMNS}x{_ROWS}.", "Ctrl-C quits."]
    if door_is_open(handheld):
        return [*_console(handheld.serial.log, columns, rows - 1), _REVERSE + _DOOR_HELP + _PLAIN]
    edge = f"{_FAINT}│{_PLAIN}"
    picture = [
        f"{_FAINT}╭{' POCKET PARLOUR ':─^{_PANEL_COLUMNS}}╮{_PLAIN}",
        *(edge + row + edge for row in _braille(handheld.panel.pixels())),
        f"{_FAINT}╰{'─' * _PANEL_COLUMNS}╯{_PLAIN}",
        *_keypad(handheld),
        _FAINT + _HELP + _PLAIN,
    ]
    margin = " " * ((columns - _COLUMNS) // 2)
    return [margin + row for row in picture]


def _braille(pixels: bytes) -> list[str]:
    rows = []
    for top in range(0, HEIGHT, _CELL_HEIGHT):
        cells = [_BLANK_CELL] * _PANEL_COLUMNS
        for y, dots in enumerate(_DOTS, top):
            for x, lit in enumerate(pixels[y * WIDTH : (y + 1) * WIDTH]):
                if lit:
                    cells[x // _CELL_WIDTH] |= dots[x % _CELL_WIDTH]
        rows.append("".join(map(chr, cells)))
    return rows


def _keypad(handheld: Handheld) -> list[str]:
    legends = handheld.tap.legends()
    keys = [
        f" {_cap(key, lamp)} {legends.get(key, ''):{_LEGEND_COLUMNS}.{_LEGEND_COLUMNS}} "
        for key, lamp in zip(KEYPAD, handheld.pins.lamps, strict=True)
    ]
    return ["".join(keys[at : at + _KEYS_ACROSS]) for at in range(0, len(keys), _KEYS_ACROSS)]


def _cap(key: str, lamp: int) -> str:
    if not lamp:
        return f"{_FAINT} {key} {_PLAIN}"
    if os.environ.get("NO_COLOR"):
        return f"{_REVERSE} {key} {_PLAIN}"
    red, green, blue = (round(channel / 255 * 5) for channel in lamp_colour(lamp))
    shade = 16 + 36 * red + 6 * green + blue  # the 256-colour palette's cube
    return f"\x1b[38;5;{shade}m{_REVERSE} {key} {_PLAIN}"


def _console(log: str, columns: int, rows: int) -> list[str]:
    """The end of what the firmware has printed, as a terminal of its own would show it."""
    shown: list[str] = []
    for text in (log + "▏").rsplit("\n", rows)[-rows:]:
        while "\b \b" in text:
            text = re.sub(".?\b \b", "", text, count=1)
        shown += [text[at : at + columns] for at in range(0, len(text) or 1, columns)]
    return ([""] * rows + shown)[-rows:]
