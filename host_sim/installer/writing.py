"""Carrying out a plan, in such a way that a new plan can finish it from any point."""

from __future__ import annotations

import os
from pathlib import Path

from host_sim.errors import Refusal
from host_sim.installer.manifest import JOURNAL
from host_sim.installer.payload import SPARE
from host_sim.installer.plan import Plan


def can_verify() -> bool:
    """Elsewhere than on Linux, reading a file back reads only the computer's own cache."""
    return hasattr(os, "posix_fadvise")


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
        if can_verify():
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def _put(drive: Path, name: str, content: bytes) -> None:
    path = drive / name
    path.parent.mkdir(parents=True, exist_ok=True)
    # Once there, the spare is never touched again, so it must not appear until it is whole.
    draft = path.with_suffix(".new") if name == SPARE else path
    _write(draft, content)
    if draft.read_bytes() != content:
        raise Refusal(
            f"{name} reads back wrong. Reset the board and install again; if that fails too, "
            "see 'A damaged drive' in docs/installing.md."
        )
    if draft != path:
        draft.rename(path)
    # macOS adds a 4 KiB sidecar to each new file and folder, which would soon fill the drive.
    for part in (Path(name), *Path(name).parents[:-1]):
        (drive / part.with_name(f"._{part.name}")).unlink(missing_ok=True)


def _remove_empty_folders(top: Path) -> None:
    """An empty folder would be imported in place of the module with its name."""
    for folder, _, _ in os.walk(top, topdown=False):
        if not os.listdir(folder):
            os.rmdir(folder)


def carry_out(drive: Path, plan: Plan, dry_run: bool) -> None:
    """A dry run prints the same steps and takes none."""
    for name in plan.remove:
        print(f"  remove {name}", flush=True)
        if not dry_run:
            (drive / name).unlink(missing_ok=True)  # macOS takes a sidecar along with its file
    for name, backup in plan.set_aside.items():
        print(f"  keep your {name} as {backup}", flush=True)
        if not dry_run:
            (drive / backup).parent.mkdir(parents=True, exist_ok=True)
            (drive / name).replace(drive / backup)
    if not dry_run:
        _remove_empty_folders(drive / "firmware")
    for number, (name, content) in enumerate(plan.write.items(), 1):
        print(f"  write {number}/{len(plan.write)} {name}", flush=True)
        if not dry_run:
            _put(drive, name, content)
    if not dry_run:
        (drive / JOURNAL).unlink(missing_ok=True)
