"""The board's 4,096 save bytes, kept in a file that one program at a time may use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from firmware.storage.records import SIZE, Sector
from host_sim.errors import Refusal
from host_sim.virtual.flash import Nvm

_BLANK = b"\xff" * SIZE


def default_path() -> Path:
    return user_data_path("pocket-parlour", appauthor=False) / "saves.bin"


@contextmanager
def opened(path: Path | None) -> Iterator[Nvm]:
    """With no path, the saves last only as long as the program."""
    if path is None:
        yield Nvm()
        return
    path = path.resolve()  # so that a link and its target share one lock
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
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return _BLANK
    content = path.read_bytes() if path.is_file() and path.stat().st_size == SIZE else b""
    if content != _BLANK and not Sector(content, stamps_only=True).generation:
        raise Refusal(f"{path} is not a Pocket Parlour saves file, so it is left alone.")
    return content


def _replace(path: Path, content: bytes) -> None:
    fresh = Path(f"{path}.new")
    with fresh.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    fresh.replace(path)
