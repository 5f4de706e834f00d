"""Standard input, key by key, on Windows."""

import ctypes
import os
import sys
import time
from importlib import import_module
from typing import Any

_CHUNK = 256
_STANDARD_OUTPUT = -11
_OBEY_ESCAPE_CODES = 0x0004
_PREFIXES = "\x00\xe0"  # a key with no letter comes as one of these, then its scan code
_SCAN_CODES = {
    "H": b"\x1b[A",
    "P": b"\x1b[B",
    "M": b"\x1b[C",
    "K": b"\x1b[D",
    ";": b"\x1bOP",
    "<": b"\x1bOQ",
    "D": b"\x1b[21~",
}


class Port:
    def __init__(self) -> None:
        self._keys = import_module("msvcrt")
        self._kernel: Any = vars(ctypes)["windll"].kernel32
        self._output = ctypes.c_void_p(self._kernel.GetStdHandle(_STANDARD_OUTPUT))
        self._found = ctypes.c_ulong()

    def borrow(self) -> None:
        self._kernel.GetConsoleMode(self._output, ctypes.pointer(self._found))
        self._kernel.SetConsoleMode(self._output, self._found.value | _OBEY_ESCAPE_CODES)

    def give_back(self) -> None:
        self._kernel.SetConsoleMode(self._output, self._found.value)

    def read(self, seconds: float) -> bytes | None:
        if not sys.stdin.isatty():  # Windows cannot wait on a pipe for a limited time
            return os.read(sys.stdin.fileno(), _CHUNK) or None
        if not self._keys.kbhit():
            time.sleep(seconds)
        data = b""
        while self._keys.kbhit():
            key = self._keys.getwch()
            if key in _PREFIXES:
                data += _SCAN_CODES.get(self._keys.getwch(), b"")
            else:
                data += key.encode("ascii", "ignore")
        return data
