"""The second copy of the saves: the middle third of a padded file on the drive.

The padding keeps every erase block that we touch inside this file. The file is written in
place and never closed, since closing rewrites a directory block that other files may share.
"""

from __future__ import annotations

import os

import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_PATH = "/saves/spare.bin"
_SIZE = 4096


class Spare:
    def __init__(self) -> None:
        self._files: list[BinaryIO] = []  # kept, or the collector would close them

    def read(self) -> bytes:
        try:
            if os.stat(_PATH)[6] != 3 * _SIZE:
                return b""
            with open(_PATH, "rb") as file:
                return _middle(file)
        except OSError:
            return b""

    def write(self, image: bytes) -> bool:
        """False while a computer holds the drive, or if the file is not there."""
        before = self.read()
        if not before:
            return False
        try:
            storage.remount("/", readonly=False)
        except (RuntimeError, OSError):
            return False
        try:
            # A computer may have moved the file since our last write: look before and after.
            if self._files and _middle(self._files[-1]) == before and self._put(image):
                return True
            self._files.append(open(_PATH, "r+b"))  # noqa: SIM115
            return self._put(image)
        except OSError:
            return False
        finally:
            try:
                storage.remount("/", readonly=True)
            except RuntimeError:  # a computer arrived meanwhile; the next reset hands it back
                pass

    def _put(self, image: bytes) -> bool:
        file = self._files[-1]
        file.seek(_SIZE)
        file.write(image)
        os.sync()
        return self.read() == image


def _middle(file: BinaryIO) -> bytes:
    file.seek(_SIZE)
    return file.read(_SIZE)
