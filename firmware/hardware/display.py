"""The panel: one bitmap, sent when asked."""

from __future__ import annotations

from displayio import Bitmap
from micropython import const

if False:  # for the type checker
    from typing import Any

_CONTRAST = const(0x81)
_OFF = const(0xAE)
_ON = const(0xAF)


class Display:
    """Screens draw on `bitmap`, and `refresh` sends what has changed."""

    def __init__(self, bus: Any, port: Any, address: int, reset: Any) -> None:
        """`port` is I2C if there is an `address`, else SPI."""
        self.bitmap = Bitmap(128, 64, 2)
        self._bus = bus
        self._port = port
        self._address = address
        self._reset = reset  # kept, or the collector might let the line go
        self._first = True

    def send_by_pages(self, pages: Any) -> None:
        self._send, self.by_pages = pages.send, True

    def send_by_displayio(self, panel: Any) -> None:
        self._send, self.by_pages = panel.refresh, False

    def refresh(self) -> None:
        try:
            self._send()
        except OSError:
            self.check()
        if self._first:  # until now, the panel's memory held noise
            self._first = False
            self.power(True)

    def write(self, commands: bytes, buffer: bytearray, start: int, end: int) -> None:
        """Commands, then the pixels in part of a buffer."""
        port = self._port
        if not self._address:
            self.command(commands[:-1])
            self._bus.send(commands[-1], memoryview(buffer)[start:end])
            return
        buffer[start - 1] = 0x40  # pixels follow; a zero means commands
        port.try_lock()
        try:
            port.writeto(self._address, b"\0" + commands)
            port.writeto(self._address, buffer, start=start - 1, end=end)
        finally:
            port.unlock()

    def command(self, commands: bytes) -> None:
        """These controllers take a command's arguments as more commands."""
        for byte in commands:
            self._bus.send(byte, b"")

    def set_contrast(self, percent: int) -> None:
        self.command(bytes((_CONTRAST, 255 * percent // 100)))

    def power(self, on: bool) -> None:
        self._bus.send(_ON if on else _OFF, b"")

    def check(self) -> None:
        """displayio hides write errors, so only a probe notices a display that has gone."""
        if self._address and not answers(self._port, self._address):
            from firmware.hardware.display_errors import gone

            raise gone(lambda: answers(self._port, self._address))


def answers(i2c: Any, address: int) -> bool:
    i2c.try_lock()
    try:
        i2c.writeto(address, b"\x80\xe3")  # the controllers' no-operation command
    except OSError:
        return False
    finally:
        i2c.unlock()
    return True
