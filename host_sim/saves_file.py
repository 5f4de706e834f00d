"""The board's 4,096 save bytes, kept in a file that one program at a time may use."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from firmware.storage.records import FORMAT, SIZE
from firmware.storage.sector import Sector
from host_sim.errors import Refusal
from host_sim.virtual.flash import Nvm

BLANK = b"\xff" * SIZE
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def default_path() -> Path:
    return user_data_path("pocket-parlour", appauthor=False) / "saves.bin"


@contextmanager
def opened(path: Path | None) -> Iterator[Nvm]:
    """With no path, the saves last only as long as the program."""
    if path is None:
        yield Nvm()
        return
    path = Path(os.path.realpath(path))
    _playable(path)  # before a lock file is left beside something that is not ours
    with locked(path, "Close that one first, or give this one other --saves."):
        nvm = Nvm(_playable(path))
        nvm.on_write = lambda content: replace(path, content)
        yield nvm


@contextmanager
def locked(path: Path, advice: str) -> Iterator[None]:
    """Give it a real path, so that a link and its target share one lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(f"{path}.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(f"{path} is in use by another Pocket Parlour program. {advice}") from None
    with lock:
        yield


def read(path: Path) -> bytes:
    """This needs no lock, as the file is only ever replaced whole."""
    status = path.stat()
    content = b""
    if stat.S_ISREG(status.st_mode) and status.st_size in (0, SIZE):
        content = path.read_bytes() or BLANK
    if content != BLANK and not Sector(content).generation:
        raise Refusal(f"{path} is not a Pocket Parlour saves file, so it is left alone.")
    return content


def refuse_later_format(content: bytes, where: object) -> None:
    if Sector(content).format > FORMAT:
        raise Refusal(
            f"{where} holds saves of a later format. Use the newer Pocket Parlour that wrote them."
        )


def _playable(path: Path) -> bytes:
    try:
        content = read(path)
    except FileNotFoundError:
        return BLANK
    if is_read_only(path):
        raise Refusal(f"{path} is read-only. Make it writable, or give --saves a copy that is.")
    return content


def is_read_only(path: Path) -> bool:
    """Renaming over a file takes no notice of its mode, and neither does root."""
    return not (path.stat().st_mode & _WRITE_BITS and os.access(path, os.W_OK))


def replace(path: Path, content: bytes) -> None:
    """Whole or not at all. The firmware tells the player of an OSError."""
    if path.exists() and is_read_only(path):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    fresh = Path(f"{path}.new")
    try:
        with fresh.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, fresh)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
