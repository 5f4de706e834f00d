"""Finds the panel on its bus, and sets its controller up."""

from __future__ import annotations

import os
import sys
import time

import busio
import displayio
from digitalio import DigitalInOut
from micropython import const

from firmware.hardware.display import Display, Pages, answers
from firmware.hardware.settings import pin
from firmware.hardware.setup_error import PINS, SetupError

if False:  # for the type checker
    from typing import Any

    from firmware.hardware.settings import Wiring

# Why it is being opened. Only at POWER_ON is the SSD1306 driver used: it darkens the panel, which
# a RESTART must not, and its absence may be what there is to REPORT.
POWER_ON = const(0)
RESTART = const(1)
REPORT = const(2)

_NO_OPERATION = const(0xE3)
# Clock, 64 rows, no offset, pin layout, normal picture.
_COMMON = b"\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12\xa6\xa4"
# Pre-charge, common voltage and charge pump. The SSD1306's are as its driver sets them.
_SH1106 = b"\xd9\x1f\xdb\x20\xad\x8b\x33"
_SSD1306 = b"\xd9\xf1\xdb\x40\x8d\x14"
_IN_PAGES = b"\x20\x02"  # makes an SSD1306 take addresses as an SH1106 does
_UPRIGHT, _TURNED = b"\xa1\xc8", b"\xa0\xc0"  # the directions of its two scans
_SHAPE: dict[str, Any] = {"width": 128, "height": 64, "auto_refresh": False}


def open_display(wiring: Wiring, why: int) -> Display:
    sh1106 = wiring.get("DISPLAY") == "sh1106"
    with_driver = why == POWER_ON and not sh1106
    # Imports come first: if one fails, the pins are still free for the report.
    pages = why != REPORT and _can_send_pages()
    if why == POWER_ON:
        _need_text_library()
    if with_driver:
        import adafruit_displayio_ssd1306 as driver

        if sequence := getattr(driver, "_INIT_SEQUENCE", None):
            driver._INIT_SEQUENCE = _as_one_command(sequence)
    displayio.release_displays()  # a display outlives a reload, and keeps its pins
    try:
        display, bus = _connect(wiring, why != RESTART)
    except ValueError as error:
        fix = "Give it free pins that the chip offers for that bus, in settings.toml."
        raise SetupError(PINS, f"The display's pins cannot be used: {error}.", fix)
    panel = None
    if with_driver:
        panel = driver.SSD1306(bus, **_SHAPE)
        display.power(False)
        display.command(_IN_PAGES if pages else b"")
    elif sh1106:
        display.command(_COMMON + _SH1106)
    else:
        display.command(_COMMON + _SSD1306 + _IN_PAGES)
    display.command(_TURNED if wiring.get("ROTATION") else _UPRIGHT)
    if pages:
        display.send_by_pages(Pages(display, sh1106))
    else:
        panel = panel or _paged_panel(bus, sh1106)
        display.send_by_displayio(panel)
    if panel:
        palette = displayio.Palette(2)
        palette[1] = 0xFFFFFF
        group = displayio.Group()
        group.append(displayio.TileGrid(display.bitmap, pixel_shader=palette))
        panel.root_group = group
    return display


def _as_one_command(sequence: bytes) -> bytearray:
    """displayio waits 10 ms after each command, which the controller does not need.

    Each is a code, a count and its arguments. Those stay where they are, as the driver edits some.
    """
    joined, at = bytearray(sequence), 2 + sequence[1]
    joined[1] = len(sequence) - 2
    while at < len(sequence):
        joined[at], joined[at + 1] = _NO_OPERATION, sequence[at]
        at += 2 + sequence[at + 1]
    return joined


def _need_text_library() -> None:
    """The crash screen needs it, and that would be a bad time to find out."""
    for folder in reversed(sys.path):
        for ending in ("mpy", "py"):
            try:
                os.stat(folder + "/adafruit_display_text/label." + ending)
                return
            except OSError:
                pass
    raise ImportError("no module named 'adafruit_display_text'")


def _can_send_pages() -> bool:
    """Not without bitops, or before 9.2, whose bitmaps keep their bytes in another order."""
    try:
        import bitops  # noqa: F401
    except ImportError:
        return False
    return tuple(sys.implementation.version[:2]) >= (9, 2)


def _paged_panel(bus: Any, sh1106: bool) -> Any:
    """displayio, writing a page at a time to a controller that is set up already."""
    from busdisplay import BusDisplay

    return BusDisplay(
        bus,
        b"",
        colstart=2 if sh1106 else 0,
        color_depth=1,
        grayscale=True,
        pixels_in_byte_share_row=False,
        data_as_commands=True,
        single_byte_bounds=True,
        SH1107_addressing=True,
        **_SHAPE,
    )


def _connect(wiring: Wiring, afresh: bool) -> tuple[Display, Any]:
    built_in = wiring.get("RESET") == "OLED_RESET"  # CircuitPython has just reset that one
    reset = None
    if wiring.get("RESET"):
        reset = DigitalInOut(pin(wiring["RESET"]))
        reset.switch_to_output(True)
    if afresh and not built_in:
        _pulse(reset)
    if wiring.get("BUS") == "spi":
        from fourwire import FourWire

        port, address = busio.SPI(pin(wiring["SCK"]), pin(wiring["MOSI"])), 0
        bus: Any = FourWire(
            port,
            command=pin(wiring["DC"]),
            chip_select=pin(wiring.get("CS")),
            baudrate=wiring.get("SPEED", 10_000_000 if built_in else 4_000_000),
        )
    else:
        from i2cdisplaybus import I2CDisplayBus

        port, address = _find(wiring, reset)
        bus = I2CDisplayBus(port, device_address=address)
    return Display(bus, port, address, reset), bus


def _pulse(reset: Any) -> None:
    """Far longer than displayio's few microseconds, which the slowest modules miss."""
    for level in (False, True) if reset else ():
        reset.value = level
        time.sleep(0.1)


def _find(wiring: Wiring, reset: Any) -> tuple[Any, int]:
    """The I2C port, and the display's address on it."""
    i2c = None

    def look() -> int:
        nonlocal i2c
        speed = min(wiring.get("SPEED", 400_000), 1_000_000)
        try:
            i2c = i2c or busio.I2C(pin(wiring["SCL"]), pin(wiring["SDA"]), frequency=speed)
        except RuntimeError:  # no pull-ups
            return 0
        for address in (wiring["ADDRESS"],) if "ADDRESS" in wiring else (0x3C, 0x3D):
            if answers(i2c, address):
                return address
        return 0

    def look_again() -> int:
        _pulse(reset)
        return look()

    if address := look():
        return i2c, address
    from firmware.hardware.display_errors import never_found

    raise never_found(wiring, i2c, look_again)
