"""The terminal view, on a real pseudo-terminal; and Windows' keys, on a mock."""

import ctypes
import os
import re
import select
import signal
import struct
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from host_sim.views.line_windows import Port
from host_sim.views.terminal_face import TerminalFace

_PATIENCE_S = 30


class Terminal:
    """`parlour --terminal`, with a test at the keyboard."""

    def __init__(self, folder, size=(24, 80), encoding="utf-8"):
        self.termios = pytest.importorskip("termios")
        fcntl = pytest.importorskip("fcntl")
        self.ours, self.theirs = os.openpty()
        fcntl.ioctl(self.theirs, self.termios.TIOCSWINSZ, bytes((ctypes.c_ushort * 4)(*size)))
        self.found = self.termios.tcgetattr(self.theirs)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "host_sim", "--terminal", "--saves", folder / "saves"],
            cwd=Path(__file__).parents[1],
            env=os.environ | {"TERM": "xterm", "PYTHONIOENCODING": encoding},
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)

    def expect(self, text, after=b""):
        os.write(self.ours, after)
        seen = b""
        for _ in range(300):  # lamps flash, so the view is never quiet for long
            assert select.select([self.ours], [], [], _PATIENCE_S)[0], seen
            seen += os.read(self.ours, 65536)
            if text.encode() in seen:
                return seen
        pytest.fail(f"{text!r} never came")

    def restored(self):
        return self.termios.tcgetattr(self.theirs) == self.found


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 0)])
def test_a_signal_gives_the_terminal_back(tmp_path, name, status):
    with Terminal(tmp_path) as terminal:
        terminal.expect("Ctrl-C quits")
        assert not terminal.restored()
        terminal.process.send_signal(getattr(signal, name))
        terminal.expect("\x1b[?25h\x1b[?1049l")
        assert terminal.process.wait(_PATIENCE_S) == status
        assert terminal.restored()


def test_tab_closes_the_text_door_whose_words_are_printed_on_leaving(tmp_path):
    with Terminal(tmp_path) as terminal:
        terminal.expect("BACKGAMMON", after=b"#")
        terminal.expect("TEXT DOOR", after=b"3")
        terminal.expect("Who is calling?", after=b"5")
        terminal.expect("TEXT DOOR", after=b"\t")
        assert b"\x1b[?1049l" in terminal.expect("Who is calling?", after=b"\x04")
        assert terminal.process.wait(_PATIENCE_S) == 0


@pytest.mark.parametrize(
    ("fault", "message"), [({"size": (20, 50)}, "too small"), ({"encoding": "ascii"}, "UTF-8")]
)
def test_an_unfit_terminal_is_refused(tmp_path, fault, message):
    with Terminal(tmp_path, **fault) as terminal:
        terminal.expect(message)
        assert terminal.process.wait(_PATIENCE_S) == 2


def _click(column, row):
    return b"\x1b[<0;%d;%dM\x1b[<0;%d;%dm" % (column, row, column, row)


def _old_click(column, row):
    return b"".join(b"\x1b[M" + bytes([32 + button, 32 + column, 32 + row]) for button in (0, 3))


@pytest.mark.parametrize("click", [_click, _old_click])
def test_the_mouse_clicks_on_the_panel_and_the_keys(tmp_path, click):
    with Terminal(tmp_path) as terminal:
        assert b"\x1b[?1000h" in terminal.expect("BACKGAMMON")
        # An old terminal's release, which ends in what could pass for the key 1.
        terminal.expect("QUICK GAME", after=b"\x1b[M#11" + click(58, 19))
        terminal.expect("BACKGAMMON", after=click(10, 22))
        terminal.expect("QUICK GAME", after=click(48, 5))
        terminal.expect("\x1b[?1000l", after=b"\x04")


def _bare(face):
    return [re.sub(r"\x1b\[[0-9;]*m", "", line) for line in face.lines()]


@pytest.mark.parametrize(("size", "zoom"), [((130, 39), 1), ((300, 70), 1), ((260, 71), 2)])
def test_a_large_terminal_shows_every_pixel_solid_and_finds_it_again(boot, size, zoom):
    rig = boot()
    face = TerminalFace(rig, *size)
    lines = _bare(face)
    assert len(lines) == 32 * zoom + 7 <= size[1] and max(map(len, lines)) <= size[0]
    left = lines[1].index("│") + 1
    for row in range(32 * zoom):
        for column in range(128 * zoom):
            x, upper, lower = column // zoom, 2 * row // zoom, (2 * row + 1) // zoom
            block = lines[row + 1][left + column]
            assert (block in "▀█", block in "▄█") == (rig.lit(x, upper), rig.lit(x, lower))
            assert face.pixel_at(left + column, row + 1) == (x, lower)
    assert face.pixel_at(left - 1, 1) is face.pixel_at(left, 0) is None
    assert face.key_at(lines[-2].index("#"), len(lines) - 2) == "#"


@pytest.mark.parametrize("size", [(66, 23), (129, 60), (200, 38)])
def test_a_smaller_terminal_shows_braille(boot, size):
    rig = boot()
    lines = _bare(TerminalFace(rig, *size))
    dots = sum((ord(cell) - 0x2800).bit_count() for cell in re.findall("[⠀-⣿]", "".join(lines)))
    assert (len(lines), dots) == (23, sum(rig.panel.pixels()))
    assert max(map(len, lines)) <= size[0]


def test_a_flashing_key_keeps_a_colour_between_flashes(boot, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    rig = boot()
    shades = set()
    for _ in range(2):
        rig.run(500)
        keys = TerminalFace(rig, 80, 24).lines()[-2]
        shades.add(re.search(r"38;5;(\d+)m\x1b\[7m # ", keys)[1])
    assert len(shades) == 2


class WindowsConsole:
    """The calls of kernel32 that the port makes. A handle is its standard stream's number."""

    def __init__(self, events):
        self.events = events
        self.modes = {10: 0x1F7, 11: 0x3}

    def GetStdHandle(self, number):
        return -number

    def GetConsoleMode(self, handle, mode):
        mode.contents.value = self.modes[handle.value]

    def SetConsoleMode(self, handle, mode):
        self.modes[handle.value] = mode

    def GetNumberOfConsoleInputEvents(self, handle, count):
        count.contents.value = len(self.events)
        return True

    def ReadConsoleInputW(self, handle, record, wanted, count):
        assert self.events, "Windows would block here"
        kind, down, letter = self.events.pop(0)
        record.raw = struct.pack("<HxxiHHHHI", kind, down, 1, 0, 0, ord(letter), 0)


def test_on_windows_an_accented_letter_neither_blocks_nor_swallows_a_key(monkeypatch):
    console = WindowsConsole([(1, True, "à"), (1, False, "à")])
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=console), raising=False)
    monkeypatch.setattr(sys, "stdin", Mock(isatty=lambda: True))
    port = Port()
    port.borrow()
    assert console.modes == {10: 0x3F1, 11: 0x7}
    assert port.read(0) == b""
    console.events += [(1, down, letter) for letter in "H\0\x1b[A\r" for down in (True, False)]
    console.events.append((4, True, "x"))  # the window has changed size
    assert port.read(0) == b"H\x1b[A\r"
    port.give_back()
    assert console.modes == {10: 0x1F7, 11: 0x3}
