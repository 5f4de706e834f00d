"""The panel: one bitmap, sent when asked."""

from __future__ import annotations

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
_NOTHING = b"\x80\xe3"  # the controllers' no-operation command


class Display:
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
            "rotation": wiring.get("ROTATION", 0),
            "auto_refresh": False,
        }
        if library and not sh1106:
            self._panel = SSD1306(self._bus, **shape)
        else:
            self._panel = paged(self._bus, sh1106, shape)
        self.bitmap = displayio.Bitmap(WIDTH, HEIGHT, 2)
        palette = displayio.Palette(2)
        palette[1] = 0xFFFFFF
        self.layers = displayio.Group()
        self.layers.append(displayio.TileGrid(self.bitmap, pixel_shader=palette))
        self._panel.root_group = self.layers
        self.refresh = self._panel.refresh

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
