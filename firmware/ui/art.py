"""Loads the picture files that tools/make_art.py packs."""

from __future__ import annotations

from bitmaptools import readinto
from displayio import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def beside(module_file: str, name: str) -> str:
    return module_file[: module_file.rfind("/") + 1] + name


def read_bitmap(file: BinaryIO, width: int, height: int) -> Bitmap:
    bitmap = Bitmap(width, height, 2)
    readinto(bitmap, file, 1)
    return bitmap


def load(module_file: str, name: str = "art.bin") -> dict[str, Bitmap]:
    pictures = {}
    with open(beside(module_file, name), "rb") as file:
        while head := file.read(3):
            key = file.read(head[0]).decode()
            pictures[key] = read_bitmap(file, head[1], head[2])
    return pictures
