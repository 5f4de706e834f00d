"""The USB console. `print` would block on a terminal that has stopped reading; this never does."""

from __future__ import annotations

import usb_cdc
from supervisor import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BACKLOG = 4096  # bytes kept for a slow terminal


class Console:
    def __init__(self) -> None:
        self._port = usb_cdc.console
        self._keyboard: Any = None
        self._unsent = b""
        self._last_byte: int | None = None
        if self._port is not None:
            self._port.timeout = self._port.write_timeout = 0

    def connected(self) -> bool:
        return self._port is not None and self._port.connected

    def write(self, text: str) -> None:
        if self.connected():
            self._unsent = (self._unsent + text.replace("\n", "\r\n").encode())[-_BACKLOG:]
            self._send()

    def poll(self) -> str | None:
        """The next key typed. Also sends what is waiting to go."""
        if self._port is None:
            return None
        if self._unsent:
            self._send()
        if self._keyboard and self._keyboard.held_over:
            key, self._keyboard.held_over = self._keyboard.held_over, None
            return key
        for _ in range(min(self._port.in_waiting, 16)):
            if not self._keyboard:  # most players never type
                from firmware.hardware.keyboard import Keyboard

                self._keyboard = Keyboard()
            self._last_byte = ticks_ms()
            key = self._keyboard.feed(self._port.read(1)[0])
            if key:
                return key
        # Wrapped by hand: the console must work when adafruit_ticks is what is missing.
        if (
            self._last_byte is not None
            and (ticks_ms() - self._last_byte) & 0xFFFFFFF > self._keyboard.ESCAPE_MS
        ):
            self._last_byte = None
            return self._keyboard.pause()
        return None

    def _send(self) -> None:
        sent = self._port.write(self._unsent) if self._port.connected else len(self._unsent)
        self._unsent = self._unsent[sent or 0 :]
