"""A driver that writes a page at a time: the SH1106's only way, and an SSD1306's fallback."""

from __future__ import annotations

from busdisplay import BusDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OFF, _ON = 0xAE, 0xAF
# Clock, 64 rows, no offset, upright, pin layout, pre-charge, common voltage, normal picture.
_PAGED_SETUP = b"\xd5\x80\xa8\x3f\xd3\x00\x40\xa1\xc8\xda\x12\xd9\x1f\xdb\x20\xa6\xa4"
_SH1106_POWER = b"\xad\x8b\x33"
_SSD1306_POWER = b"\x8d\x14\x20\x02"


def paged(bus: Any, sh1106: bool, shape: dict[str, Any]) -> Any:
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
