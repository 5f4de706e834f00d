"""Blinka's displayio, corrected where it differs from a board's.

bitmaptools is replaced: Blinka's accepts what a board refuses, and works a pixel at a time.
"""

import os
import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, BinaryIO

import numpy

os.environ.setdefault("BLINKA_OS_AGNOSTIC", "1")
os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")

import busdisplay
import displayio
import fontio
import fourwire
import i2cdisplaybus

COMMAND = displayio._constants.DISPLAY_COMMAND
BlinkaFourWire: Any = fourwire.FourWire
BlinkaI2CDisplayBus: Any = i2cdisplaybus.I2CDisplayBus

# The refresh thread would draw behind the virtual clock's back; the waits are a real panel's.
displayio._stop_background()
busdisplay.time = SimpleNamespace(sleep=lambda seconds: None, monotonic=time.monotonic)


class _BusDisplay(busdisplay.BusDisplay):
    """Blinka's display, made quicker, and right about an SH1106's columns."""

    def __new__(cls, *args: Any, **kwargs: Any) -> "_BusDisplay":
        return object.__new__(cls)  # Blinka allows one display to a process; tests want more

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        args[0].buses.has_display = True
        self.root_group = displayio.Group()  # lets go of Blinka's one splash screen
        self._core.fill_area = self._fill_area
        if kwargs.get("SH1107_addressing"):
            self._core.set_region_to_update = self._select_page

    def _fill_area(self, area: Any, mask: Any, buffer: Any) -> None:
        """The one bitmap that the firmware shows, as Blinka takes 1 µs a pixel."""
        (layer,) = self.root_group
        bits = numpy.unpackbits(numpy.frombuffer(layer.bitmap.rows, "u1"))
        pixels = bits.reshape(self.height, self.width)
        pages = numpy.packbits(pixels[area.y1 : area.y2, area.x1 : area.x2], 0, "little")
        buffer.cast("B")[: pages.size] = pages.tobytes()

    def _select_page(self, area: Any) -> None:
        """Blinka masks the column wrongly, so partial refreshes would land elsewhere."""
        core = self._core
        column = area.x1 + core.colstart
        core.begin_transaction()
        core.send(COMMAND, 0, bytes([0x10 | column >> 4, column & 15, 0xB0 | area.y1 // 8]))
        core.end_transaction()


def _in_range(name: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    if not least <= value <= most:
        raise ValueError(f"{name} must be {least}-{most}")


class Bitmap(displayio.Bitmap):
    """One bit a pixel, with its bytes in a board's order and a board's checks."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        _in_range("value_count", value_count, 1, 2)
        super().__init__(width, height, value_count)
        self.row_bytes = (width + 31) // 32 * 4
        self.rows = bytearray(self.row_bytes * height)

    def _place(self, index: Any) -> tuple[int, int]:
        x, y = divmod(index, self.width)[::-1] if isinstance(index, int) else index
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError("pixel coordinates out of bounds")
        return x, y

    def __getitem__(self, index: Any) -> int:
        return _get_bits(self, *self._place(index), 1)

    def __setitem__(self, index: Any, value: int) -> None:
        x, y = self._place(index)
        fill_region(self, x, y, x + 1, y + 1, value)

    def fill(self, value: int) -> None:
        _in_range("value", value, 0, 1)
        self.rows[:] = bytes([0xFF * value]) * len(self.rows)
        self.dirty(0, 0, self.width, self.height)


def view_of(source: Any) -> memoryview:
    """`memoryview`, which on a board takes a bitmap too."""
    return memoryview(source.rows if isinstance(source, Bitmap) else source)


def _get_bits(bitmap: Bitmap, x: int, y: int, count: int) -> int:
    """A run of pixels as a number, the leftmost highest."""
    row = y * bitmap.row_bytes
    bits = int.from_bytes(bitmap.rows[row + (x >> 3) : row + (x + count + 7 >> 3)], "big")
    return bits >> (-(x + count) & 7) & (1 << count) - 1


def _put_bits(bitmap: Bitmap, x: int, y: int, count: int, bits: int) -> None:
    row, spare = y * bitmap.row_bytes, -(x + count) & 7
    start, end = row + (x >> 3), row + (x + count + 7 >> 3)
    kept = int.from_bytes(bitmap.rows[start:end], "big") & ~((1 << count) - 1 << spare)
    bitmap.rows[start:end] = (kept | bits << spare).to_bytes(end - start, "big")


def bit_transpose(source: Any, target: Any, width: int) -> None:
    _in_range("width", width, 8, 8)
    pixels = numpy.unpackbits(numpy.frombuffer(source, "u1")).reshape(8, -1)
    memoryview(target).cast("B")[:] = numpy.packbits(pixels, 0, "little").tobytes()


def fill_region(bitmap: Any, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    _in_range("x1", x1, 0, bitmap.width)
    _in_range("y1", y1, 0, bitmap.height)
    _in_range("x2", x2, x1, bitmap.width)
    _in_range("y2", y2, y1, bitmap.height)
    _in_range("value", value, 0, 1)
    if x1 < x2 and y1 < y2:
        bitmap.dirty(x1, y1, x2, y2)
        for y in range(y1, y2):
            _put_bits(bitmap, x1, y, x2 - x1, (1 << x2 - x1) - 1 if value else 0)


def blit(
    target: Any,
    source: Any,
    x: int,
    y: int,
    *,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    skip_source_index: int | None = None,
) -> None:
    x2, y2 = source.width if x2 is None else x2, source.height if y2 is None else y2
    _in_range("x", x, 0, target.width)
    _in_range("y", y, 0, target.height)
    _in_range("x1", x1, 0, source.width)
    _in_range("y1", y1, 0, source.height)
    _in_range("x2", x2, x1, source.width)
    _in_range("y2", y2, y1, source.height)
    width, height = min(x2 - x1, target.width - x), min(y2 - y1, target.height - y)
    if width and height:
        target.dirty(x, y, x + width, y + height)
        rows = [_get_bits(source, x1, y1 + row, width) for row in range(height)]
        for row, bits in enumerate(rows):
            if skip_source_index is not None:
                beneath = _get_bits(target, x, y + row, width)
                bits = bits & beneath if skip_source_index else bits | beneath
            _put_bits(target, x, y + row, width, bits)


def readinto(
    bitmap: Any, file: BinaryIO, bits_per_pixel: int, reverse_pixels_in_element: bool = False
) -> None:
    _in_range("bits_per_pixel", bits_per_pixel, 1, 1)
    width, size = bitmap.width, (bitmap.width + 7) // 8
    for y in range(bitmap.height):
        row = file.read(size)
        if len(row) < size:
            raise EOFError
        pixels = "".join(f"{byte:08b}"[:: 1 if reverse_pixels_in_element else -1] for byte in row)
        _put_bits(bitmap, 0, y, width, int(pixels[:width], 2))


def modules(release_displays: Callable[[], None]) -> dict[str, Any]:
    shared = {name: getattr(displayio, name) for name in ("Palette", "Group", "TileGrid")}
    return {
        "displayio": SimpleNamespace(release_displays=release_displays, Bitmap=Bitmap, **shared),
        "bitops": SimpleNamespace(bit_transpose=bit_transpose),
        "busdisplay": SimpleNamespace(BusDisplay=_BusDisplay),
        "bitmaptools": SimpleNamespace(blit=blit, fill_region=fill_region, readinto=readinto),
        "fontio": SimpleNamespace(Glyph=fontio.Glyph),
    }
