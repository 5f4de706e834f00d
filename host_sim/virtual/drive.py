"""The CIRCUITPY drive, holding what the installer would put there."""

import errno
import io
import os
from collections.abc import Callable
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, BinaryIO

from host_sim.installer import drive_files
from host_sim.virtual.flash import SECTOR, Supply

_installed = cache(drive_files)
_LIST = "firmware/installed.txt"


class Drive:
    """Its files, and the `os`, `storage` and `memorymap` that reach them."""

    def __init__(self, supply: Supply) -> None:
        self.files: dict[str, bytes | bytearray] = dict(_installed())
        self.held_by_computer = True
        self.writable = False  # by the firmware
        self.unclosed: dict[int, BinaryIO] = {}  # by address: a restart would close these
        self.closes = 0  # of a written file: each rewrites a directory block
        self._supply = supply

    def open(self, path: str, mode: str = "r") -> BinaryIO:
        name = self._find(path)
        if mode == "rb":
            return io.BytesIO(self.files[name])
        if not self.writable:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if mode != "r+b":
            raise NotImplementedError("the firmware may only write in place")
        self.files[name] = content = bytearray(self.files[name])
        file = _InPlace(content, self._supply, self._closed)
        self.unclosed[id(file)] = file
        return file

    def _closed(self, file: BinaryIO) -> None:
        self.closes += bool(self.unclosed.pop(id(file), None))

    def install(self, path: str, content: bytes | None) -> None:
        """Change or remove a file as an installer would, so that it is not taken for damage."""
        if content is None:
            del self.files[path]
        else:
            self.files[path] = content
        if _LIST in self.files and path != _LIST:
            lines = bytes(self.files[_LIST]).splitlines(keepends=True)
            kept = [line for line in lines if not line.startswith(path.encode() + b"\t")]
            self.files[_LIST] = b"".join(kept)

    def modules(self, chip: str = "rp2040") -> dict[str, Any]:
        return {
            "os": SimpleNamespace(
                stat=self._stat,
                listdir=lambda _: list({path.split("/")[0] for path in self.files}),
                sync=lambda: None,
                urandom=os.urandom,
                uname=lambda: SimpleNamespace(sysname=chip),
            ),
            "memorymap": SimpleNamespace(AddressRange=partial(_AddressRange, self)),
            "storage": SimpleNamespace(remount=self._remount),
        }

    def _find(self, path: str | bytes) -> str:
        path = os.fsdecode(path)
        if path.lstrip("/") not in self.files:
            raise OSError(errno.ENOENT, "No such file/directory: " + path)
        return path.lstrip("/")

    def _stat(self, path: str | bytes) -> tuple[int, ...]:
        return (0x8000, 0, 0, 0, 0, 0, len(self.files[self._find(path)]), 0, 0, 0)

    def _remount(self, path: str, readonly: bool) -> None:
        if self.held_by_computer:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self.writable = not readonly


class _AddressRange:
    """An object's first word, its type. A file that is given another forgets that it is open."""

    def __init__(self, drive: Drive, *, start: int, length: int) -> None:
        self._drive = drive
        self._start = start

    def __getitem__(self, _: slice) -> bytes:
        return b"file" if self._start in self._drive.unclosed else b"else"

    def __setitem__(self, _: slice, word: bytes) -> None:
        if word == b"else":
            self._drive.unclosed.pop(self._start, None)


class _InPlace(io.BytesIO):
    """Writing erases whole blocks. The file starts part of the way into one, as most do."""

    _SKEW = 1536

    def __init__(
        self, content: bytearray, supply: Supply, on_close: Callable[[BinaryIO], None]
    ) -> None:
        super().__init__(content)
        self._content = content
        self._supply = supply
        self._on_close = on_close

    def close(self) -> None:
        self._on_close(self)

    def write(self, data: Any) -> int:
        start = self.tell()
        count = super().write(data)
        for block in range(start - (start + self._SKEW) % SECTOR, start + count, SECTOR):
            if not 0 <= block <= len(self._content) - SECTOR:
                raise AssertionError("this write would erase a block that another file shares")
            self._supply.rewrite(self._content, block, self.getvalue()[block : block + SECTOR])
        return count
