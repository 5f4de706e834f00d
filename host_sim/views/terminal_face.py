"""The terminal's picture of a handheld: the panel, above the keypad's legends and lamps."""

import os
import re

from host_sim.handheld import Handheld
from host_sim.views.live import UNLIT, Cap, caps, door_is_open, name_is_asked
from host_sim.virtual.boards import KEYPAD
from host_sim.virtual.panel import HEIGHT, WIDTH

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # a braille cell, row by row
_BLANK_CELL = 0x2800
_CELL_WIDTH, _CELL_HEIGHT = 2, 4
_BLOCKS = " ▀▄█"  # by which halves are lit: 1 for the upper, 2 for the lower
_KEYS_ACROSS, _KEYS_DOWN = 3, 4
_LEGEND_COLUMNS = 16
_KEY_COLUMNS = _LEGEND_COLUMNS + 6
_EXTRA_COLUMNS, _EXTRA_ROWS = 2, 3 + _KEYS_DOWN  # the frame, the keys and the line of help
LEAST_COLUMNS = WIDTH // _CELL_WIDTH + _EXTRA_COLUMNS
LEAST_ROWS = HEIGHT // _CELL_HEIGHT + _EXTRA_ROWS

_FAINT, _REVERSE, _PLAIN = "\x1b[2m", "\x1b[7m", "\x1b[0m"
_HELP = "Click, or type 0-9 * #, arrows, Enter or Esc.  Ctrl-C quits."
_NAME_HELP = "Type the name and press Enter, or click the letters."
_DOOR_HELP = "This is the handheld's text door.  Tab closes it.  Ctrl-C quits."


class TerminalFace:
    """Draws a handheld in solid blocks where they fit, or else in braille; and finds its parts."""

    def __init__(self, handheld: Handheld, columns: int, rows: int) -> None:
        self._handheld = handheld
        self._columns, self._rows = columns, rows
        self._fits = columns >= LEAST_COLUMNS and rows >= LEAST_ROWS
        # Columns to a pixel. A character is twice as tall as it is wide.
        self._zoom = min((columns - _EXTRA_COLUMNS) // WIDTH, 2 * (rows - _EXTRA_ROWS) // HEIGHT)
        if self._zoom > 0:
            self._width, self._height = WIDTH * self._zoom, HEIGHT * self._zoom // 2
        else:
            self._width, self._height = WIDTH // _CELL_WIDTH, HEIGHT // _CELL_HEIGHT
        self._frame_left = (columns - self._width - _EXTRA_COLUMNS) // 2
        self._keys_left = (columns - _KEYS_ACROSS * _KEY_COLUMNS) // 2

    def lines(self) -> list[str]:
        handheld = self._handheld
        if not self._fits:
            return ["Too small.", f"Needs {LEAST_COLUMNS}x{LEAST_ROWS}.", "Ctrl-C quits."]
        if door_is_open(handheld):
            words = _console(handheld.serial.log, self._columns, self._rows - 1)
            return [*words, _REVERSE + _DOOR_HELP + _PLAIN]
        pixels, edge = handheld.panel.pixels(), f"{_FAINT}│{_PLAIN}"
        picture = _blocks(pixels, self._zoom) if self._zoom else _braille(pixels)
        framed = [
            f"{_FAINT}╭{' POCKET PARLOUR ':─^{self._width}}╮{_PLAIN}",
            *(edge + row + edge for row in picture),
            f"{_FAINT}╰{'─' * self._width}╯{_PLAIN}",
        ]
        advice = _NAME_HELP if name_is_asked(handheld) else _HELP
        below = [*_keypad(caps(handheld)), f" {_FAINT}{advice}{_PLAIN}"]
        return [" " * self._frame_left + row for row in framed] + [
            " " * self._keys_left + row for row in below
        ]

    def pixel_at(self, column: int, row: int) -> tuple[int, int] | None:
        """The panel's pixel in the middle of this character, counting from 0."""
        across, down = column - self._frame_left - 1, row - 1
        if not (self._shows_handheld() and 0 <= across < self._width and 0 <= down < self._height):
            return None
        return int((across + 0.5) * WIDTH / self._width), int((down + 0.5) * HEIGHT / self._height)

    def key_at(self, column: int, row: int) -> str:
        """The name of the key there, or nothing."""
        across, down = (column - self._keys_left) // _KEY_COLUMNS, row - self._height - 2
        if not (self._shows_handheld() and 0 <= across < _KEYS_ACROSS and 0 <= down < _KEYS_DOWN):
            return ""
        return KEYPAD[down * _KEYS_ACROSS + across]

    def _shows_handheld(self) -> bool:
        return self._fits and not door_is_open(self._handheld)


def _blocks(pixels: bytes, zoom: int) -> list[str]:
    halves = [pixels[y // zoom * WIDTH :][:WIDTH] for y in range(HEIGHT * zoom)]
    return [
        "".join(_BLOCKS[up + 2 * down] * zoom for up, down in zip(upper, lower, strict=True))
        for upper, lower in zip(halves[::2], halves[1::2], strict=True)
    ]


def _braille(pixels: bytes) -> list[str]:
    rows = []
    for top in range(0, HEIGHT, _CELL_HEIGHT):
        cells = [_BLANK_CELL] * (WIDTH // _CELL_WIDTH)
        for y, dots in enumerate(_DOTS, top):
            for x, lit in enumerate(pixels[y * WIDTH : (y + 1) * WIDTH]):
                if lit:
                    cells[x // _CELL_WIDTH] |= dots[x % _CELL_WIDTH]
        rows.append("".join(map(chr, cells)))
    return rows


def _keypad(keys: list[Cap]) -> list[str]:
    cells = [f" {_cap(cap)} {cap.legend:{_LEGEND_COLUMNS}.{_LEGEND_COLUMNS}} " for cap in keys]
    return ["".join(cells[at : at + _KEYS_ACROSS]) for at in range(0, len(cells), _KEYS_ACROSS)]


def _cap(cap: Cap) -> str:
    if cap.colour == UNLIT:
        return f"{'' if cap.legend else _FAINT} {cap.key} {_PLAIN}"
    if os.environ.get("NO_COLOR"):
        return f"{_REVERSE} {cap.key} {_PLAIN}"
    red, green, blue = (round(channel / 255 * 5) for channel in cap.colour)
    shade = 16 + 36 * red + 6 * green + blue  # the 256-colour palette's cube
    return f"\x1b[38;5;{shade}m{_REVERSE} {cap.key} {_PLAIN}"


def _console(log: str, columns: int, rows: int) -> list[str]:
    """The end of what the firmware has printed, as a terminal of its own would show it."""
    shown: list[str] = []
    for text in (log + "▏").rsplit("\n", rows)[-rows:]:
        while "\b \b" in text:
            text = re.sub(".?\b \b", "", text, count=1)
        shown += [text[at : at + columns] for at in range(0, len(text) or 1, columns)]
    return ([""] * rows + shown)[-rows:]
