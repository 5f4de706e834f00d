"""`parlour install` and `parlour bundle`: getting the firmware onto a board."""

from __future__ import annotations

import errno
import io
import re
import zipfile
from pathlib import Path

from host_sim import paths
from host_sim.errors import Refusal
from host_sim.installer import bytecode, drives
from host_sim.installer.payload import SPARE, TABLE, drive_files
from host_sim.installer.plan import Plan, plan
from host_sim.installer.writing import carry_out

__all__ = ["bundle", "drive_files", "install"]

_OLDEST = (9, 1)
_KNOWN_BOARDS = (
    "raspberry_pi_pico",
    "raspberry_pi_pico_w",
    "raspberry_pi_pico2",
    "raspberry_pi_pico2_w",
    "adafruit_macropad_rp2040",
)
_HEADROOM = 8192  # for a settings.toml, and for macOS's sidecar of the file being written
_RESET = "eject the drive, then reset the board or unplug it and plug it in again"


def _kilobytes(size: int) -> str:
    return f"{-(-size // 1024):,} KB"


def _check_target(drive: Path) -> drives.Board | None:
    if drive.exists() and not drive.is_dir():
        raise Refusal(f"{drive} is a file. Name a board's drive, or a folder.")
    if (drive / "host_sim").is_dir() or drive.resolve().is_relative_to(paths.FIRMWARE.resolve()):
        raise Refusal(f"{drive} holds Pocket Parlour's source. Name a drive, or another folder.")
    if drives.in_bootloader(drive):
        raise Refusal(f"{drive} is a board waiting for CircuitPython. {drives.GET_CIRCUITPYTHON}")
    board = drives.board(drive)
    if board:
        version = ".".join(map(str, board.version))
        if board.version < _OLDEST:
            raise Refusal(
                f"This board has CircuitPython {version}, and Pocket Parlour needs 9.1 or later. "
                + drives.GET_CIRCUITPYTHON
            )
        print(f"Found {board.name or 'a board'} with CircuitPython {version}")
    return board


def _files(board: drives.Board | None, source: bool) -> dict[str, bytes]:
    if not source and board and board.version[0] not in bytecode.LOADED_BY:
        print("This CircuitPython is not known to load our bytecode, so it gets source.")
        source = True
    if not source and not bytecode.has_compiler():
        print(f"This Python lacks mpy-cross {bytecode.COMPILER_VERSION}, so the board gets source.")
        source = True
    return drive_files(bytecode=not source)


def _plan_that_fits(drive: Path, files: dict[str, bytes]) -> Plan:
    free, cluster = drives.space(drive)
    room = max(free - _HEADROOM, 0)
    whole = plan(drive, files, cluster)
    if whole.growth <= room:
        return whole
    smaller = plan(drive, {name: files[name] for name in files if name != TABLE}, cluster)
    if smaller.growth > room:
        raise Refusal(
            f"{drive} is too full: free another {_kilobytes(smaller.growth + _HEADROOM - free)} "
            "there (and empty the bin, which keeps deleted files on the drive). "
            "Nothing was changed."
        )
    print(
        f"The drive is {_kilobytes(whole.growth - room)} short of room for Yahtzee's table.bin, "
        "so that is left out.\nYahtzee's computer plays at levels 1 and 2, with no hints or coach."
    )
    return smaller


def _has_settings(drive: Path) -> bool:
    path = drive / "settings.toml"
    text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    return bool(re.search(r"^\s*PARLOUR_", text, re.IGNORECASE | re.MULTILINE))


def _say_what_next(drive: Path, board: drives.Board | None) -> None:
    if not board:
        print(f"Next: if this is not the board's drive, copy its contents there; {_RESET}.")
    elif board.name in _KNOWN_BOARDS or _has_settings(drive):
        print(f"Next: {_RESET}.")
    else:
        print(
            "Next: this board's wiring is not built in, so describe it with PARLOUR_ keys in "
            "settings.toml\n(see firmware/settings.example.toml on the drive, and "
            f"docs/settings.md); {_RESET}."
        )


def _remedy(error: OSError) -> str:
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return (
            "If it is a board, reset it; if it stays read-only, "
            "see 'A read-only drive' in docs/installing.md."
        )
    return "Check the drive and its cable, then install again: that finishes the job."


def install(drive: Path | None, dry_run: bool, source: bool = False) -> None:
    """Bring a drive or folder up to date; with no drive, the one board that is plugged in."""
    drive = drives.find() if drive is None else drive
    try:
        board = _check_target(drive)
        files = _files(board, source)
        print(f"{'Would install' if dry_run else 'Installing'} Pocket Parlour in {drive}")
        work = _plan_that_fits(drive, files)
        carry_out(drive, work, dry_run)
        if (drive / SPARE).exists() and (drive / SPARE).stat().st_size != len(files[SPARE]):
            print(f"{SPARE} has the wrong size. Delete it and install again to get a new one.")
        if dry_run:
            print("This was a dry run: nothing was changed.")
            return
        size = _kilobytes(sum(map(len, work.write.values())))
        print(f"Wrote and verified {size}." if work.write else "Every file is up to date.")
        _say_what_next(drive, board)
    except BrokenPipeError:
        raise  # our output was closed, which is no fault of the drive's
    except OSError as error:
        raise Refusal(f"Cannot install in {drive}: {error}. {_remedy(error)}") from error


def bundle(file: Path, source: bool = False) -> None:
    """Write a zip of a freshly installed drive. The same sources give the same bytes."""
    if file.suffix.lower() != ".zip":
        raise Refusal(f"The bundle's name must end in .zip, and {file} does not.")
    files = _files(None, source)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # an ordinary file that all may read
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(packed.getvalue())
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error}.") from error
    print(
        f"Wrote {file}: {len(files)} files, {_kilobytes(sum(map(len, files.values())))} unzipped."
    )
    print(f"Next: unzip it and copy its contents to the CIRCUITPY drive; {_RESET}.")
