"""The second copy of the saves: the middle third of a padded file on the drive.

The padding keeps every erase block that we touch inside this file. The file is written in
place and never closed, since closing rewrites a directory block that other files may share.
"""

from __future__ import annotations

import os

import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

_PATH = "/saves/spare.bin"
_SIZE = 4096
_PIECE = 512  # one sector of the drive; in play, the heap may have no gap for all eight


class Spare:
    def __init__(self) -> None:
        self._files: list[BinaryIO] = []  # kept, or the collector would close them

    def read(self) -> bytes:
        if not _present():
            return b""
        try:
            with open(_PATH, "rb") as file:
                file.seek(_SIZE)
                return file.read(_SIZE)
        except OSError:
            return b""

    def write(self, image: bytes | bytearray) -> bool:
        """False while a computer holds the drive, or if the file is not there."""
        if not _present():
            return False
        try:
            storage.remount("/", readonly=False)
        except (RuntimeError, OSError):
            return False
        try:
            # A computer may have moved the file since our last write: look before and after.
            if self._files and _holds(_pieces(self._files[-1])) and self._put(image):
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

    def _put(self, image: bytes | bytearray) -> bool:
        file = self._files[-1]
        file.seek(_SIZE)
        file.write(image)
        os.sync()
        return _holds(image[at : at + _PIECE] for at in range(0, _SIZE, _PIECE))


def _present() -> bool:
    try:
        return os.stat(_PATH)[6] == 3 * _SIZE
    except OSError:
        return False


def _pieces(file: BinaryIO) -> Iterator[bytes]:
    file.seek(_SIZE)
    for _ in range(_SIZE // _PIECE):
        yield file.read(_PIECE)


def _holds(pieces: Iterator[bytes | bytearray]) -> bool:
    """Whether the file, opened afresh, has just these in its middle."""
    with open(_PATH, "rb") as file:
        return all(wanted == found for wanted, found in zip(pieces, _pieces(file)))
