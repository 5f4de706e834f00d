"""The panel: one bitmap, sent when asked."""

from __future__ import annotations

import busio
import displayio
from busdisplay import BusDisplay
from i2cdisplaybus import I2CDisplayBus

from firmware.hardware.problem import DISPLAY, PINS, Problem
from firmware.hardware.profiles import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.hardware.profiles import Wiring

WIDTH, HEIGHT = 128, 64
_OFF, _ON = 0xAE, 0xAF
_NOTHING = b"\x80\xe3"  # the controllers' no-operation command
# Clock, 64 rows, no offset, upright, pin layout, pre-charge, common voltage, normal picture.
_PAGED_SETUP = b"\xd5\x80\xa8\x3f\xd3\x00\x40\xa1\xc8\xda\x12\xd9\x1f\xdb\x20\xa6\xa4"
_SH1106_POWER = b"\xad\x8b\x33"
_SSD1306_POWER = b"\x8d\x14\x20\x02"


class Display:
    def __init__(self, wiring: Wiring, library: bool = True) -> None:
        """Without `library`, an SSD1306 is driven by pages, to report that its driver is missing."""
        self._wiring = wiring
        self._i2c: Any = None
        self._address = 0
        sh1106 = wiring.get("DISPLAY") == "sh1106"
        if library and not sh1106:
            from adafruit_displayio_ssd1306 import SSD1306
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
            self._panel = _paged(self._bus, sh1106, shape)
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
            fix = "Check its four wires. Games are saved, and it starts again by itself."
            cause = "The display has stopped answering."
            raise Problem(DISPLAY, cause, fix, lambda: self._answers(self._address))

    def _open_spi(self) -> Any:
        from fourwire import FourWire

        wiring = self._wiring
        return FourWire(
            busio.SPI(pin(wiring["SCK"]), pin(wiring["MOSI"])),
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
            raise self._absence()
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

    def _absence(self) -> Problem:
        pins = "SDA " + self._wiring["SDA"] + " and SCL " + self._wiring["SCL"]
        if not self._i2c:
            cause = f"No pull-ups on {pins}: the display is unplugged, unpowered or has none."
            fix = "Check VCC, GND, SDA and SCL. If all are right, fit 4.7k from each line to 3V3."
            return Problem(DISPLAY, cause, fix, self._find)
        self._i2c.try_lock()
        found = ", ".join(hex(address) for address in self._i2c.scan())
        self._i2c.unlock()
        tried = hex(self._wiring["ADDRESS"]) if "ADDRESS" in self._wiring else "0x3c or 0x3d"
        cause = f"No display at {tried} on {pins}. What answered: " + (found or "nothing") + "."
        fix = "Check the wires: SDA and SCL may be swapped."
        if found:
            fix = "If that is the display, set PARLOUR_ADDRESS to it in settings.toml."
        return Problem(DISPLAY, cause, fix, self._find)


def _paged(bus: Any, sh1106: bool, shape: dict[str, Any]) -> Any:
    # One long command: displayio waits 10 ms after each.
    setup = _PAGED_SETUP + (_SH1106_POWER if sh1106 else _SSD1306_POWER) + bytes([_ON])
    return BusDisplay(
        bus,
        bytes([_OFF, len(setup)]) + setup,
        colstart=2 if sh1106 else 0,
        color_depth=1,
        grayscale=True,
        pixels_in_byte_share_row=False,
        data_as_commands=True,
        brightness_command=0x81,
        single_byte_bounds=True,
        SH1107_addressing=True,
        **shape,
    )
