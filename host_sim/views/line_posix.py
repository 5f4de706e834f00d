"""Standard input, key by key, on Linux and macOS."""

import errno
import os
import select
import signal
import sys
import termios
import tty
from contextlib import suppress
from typing import Any

_CHUNK = 256  # bytes; few, so that a signal is soon heard during a long paste


class Port:
    """A terminal that sends each key at once, or a pipe."""

    def __init__(self) -> None:
        self._found: list[Any] = []

    def borrow(self) -> None:
        with suppress(termios.error):  # the terminal may have gone, as `read` will find
            modes = termios.tcgetattr(sys.stdin)
            self._found = self._found or termios.tcgetattr(sys.stdin)
            modes[tty.IFLAG] &= ~termios.ICRNL  # or CRLF would be two lines
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
            tty.setcbreak(sys.stdin, termios.TCSANOW)

    def give_back(self) -> None:
        # If Ctrl-Z stopped our parent first, we are in the background and would be stopped here.
        handler = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        if self._found:
            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSANOW, self._found)
        signal.signal(signal.SIGTTOU, handler)

    def read(self, seconds: float) -> bytes | None:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return b""
        try:
            return os.read(sys.stdin.fileno(), _CHUNK) or None
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            return None
