"""A stopped board's save sector, and the second copy on its drive.

The board runs only the code below, so any release of the firmware will do, or none.
"""

import os
from base64 import b64decode, b64encode
from binascii import crc32
from contextlib import suppress

from firmware.storage.records import SIZE
from host_sim.backup.repl import Repl
from host_sim.errors import Refusal
from host_sim.installer import drives
from host_sim.installer.payload import SPARE

_PIECE = 1024
_READING = f"""\
import binascii, os
try:
    from microcontroller import cpu, nvm
except ImportError:
    nvm = None
def show(data):
    print(binascii.crc32(data), binascii.b2a_base64(data).decode())
def spare():
    try:
        if os.stat('/{SPARE}')[6] == {3 * SIZE}:
            with open('/{SPARE}', 'rb') as file:
                file.seek({SIZE})
                return file.read({SIZE})
    except OSError:
        pass
    return b''
print(nvm is not None and len(nvm) >= {SIZE})
"""
_WRITE_SPARE = f"""\
import storage
try:
    storage.remount('/', readonly=False)
    try:
        with open('/{SPARE}', 'r+b') as file:
            file.seek({SIZE})
            file.write(image)
    finally:
        storage.remount('/', readonly=True)
except (RuntimeError, OSError):
    pass
"""


class Board:
    """`sector` and `spare` are as they were found. `spare` is empty if the drive has none."""

    def __init__(self, repl: Repl) -> None:
        self._run = repl.run
        if self._run(_READING) != "True":
            raise Refusal("This board has no save memory, or does not run CircuitPython.")
        self.sector = self.read_sector()
        self.spare = self._fetch("spare()")

    def read_sector(self) -> bytes:
        return self._fetch(f"nvm[0:{SIZE}]")

    def _fetch(self, expression: str) -> bytes:
        self._run(f"data = {expression}")
        data = b""
        for at in range(0, SIZE, _PIECE):
            check, _, text = self._run(f"show(data[{at}:{at + _PIECE}])").partition(" ")
            piece = None
            with suppress(ValueError):
                piece = b64decode(text)
            if piece is None or check != str(crc32(piece)):
                raise _garbled()
            data += piece
        return data

    def stage(self, image: bytes) -> None:
        """Into the board's RAM. Nothing is written until all of it is known to be there."""
        self._run("image = b''")
        for at in range(0, SIZE, _PIECE):
            self._run(f"image += binascii.a2b_base64({b64encode(image[at : at + _PIECE])!r})")
        if not self._holds("image", image):
            raise _garbled()

    def write_spare(self, image: bytes) -> bool:
        """The staged image. A board cannot write to a drive that this computer holds."""
        self._run(_WRITE_SPARE)
        if not self._holds("spare()", image):
            with suppress(OSError):
                self._write_through_drive(image)
        return self._holds("spare()", image)

    def _write_through_drive(self, image: bytes) -> None:
        found = drives.of_chip(self._run("print(binascii.hexlify(cpu.uid).decode())"))
        if len(found) == 1:  # some copies of the Pico share one number
            with (found[0] / SPARE).open("r+b") as file:
                file.seek(SIZE)
                file.write(image)
                file.flush()
                os.fsync(file.fileno())

    def write_sector(self) -> None:
        """The staged image, in one step that the board finishes with or without the link."""
        self._run(f"nvm[0:{SIZE}] = image")

    def _holds(self, expression: str, image: bytes) -> bool:
        return self._run(f"print(binascii.crc32({expression}))") == str(crc32(image))


def _garbled() -> Refusal:
    return Refusal("The saves were garbled on the way. Try again, or with another cable.")
