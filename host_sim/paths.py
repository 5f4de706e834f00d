"""Where the board's files are, in a checkout and in an installed wheel."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
FIRMWARE = _HERE.parent / "firmware"
ROOT_FILES = _HERE / "drive_root" if (_HERE / "drive_root").is_dir() else _HERE.parent
