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

from firmware.storage.records import SIZE
from firmware.storage.sector import Sector
from host_sim.errors import Refusal
from host_sim.virtual.flash import Nvm

_BLANK = b"\xff" * SIZE
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def default_path() -> Path:
    return user_data_path("pocket-parlour", appauthor=False) / "saves.bin"


@contextmanager
def opened(path: Path | None) -> Iterator[Nvm]:
    """With no path, the saves last only as long as the program."""
    if path is None:
        yield Nvm()
        return
    path = Path(os.path.realpath(path))  # so that a link and its target share one lock
    _read(path)  # before a lock file is left beside something that is not ours
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(f"{path}.lock").acquire(blocking=False)
    except Timeout:
        advice = "Close that one first, or give this one other --saves."
        raise Refusal(f"{path} is in use by another Pocket Parlour program. {advice}") from None
    with lock:
        nvm = Nvm(_read(path))
        nvm.on_write = lambda content: _replace(path, content)
        yield nvm


def _read(path: Path) -> bytes:
    try:
        status = path.stat()
    except FileNotFoundError:
        return _BLANK
    content = b""
    if stat.S_ISREG(status.st_mode) and status.st_size in (0, SIZE):
        content = path.read_bytes() or _BLANK
    if content != _BLANK and not Sector(content).generation:
        raise Refusal(f"{path} is not a Pocket Parlour saves file, so it is left alone.")
    if _is_read_only(path):
        raise Refusal(f"{path} is read-only. Make it writable, or give --saves a copy that is.")
    return content


def _is_read_only(path: Path) -> bool:
    """Renaming over a file takes no notice of its mode, and neither does root."""
    return not (path.stat().st_mode & _WRITE_BITS and os.access(path, os.W_OK))


def _replace(path: Path, content: bytes) -> None:
    """Whole or not at all. The firmware tells the player of an OSError."""
    if path.exists() and _is_read_only(path):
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
