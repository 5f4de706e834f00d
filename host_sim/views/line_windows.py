"""Standard input, key by key, on Windows.

It reads the console's own events: msvcrt cannot tell à from the first half of an arrow key.
"""

import ctypes
import os
import struct
import sys
import time
from typing import Any

_CHUNK = 256
_STANDARD_INPUT, _STANDARD_OUTPUT = -10, -11
_WHOLE_LINES, _ECHO, _SEND_ESCAPE_CODES = 0x0002, 0x0004, 0x0200  # input modes
_OBEY_ESCAPE_CODES = 0x0004  # an output mode
_KEY_EVENT = 1
_INPUT_RECORD = struct.Struct("<H2xiH4xH4x")  # kind; and for a key: down, repeats, character


class Port:
    """A console that sends each key at once, as the bytes that a terminal would."""

    def __init__(self) -> None:
        self._kernel: Any = vars(ctypes)["windll"].kernel32
        self._input = ctypes.c_void_p(self._kernel.GetStdHandle(_STANDARD_INPUT))
        self._output = ctypes.c_void_p(self._kernel.GetStdHandle(_STANDARD_OUTPUT))
        self._input_mode, self._output_mode = ctypes.c_ulong(), ctypes.c_ulong()

    def borrow(self) -> None:
        kernel = self._kernel
        kernel.GetConsoleMode(self._input, ctypes.pointer(self._input_mode))
        kernel.GetConsoleMode(self._output, ctypes.pointer(self._output_mode))
        key_by_key = self._input_mode.value & ~(_WHOLE_LINES | _ECHO)
        kernel.SetConsoleMode(self._input, key_by_key | _SEND_ESCAPE_CODES)
        kernel.SetConsoleMode(self._output, self._output_mode.value | _OBEY_ESCAPE_CODES)

    def give_back(self) -> None:
        self._kernel.SetConsoleMode(self._input, self._input_mode.value)
        self._kernel.SetConsoleMode(self._output, self._output_mode.value)

    def read(self, seconds: float) -> bytes | None:
        if not sys.stdin.isatty():  # Windows cannot wait on a pipe for a limited time
            return os.read(sys.stdin.fileno(), _CHUNK) or None
        if self._waiting() == 0:
            time.sleep(seconds)
        waiting = self._waiting()
        if waiting is None:
            return None
        return b"".join(self._next_event() for _ in range(min(waiting, _CHUNK)))

    def _waiting(self) -> int | None:
        """None if there is no console, as with `< NUL`, which claims to be a terminal."""
        count = ctypes.c_ulong()
        known = self._kernel.GetNumberOfConsoleInputEvents(self._input, ctypes.pointer(count))
        return count.value if known else None

    def _next_event(self) -> bytes:
        record, count = ctypes.create_string_buffer(_INPUT_RECORD.size), ctypes.c_ulong()
        self._kernel.ReadConsoleInputW(self._input, record, 1, ctypes.pointer(count))
        kind, down, repeats, character = _INPUT_RECORD.unpack(record.raw)
        typed = kind == _KEY_EVENT and down and 0 < character < 128
        return bytes([character] * repeats) if typed else b""
