"""Finding a board's drive on Linux, macOS and Windows, and what it says of itself."""

from __future__ import annotations

import ctypes
import os
import re
import shutil
import string
import sys
from pathlib import Path
from typing import Any, NamedTuple

from host_sim.errors import Refusal

_MOUNTS = Path("/proc/mounts")
_VOLUMES = Path("/Volumes")
_FAT = ("vfat", "msdos", "fuseblk")
_REMOVABLE = 2  # from GetDriveTypeW
_NO_DIALOGS = 1  # for SetErrorMode: an empty card reader would ask for a disk

GET_CIRCUITPYTHON = (
    "Download the board's .uf2 file from circuitpython.org/downloads, plug the board in with "
    "its BOOTSEL button (on a MacroPad, the knob) held down, and copy the file to the drive "
    "that appears."
)


class Board(NamedTuple):
    version: tuple[int, ...]
    name: str  # as in board.board_id; empty if the drive does not say


class Space(NamedTuple):
    free: int
    cluster: int  # every file and folder takes a whole number of these


def _kernel32() -> Any:
    return vars(ctypes)["windll"].kernel32  # the name exists only on Windows


def _windows_drives() -> list[Path]:
    kernel32 = _kernel32()
    kernel32.SetErrorMode(_NO_DIALOGS)
    roots = [f"{letter}:\\" for letter in string.ascii_uppercase]
    return [Path(root) for root in roots if kernel32.GetDriveTypeW(root) == _REMOVABLE]


def _linux_drives() -> list[Path]:
    """Only likely mounts: a look inside a dead network mount would hang."""
    drives = []
    for line in _MOUNTS.read_bytes().splitlines():
        _, escaped, kind, *_ = line.split()
        place = re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), escaped)
        if kind.decode() in _FAT or b"CIRCUITPY" in place:
            drives.append(Path(os.fsdecode(place)))
    return drives


def _mounted() -> list[Path]:
    try:
        if sys.platform == "win32":
            return _windows_drives()
        return list(_VOLUMES.iterdir()) if sys.platform == "darwin" else _linux_drives()
    except OSError:
        return []


def in_bootloader(drive: Path) -> bool:
    return os.path.exists(drive / "INFO_UF2.TXT")


def find() -> Path:
    """The one board that is plugged in. Its drive may have been renamed."""
    mounted = sorted(set(_mounted()))
    boards = [drive for drive in mounted if drive.name.startswith("CIRCUITPY") or board(drive)]
    if len(boards) > 1:
        raise Refusal(
            f"More than one board is plugged in: {', '.join(map(str, boards))}. "
            "Name one: parlour install DRIVE"
        )
    if boards:
        return boards[0]
    if any(in_bootloader(drive) for drive in mounted):
        raise Refusal(f"The board is waiting for CircuitPython. {GET_CIRCUITPYTHON}")
    raise Refusal(
        "No CIRCUITPY drive was found. Plug the board in with a cable that carries data, and "
        "open its drive once so that it is mounted, or name it: parlour install DRIVE\n"
        f"A new board needs CircuitPython first. {GET_CIRCUITPYTHON}"
    )


def board(drive: Path) -> Board | None:
    """What CircuitPython wrote in boot_out.txt; None for an ordinary folder."""
    try:
        text = (drive / "boot_out.txt").read_text("utf-8", "replace")
    except OSError:
        return None
    version = re.search(r"CircuitPython (\d+)\.(\d+)\.(\d+)", text)
    name = re.search(r"Board ID: *(\S+)", text)
    return Board(tuple(map(int, version.groups())), name[1] if name else "") if version else None


def space(drive: Path) -> Space:
    """For a folder that is yet to be made, that of the nearest one above it."""
    folder = next((path for path in (drive, *drive.parents) if path.exists()), drive)
    if sys.platform == "win32":
        sectors, size, unused = ctypes.c_ulong(8), ctypes.c_ulong(512), ctypes.c_ulong()
        answers = map(ctypes.pointer, (sectors, size, unused, unused))
        _kernel32().GetDiskFreeSpaceW(folder.absolute().anchor, *answers)
        cluster = sectors.value * size.value
    else:
        cluster = os.statvfs(folder).f_frsize
    return Space(shutil.disk_usage(folder).free, cluster)
