"""Loads pictures and texts. A file that was cut short raises EOFError with its path."""

from __future__ import annotations

from bitmaptools import readinto
from displayio import Bitmap

if False:  # for the type checker
    from typing import BinaryIO


def beside(module_file: str, name: str) -> str:
    return module_file[: module_file.rfind("/") + 1] + name


def read_bitmap(file: BinaryIO, width: int, height: int) -> Bitmap:
    bitmap = Bitmap(width, height, 2)
    readinto(bitmap, file, 1)
    return bitmap


def load(module_file: str, name: str = "art.bin") -> dict[str, Bitmap]:
    """The pictures that tools/make_art.py packed. A head with no name says how many to expect."""
    pictures, path, count = {}, beside(module_file, name), 1
    with open(path, "rb") as file:
        try:
            while head := file.read(3):
                if len(head) < 3:
                    raise EOFError
                if head[0]:
                    key = file.read(head[0])
                    picture = read_bitmap(file, head[1], head[2])
                    pictures[key.decode()] = picture
                else:
                    count = head[1] | head[2] << 8
        except EOFError:
            raise EOFError(path)
    if len(pictures) < count:
        raise EOFError(path)
    return pictures


def read_page(path: str, number: int) -> tuple[str, int]:
    """One page of a text, and how many there are. A used heap may have no gap for it all.

    A text whose first line is [begin] must have [end] as its last. Neither is returned.
    """
    count, found, rest = 0, b"", b""
    with open(path, "rb") as file:
        marked = b"[begin]".startswith(file.read(7))
        file.seek(7 * marked)
        while piece := file.read(400):
            pages = (rest + piece).replace(b"\r", b"").split(b"\n\n")
            rest = pages.pop()
            for page in pages:
                if page.strip():
                    found, count = page if count == number else found, count + 1
    rest = rest.strip()
    if marked:
        if not rest.endswith(b"[end]"):
            raise EOFError(path)
        rest = rest[:-5]
    if rest:
        found, count = rest if count == number else found, count + 1
    return found.strip().decode(), count
