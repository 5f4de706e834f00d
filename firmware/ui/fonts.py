"""The three sizes of type. SMALL and BIG have capitals only, and `p` for pence."""

from __future__ import annotations

import struct
from array import array

from firmware.ui.art import beside, read_bitmap


class Font:
    """Glyphs are found by UTF-8 bytes, which are quicker to walk than letters.

    A sign such as £ is known by its last byte, and its other bytes have no width.
    """

    def __init__(self, name: str) -> None:
        with open(beside(__file__, name), "rb") as file:
            length, self.height = struct.unpack("<HB", file.read(3))
            self.widths = file.read(256)  # each with the blank column that follows it
            self.starts = array("H", file.read(512))
            self.strip = read_bitmap(file, length, 2 * self.height)  # then its negative

    def width(self, text: str) -> int:
        widths = self.widths
        width = 0
        for byte in text.encode():
            width += widths[byte]
        return width - 1 if width else 0

    def fit(self, text: str, room: int) -> str:
        """As much of the start of `text` as fits."""
        while self.width(text) > room:
            text = text[:-1]
        return text

    def wrap(self, text: str, room: int) -> list[str]:
        lines = []
        space = self.widths[32] + 1
        for paragraph in text.split("\n"):
            line, used = "", 0
            for word in paragraph.split(" "):
                width = self.width(word)
                if line and used + space + width <= room:
                    line, used = line + " " + word, used + space + width
                    continue
                if line:
                    lines.append(line)
                line, used = word, width
                while used > room:
                    lines.append(self.fit(line[: room // 2], room))
                    line = line[len(lines[-1]) :]
                    used = self.width(line)
            lines.append(line)
        return lines


SMALL = Font("small.bin")
PLAIN = Font("plain.bin")
BIG = Font("big.bin")
