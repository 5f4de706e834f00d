"""What must change on a drive, and how much room that takes. Nothing here writes."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

from host_sim.installer.payload import MANIFEST, SPARE

BACKUP = "backup"
_SIGNATURE = b'"""Pocket Parlour'
_MODULES = (".py", ".mpy", ".pyc")
_ENTRY_BYTES, _ENTRY_LETTERS = 32, 13  # of a long name in a FAT folder


@dataclass(frozen=True)
class Plan:
    """In the order of the work. Paths are relative to the drive."""

    set_aside: dict[str, str]  # someone else's file or folder, and its new name
    remove: list[str]
    write: dict[str, bytes]
    growth: int  # bytes, at the fullest moment


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:  # absent, or spoiled by an interrupted write: it is written again
        return None


def _is_ours(path: Path) -> bool:
    """True also of what is left when a write of ours stops within its first few bytes."""
    content = _content(path)
    return content is not None and _SIGNATURE.startswith(content[: len(_SIGNATURE)])


def _listing(drive: Path, folder: str) -> list[str]:
    return sorted(
        Path(parent, name).relative_to(drive).as_posix()
        for parent, _, names in os.walk(drive / folder)
        for name in names
    )


def _in_the_way(drive: Path, files: dict[str, bytes]) -> list[str]:
    """Other people's work that we would overwrite, or that the board would run before ours."""
    names = [name for name in ("code.py", "boot.py") if not _is_ours(drive / name)]
    names.append("code.txt")
    package = _content(drive / "firmware/__init__.py") or b""
    known = package.startswith(_SIGNATURE) or (drive / MANIFEST).exists()
    if not known and _listing(drive, "firmware"):
        names.append("firmware")
    libraries = {name for name in files if name.startswith("lib/") and name.endswith(".py")}
    for module in sorted({name.split("/")[1].removesuffix(".py") for name in libraries}):
        names += [module, f"{module}.py", f"{module}.mpy"]  # the root is searched before lib/
    return [name for name in names if (drive / name).exists()]


def _backup_name(drive: Path, name: str) -> str:
    stem, suffix = os.path.splitext(name)
    choices = (f"{BACKUP}/{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(choice for choice in choices if not (drive / choice).exists())


def _stale(drive: Path, present: list[str], files: dict[str, bytes]) -> list[str]:
    """Names are compared in lower case, since FAT does not keep to one."""
    wanted = {name.lower() for name in files}
    listed = (_content(drive / MANIFEST) or b"").decode(errors="replace").lower().splitlines()
    ours = {name.split("\t")[0] for name in listed if name.startswith(("firmware/", "lib/"))}
    ours |= {name[: -len("py")] + "mpy" for name in wanted if name.endswith(".py")}
    for name in map(PurePosixPath, wanted):  # macOS's sidecars, of folders too
        ours |= {str(part.parent / f"._{part.name}") for part in (name, *name.parents)}

    def is_stale(name: str) -> bool:
        litter = name.endswith((*_MODULES, "/.ds_store")) or "/._" in name
        return name not in wanted and (name in ours or (name.startswith("firmware/") and litter))

    return [name for name in present if is_stale(name.lower())]


def _folder_sizes(names: Iterable[str]) -> Iterable[int]:
    """The bytes of FAT's entries in each folder. The root has room of its own."""
    paths = {path for name in map(PurePosixPath, names) for path in (name, *name.parents)}
    entries: Counter[PurePosixPath] = Counter()
    for path in paths:
        if path.parent.name:
            entries[path.parent] += 1 + -(-len(path.name) // _ENTRY_LETTERS)
    return [(2 + number) * _ENTRY_BYTES for number in entries.values()]  # 2 for . and ..


def plan(drive: Path, files: dict[str, bytes], cluster: int) -> Plan:
    def taken(size: int) -> int:
        return -(-size // cluster) * cluster

    set_aside = {name: _backup_name(drive, name) for name in _in_the_way(drive, files)}
    present = sorted(path.name for path in drive.glob("*") if path.is_file())
    present += [name for top in ("firmware", "lib", "saves") for name in _listing(drive, top)]
    present = [name for name in present if name.split("/")[0] not in set_aside]
    sizes = {name.lower(): taken((drive / name).lstat().st_size) for name in present}
    remove = _stale(drive, present, files)

    growth = {
        name: taken(len(content)) - sizes.get(name.lower(), 0)
        for name, content in files.items()
        if name.lower() not in sizes or (name != SPARE and _content(drive / name) != content)
    }
    # The manifest claims the folder. The spare goes early, while free space is in one piece.
    # Files that shrink make room for those that grow. Nothing starts until code.py is there.
    stage = {MANIFEST: -2, SPARE: -1, "boot.py": 1, "code.py": 2}
    order = sorted(growth, key=lambda name: (stage.get(name, 0), growth[name] >= 0, name))

    folders_now = sum(map(taken, _folder_sizes(present)))
    folders_then = sum(map(taken, _folder_sizes([*present, *order, *set_aside.values()])))
    used = folders_then - folders_now - sum(sizes[name.lower()] for name in remove)
    fullest = 0
    for name in order:
        used += growth[name]
        fullest = max(fullest, used)
    return Plan(set_aside, remove, {name: files[name] for name in order}, fullest)
