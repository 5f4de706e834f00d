"""Packs drawings into the firmware's font and picture files.

A drawing is a line of names after a colon, then indented rows with `#` for a lit pixel,
one column of rows for each name. Other lines are remarks. Run `python -m tools.make_art`.

A game's drawings are art.txt in its own folder, or FOLDER.txt in tools/art/. They become
art.bin in its folder, but for one named `icon`, which becomes the launcher's icon.bin.
"""

import struct
from functools import cache
from pathlib import Path

_SOURCES = Path(__file__).parent / "art"
_FIRMWARE = Path(__file__).parent.parent / "firmware"
# Each bitmap takes some 130 bytes of heap, so the board's like pictures stand side by side in one.
_BOARD_STRIPS = {
    "points": ("even0", "even1", "odd0", "odd1"),
    "marks": ("landing0", "landing1", "cursor0", "cursor1"),
    "sides": ("side0", "side1"),
    "cubes": ("cube1", "cube2", "cube4", "cube8", "cubeC"),
}
_NOT_GAMES = ("plain", "small", "shell")
_ICON_SIZE = (26, 24)
_BIG_LETTERS = " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789£.!?*#p∞-+:/%"

Picture = list[str]


def _sources() -> dict[str, Path]:
    """Every file of drawings, by its name or its game's folder."""
    sources = {path.stem: path for path in sorted(_SOURCES.glob("*.txt"))}
    for name, path in sources.items():
        if name not in _NOT_GAMES and not (_FIRMWARE / "games" / name).is_dir():
            raise ValueError(f"{path}: there is no firmware/games/{name}/ for these drawings")
    for path in sorted(_FIRMWARE.glob("games/*/art.txt")):
        if sources.setdefault(path.parent.name, path) != path:
            raise ValueError(f"{path}: {sources[path.parent.name]} is for that game too; keep one")
    return sources


@cache
def read(name: str) -> dict[str, Picture]:
    pictures: dict[str, Picture] = {}
    names: list[str] = []
    path = _sources()[name]
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        where, words = f"{path}, line {number}: ", line.split()
        if line.startswith(":"):
            names = [" " if word == "space" else word for word in line[1:].split()]
            if again := [key for key in names if key in pictures]:
                raise ValueError(f"{where}{again[0]!r} is drawn twice")
        elif words and (line[0].isspace() or set(line) <= set("#. ")):
            if len(words) != len(names) or not set("".join(words)) <= set("#."):
                raise ValueError(f"{where}expected a row of # and . for each name after the colon")
            for key, row in zip(names, words, strict=True):
                rows = pictures.setdefault(key, [])
                if rows and len(row) != len(rows[0]):
                    raise ValueError(f"{where}the rows of {key!r} differ in width")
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
    length = -(-len(strip[0]) // 32) * 32  # whole words, first pixel highest, as a bitmap is kept
    rows = [row.ljust(length, ".").translate(str.maketrans("#.", "10")) for row in strip]
    lit = b"".join(int(row, 2).to_bytes(length // 8, "big") for row in rows)
    head = struct.pack("<HB256B256H", length, height, *widths, *starts)
    return head + lit + bytes(byte ^ 255 for byte in lit)


def _sheet(pictures: dict[str, Picture]) -> bytes:
    """A count, so that a file cut between two pictures is noticed; then each picture."""
    return struct.pack("<xH", len(pictures)) + b"".join(
        bytes([len(name), len(rows[0]), len(rows)]) + name.encode() + _bits(rows)
        for name, rows in pictures.items()
    )


def _backgammon(pictures: dict[str, Picture]) -> dict[str, bytes]:
    for strip, names in _BOARD_STRIPS.items():
        parts = [pictures.pop(name) for name in names]
        pictures[strip] = ["".join(rows) for rows in zip(*parts, strict=True)]
    prizes = {name: pictures.pop(name) for name in ("cup", "spark")}
    folder = "games/backgammon/panel/"
    return {folder + "art.bin": _sheet(pictures), folder + "prizes.bin": _sheet(prizes)}


def files() -> dict[Path, bytes]:
    plain = read("plain")
    big = {letter: doubled(plain[letter]) for letter in _BIG_LETTERS}
    made = {
        "ui/small.bin": _font(read("small")),
        "ui/plain.bin": _font(plain),
        "ui/big.bin": _font(big),
        "shell/art.bin": _sheet(read("shell")),
    }
    for game in _sources().keys() - _NOT_GAMES:
        pictures = dict(read(game))
        if icon := pictures.pop("icon", None):
            if len(icon[0]) > _ICON_SIZE[0] or len(icon) > _ICON_SIZE[1]:
                raise ValueError("{}'s icon is over {} by {} pixels".format(game, *_ICON_SIZE))
            made[f"games/{game}/icon.bin"] = _sheet({"icon": icon})
        if game == "backgammon":
            made |= _backgammon(pictures)
        elif pictures:
            made[f"games/{game}/art.bin"] = _sheet(pictures)
    return {_FIRMWARE / name: content for name, content in sorted(made.items())}


if __name__ == "__main__":
    try:
        for path, content in files().items():
            if not path.exists() or path.read_bytes() != content:
                path.write_bytes(content)
                print("Wrote", path.relative_to(_FIRMWARE.parent))
    except ValueError as error:
        raise SystemExit(str(error)) from None
