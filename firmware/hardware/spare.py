"""The second copy of the saves: the middle third of a padded file on the drive.

The padding keeps every erase block that we touch inside this file. The file is written in
place and not closed, since closing rewrites a directory block that other files may share.
"""

from __future__ import annotations

import os
import sys

import storage
from micropython import const

if False:  # for the type checker
    from typing import BinaryIO

_PATH = "/saves/spare.bin"
_SIZE = const(4096)
_SOURCE_READ = (9, 10)  # the CircuitPythons that are known to lay an object out as `_let_go` needs


class Spare:
    """Reads and writes one image of the save sector."""

    def read(self, size: int = _SIZE) -> bytes:
        if not _present():
            return b""
        try:
            with open(_PATH, "rb") as file:
                file.seek(_SIZE)
                return file.read(size)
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
            file = open(_PATH, "r+b")  # noqa: SIM115
            try:
                file.seek(_SIZE)
                file.write(image)
            finally:
                _let_go(file)
            os.sync()
            return True
        except OSError:
            return False
        finally:
            try:
                storage.remount("/", readonly=True)
            except RuntimeError:  # a computer arrived meanwhile; the next reset hands it back
                pass


def _present() -> bool:
    try:
        return os.stat(_PATH)[6] == 3 * _SIZE
    except OSError:
        return False


def _let_go(file: BinaryIO) -> None:
    """Be done with a file without closing it, which the collector or any restart would do.

    An object's first word is its type. With a plain object's there, it has nothing to close.
    """
    if sys.implementation.version[0] in _SOURCE_READ:
        try:
            from memorymap import AddressRange

            kind, plain = AddressRange(start=id(file), length=4), object()
            kind[0:4] = AddressRange(start=id(plain), length=4)[0:4]
            return
        except (ImportError, ValueError):  # not an RP2040 or RP2350
            pass
    file.close()
