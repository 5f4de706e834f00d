"""Lists the files of the first release, so that the installer can tell them from an owner's.

    python -m tools.first_release

That release left only names on a drive. The list has what its installer wrote, and what a copy
by hand holds. It needs the project's git history.
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from host_sim.installer import manifest
from host_sim.installer.payload import SPARE, STARTERS

COMMIT = "1fa346d"
_ROOT = Path(__file__).resolve().parent.parent


def _export(folder: Path, *parts: str) -> None:
    command = ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", COMMIT, *parts]
    packed = subprocess.run(command, cwd=_ROOT, check=True, capture_output=True).stdout
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)


def copy_by_hand(drive: Path) -> None:
    _export(drive, *STARTERS, "firmware")


def install(drive: Path) -> None:
    """Runs that release's own installer."""
    with tempfile.TemporaryDirectory() as checkout:
        _export(Path(checkout), *STARTERS, "firmware", "host_sim")
        program = "import sys; from host_sim.cli import main; sys.exit(main())"
        command = [sys.executable, "-c", program, "install", str(drive.resolve())]
        subprocess.run(command, cwd=checkout, check=True, capture_output=True)


def listing() -> bytes:
    listed = set()
    for make in (install, copy_by_hand):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder))
            for path in Path(folder).rglob("*"):
                name = path.relative_to(folder).as_posix()
                if path.is_file() and name not in (SPARE, manifest.MANIFEST):
                    listed.add(manifest.line(name, path.read_bytes()))
    return manifest.encode(listed)


if __name__ == "__main__":
    manifest.FIRST_RELEASE.write_bytes(listing())
