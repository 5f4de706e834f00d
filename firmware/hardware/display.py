"""The panel: one bitmap, sent when asked."""

from __future__ import annotations

import sys

import busio
import displayio
from i2cdisplaybus import I2CDisplayBus

from firmware.hardware.problem import PINS, Problem
from firmware.hardware.profiles import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.hardware.profiles import Wiring

WIDTH, HEIGHT = 128, 64
_OFF, _ON = 0xAE, 0xAF
_TURNED = (0xA0, 0xC0)  # both scans reversed: the controller turns the picture over at no cost
_NOTHING = b"\x80\xe3"  # the controllers' no-operation command


class Display:
    """Screens draw on `bitmap`, and `refresh` sends what has changed."""

    def __init__(self, wiring: Wiring, library: bool = True) -> None:
        """Without `library`, an SSD1306 is driven by pages: to say that its driver is missing."""
        self._wiring = wiring
        self._i2c: Any = None
        self._address = 0
        sh1106 = wiring.get("DISPLAY") == "sh1106"
        if library and not sh1106:
            from adafruit_displayio_ssd1306 import SSD1306
        else:
            from firmware.hardware.paged import paged
        displayio.release_displays()  # a display outlives a reload, and keeps its pins
        try:
            self._bus = self._open_spi() if wiring.get("BUS") == "spi" else self._open_i2c()
        except ValueError as error:
            fix = "Give it free pins that the chip offers for that bus, in settings.toml."
            raise Problem(PINS, f"The display's pins cannot be used: {error}.", fix)
        shape = {
            "width": WIDTH,
            "height": HEIGHT,
            "auto_refresh": False,
        }
        if library and not sh1106:
            self._panel = SSD1306(self._bus, **shape)
        else:
            self._panel = paged(self._bus, sh1106, shape)
        for command in _TURNED if wiring.get("ROTATION") else ():
            self._bus.send(command, b"")
        self.bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
        palette = displayio.Palette(2)
        palette[1] = 0xFFFFFF
        group = displayio.Group()
        group.append(displayio.TileGrid(self.bitmap, pixel_shader=palette))
        self._panel.root_group = group
        self._pages = self._page_sender(sh1106) if library else None
        self.by_pages = self._pages is not None

    def _page_sender(self, sh1106: bool) -> Any:
        """None without bitops, or before 9.2, whose bitmaps keep their bytes in another order."""
        if tuple(sys.implementation.version[:2]) < (9, 2):
            return None
        try:
            from firmware.hardware.pages import Pages
        except ImportError:
            return None
        return Pages(self.bitmap, sh1106, self._write_i2c if self._i2c else self._write_spi)

    def refresh(self) -> None:
        if not self._pages:
            self._panel.refresh()
            return
        try:
            self._pages.send()
        except OSError:
            self.check()

    def _write_i2c(self, commands: bytes, buffer: bytearray, start: int, end: int) -> None:
        i2c = self._i2c
        buffer[start - 1] = 0x40  # pixels follow; a zero means commands
        i2c.try_lock()
        try:
            i2c.writeto(self._address, b"\0" + commands)
            i2c.writeto(self._address, buffer, start=start - 1, end=end)
        finally:
            i2c.unlock()

    def _write_spi(self, commands: bytes, buffer: bytearray, start: int, end: int) -> None:
        for command in commands[:-1]:
            self._bus.send(command, b"")
        self._bus.send(commands[-1], memoryview(buffer)[start:end])

    def set_contrast(self, percent: int) -> None:
        self._panel.brightness = percent / 100

    def power(self, on: bool) -> None:
        self._bus.send(_ON if on else _OFF, b"")

    def check(self) -> None:
        """displayio hides write errors, so only a probe notices a display that has gone."""
        if self._i2c and not self._answers(self._address):
            from firmware.hardware.absence import gone

            raise gone(self._find)

    def _open_spi(self) -> Any:
        from fourwire import FourWire

        wiring = self._wiring
        # Kept, since FourWire alone does not stop the collector from closing it.
        self._spi = busio.SPI(pin(wiring["SCK"]), pin(wiring["MOSI"]))
        return FourWire(
            self._spi,
            command=pin(wiring["DC"]),
            chip_select=pin(wiring.get("CS")),
            reset=pin(wiring.get("RESET")),
            baudrate=wiring.get("SPEED", 10_000_000),
        )

    def _open_i2c(self) -> Any:
        wiring = self._wiring
        reset = pin(wiring.get("RESET"))
        if reset:
            # Some modules stay deaf until their reset line is high.
            from digitalio import DigitalInOut

            self._reset = DigitalInOut(reset)
            self._reset.switch_to_output(True)
        if not self._find():
            from firmware.hardware.absence import never_found

            raise never_found(wiring, self._i2c, self._find)
        return I2CDisplayBus(self._i2c, device_address=self._address)

    def _find(self) -> bool:
        wiring = self._wiring
        if not self._i2c:
            speed = min(wiring.get("SPEED", 400_000), 1_000_000)
            try:
                self._i2c = busio.I2C(pin(wiring["SCL"]), pin(wiring["SDA"]), frequency=speed)
            except RuntimeError:  # no pull-ups
                return False
        for address in (wiring["ADDRESS"],) if "ADDRESS" in wiring else (0x3C, 0x3D):
            if self._answers(address):
                self._address = address
                return True
        return False

    def _answers(self, address: int) -> bool:
        self._i2c.try_lock()
        try:
            self._i2c.writeto(address, _NOTHING)
        except OSError:
            return False
        finally:
            self._i2c.unlock()
        return True
