"""The terminal view, on a real pseudo-terminal; and Windows' keys, on a mock."""

import ctypes
import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from host_sim.views.line_windows import Port

_PATIENCE_S = 30


class Terminal:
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


def test_windows_keys_become_a_terminals_bytes(monkeypatch):
    keys = list("a\xe0H\x00;\r")
    monkeypatch.setitem(sys.modules, "msvcrt", Mock(kbhit=keys.__len__, getwch=lambda: keys.pop(0)))
    kernel = Mock(GetStdHandle=lambda _: 7)
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "stdin", Mock(isatty=lambda: True))
    port = Port()
    port.borrow()
    assert port.read(0) == b"a\x1b[A\x1bOP\r"
    port.give_back()
    assert [call.args[1] for call in kernel.SetConsoleMode.call_args_list] == [4, 0]
