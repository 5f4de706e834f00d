"""Standard input and output as a serial line: a terminal is borrowed, and always given back."""

import errno
import os
import signal
import sys
from contextlib import suppress
from typing import Any

from host_sim import streams

if sys.platform == "win32":
    from host_sim.views.line_windows import Port
else:
    from host_sim.views.line_posix import Port

_END_OF_INPUT = b"\x04"  # Ctrl-D, which means nothing to a terminal that sends every key


class Line:
    """`opening` and `closing` are written each time the terminal is borrowed and given back."""

    def __init__(self, opening: bytes = b"", closing: bytes = b"") -> None:
        self.openings = 0  # goes up after Ctrl-Z, when whatever was drawn is gone
        self._opening, self._closing = opening, closing
        self._port = Port()
        self._terminal = bool(sys.stdin and sys.stdin.isatty())
        self._hung_up = sys.stdin is None
        self._stopped_by = 0
        self._old_handlers: dict[int, Any] = {}

    def __enter__(self) -> "Line":
        handlers = {"SIGHUP": self._hang_up}
        if self._terminal:
            handlers |= dict.fromkeys(("SIGINT", "SIGTERM", "SIGQUIT"), self._stop)
            handlers["SIGTSTP"] = self._suspend
        for name, handler in handlers.items():
            if number := getattr(signal, name, None):
                self._old_handlers[number] = signal.signal(number, handler)
        self._borrow()
        return self

    def __exit__(self, *_: object) -> None:
        self._give_back()
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)

    def read(self, seconds: float) -> bytes | None:
        """What is typed within that time, which may be nothing. None is a hang-up."""
        if self._stopped_by:
            raise SystemExit(128 + self._stopped_by)
        data = None if self._hung_up else self._port.read(seconds)
        if data and self._terminal and _END_OF_INPUT in data:
            self._hung_up = True
            return data.partition(_END_OF_INPUT)[0]
        return data

    def write(self, text: str) -> None:
        try:
            print(text, end="", flush=True)
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            # The terminal has gone. What is still buffered would fail again at exit.
            self._hung_up = True
            streams.discard(sys.stdout)

    def _borrow(self) -> None:
        self.openings += 1
        if self._terminal:
            self._port.borrow()
            self._send(self._opening)

    def _give_back(self) -> None:
        if self._terminal:
            self._send(self._closing)
            self._port.give_back()

    def _send(self, codes: bytes) -> None:
        # Past Python's buffer, which a signal may have caught in use.
        with suppress(OSError):
            os.write(sys.stdout.fileno(), codes)

    # Signals that end the program wait for the next `read`, so none lands in the middle of a save.

    def _hang_up(self, number: int, _: object) -> None:
        self._hung_up = True

    def _stop(self, number: int, _: object) -> None:
        self._stopped_by = number

    def _suspend(self, number: int, _: object) -> None:
        self._give_back()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)  # returns at `fg`
        signal.signal(number, self._suspend)
        self._borrow()
