"""Packs the drawings in tools/art/ into the firmware's font and picture files.

A drawing is a line of names after a colon, then indented rows with `#` for a lit pixel,
one column of rows for each name. Other lines are remarks. Run `python -m tools.make_art`.
"""

import struct
from functools import cache
from pathlib import Path

_SOURCES = Path(__file__).parent / "art"
_FIRMWARE = Path(__file__).parent.parent / "firmware"
_BIG_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789£.!?*#p∞"

Picture = list[str]


@cache
def read(name: str) -> dict[str, Picture]:
    pictures: dict[str, Picture] = {}
    names: list[str] = []
    for line in (_SOURCES / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(": "):
            names = [" " if word == "space" else word for word in line[2:].split()]
        elif line.startswith("  "):
            for key, row in zip(names, line.split(), strict=True):
                rows = pictures.setdefault(key, [])
                if rows and len(row) != len(rows[0]):
                    raise ValueError(f"{name}.txt: the rows of {key!r} differ in width")
                rows.append(row)
    return pictures


def _bits(picture: Picture) -> bytes:
    """Rows padded to whole bytes, first pixel in the lowest bit, as bitmaptools reads them."""
    size = (len(picture[0]) + 7) // 8
    ones = str.maketrans("#.", "10")
    return b"".join(int(row.translate(ones)[::-1], 2).to_bytes(size, "little") for row in picture)


def doubled(picture: Picture) -> Picture:
    """Twice the size, with the notches of each diagonal filled."""

    def lit(x: int, y: int) -> bool:
        return 0 <= y < len(picture) and 0 <= x < len(picture[y]) and picture[y][x] == "#"

    def half(x2: int, y2: int) -> bool:
        x, y = x2 // 2, y2 // 2
        dx, dy = x2 % 2 * 2 - 1, y2 % 2 * 2 - 1
        return lit(x, y) or (lit(x + dx, y) and lit(x, y + dy) and not lit(x + dx, y + dy))

    return [
        "".join("#" if half(x, y) else "." for x in range(2 * len(picture[0])))
        for y in range(2 * len(picture))
    ]


def _font(glyphs: dict[str, Picture]) -> bytes:
    """One strip of glyphs over its negative, indexed by the last UTF-8 byte of each letter."""
    height = len(glyphs[" "])
    leading = {byte for letter in glyphs for byte in letter.encode()[:-1]}
    widths, starts, strip = [0] * 256, [0] * 256, [""] * height
    for letter, rows in glyphs.items():
        index = letter.encode()[-1]
        if widths[index] or index in leading:
            raise ValueError(f"{letter!r} shares its last byte with another letter")
        widths[index], starts[index] = len(rows[0]) + 1, len(strip[0])
        strip = [done + row + "." for done, row in zip(strip, rows, strict=True)]
    negative = [row.translate(str.maketrans("#.", ".#")) for row in strip]
    head = struct.pack("<HB256B256H", len(strip[0]), height, *widths, *starts)
    return head + _bits(strip + negative)


def _sheet(pictures: dict[str, Picture]) -> bytes:
    return b"".join(
        bytes([len(name), len(rows[0]), len(rows)]) + name.encode() + _bits(rows)
        for name, rows in pictures.items()
    )


def _logo(big: dict[str, Picture], word: str) -> Picture:
    return ["..".join(big[letter][y] for letter in word) for y in range(14)]


def files() -> dict[Path, bytes]:
    plain = read("plain")
    big = {letter: doubled(plain[letter]) for letter in _BIG_LETTERS}
    made = {
        "ui/small.bin": _font(read("small")),
        "ui/plain.bin": _font(plain),
        "ui/big.bin": _font(big),
        "shell/art.bin": _sheet(read("shell")),
        "shell/logo.bin": _sheet({word: _logo(big, word) for word in ("POCKET", "PARLOUR")}),
    }
    for game in ("yahtzee", "fruitbank", "backgammon"):
        made[f"games/{game}/art.bin"] = _sheet(read(game))
    return {_FIRMWARE / name: content for name, content in made.items()}


if __name__ == "__main__":
    for path, content in files().items():
        path.write_bytes(content)
