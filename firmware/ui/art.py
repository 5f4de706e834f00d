"""Loads pictures. A file that was cut short raises EOFError with its path."""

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
