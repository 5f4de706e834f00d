"""Finding a board's drive on each system."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from host_sim.errors import Refusal
from host_sim.installer import drives
from tests.test_installer import boot_out, put


@pytest.fixture(params=["linux", "darwin", "win32"])
def plug_in(request, tmp_path, monkeypatch):
    """Mount a drive as each system does. There is always a memory stick as well."""
    volumes, mounts, letters = tmp_path / "My Volumes", tmp_path / "mounts", {}
    kernel32 = SimpleNamespace(
        SetErrorMode=lambda _: 0, GetDriveTypeW=lambda root: 2 if root in letters else 1
    )
    monkeypatch.setattr(drives, "sys", SimpleNamespace(platform=request.param))
    monkeypatch.setattr(drives, "_kernel32", lambda: kernel32)
    monkeypatch.setattr(drives, "Path", lambda root: letters.get(root) or Path(root))
    monkeypatch.setattr(drives, "_VOLUMES", volumes if request.param == "darwin" else None)
    monkeypatch.setattr(drives, "_MOUNTS", mounts if request.param == "linux" else None)

    def plug_in(label, files):
        put(volumes / label, files)
        letters[f"{'DEFG'[len(letters)]}:\\"] = volumes / label
        places = [str(place).replace(" ", "\\040") for place in letters.values()]
        mounts.write_text("".join(f"/dev/sdb1 {place} vfat rw 0 0\n" for place in places))
        return volumes / label

    plug_in("STICK", {"photo.jpg": b""})
    return plug_in


def test_the_one_board_is_found_whatever_its_label(plug_in):
    with pytest.raises(Refusal, match="No CIRCUITPY drive"):
        drives.find()
    plug_in("RPI-RP2", {"INFO_UF2.TXT": b""})
    with pytest.raises(Refusal, match="waiting for CircuitPython"):
        drives.find()
    board = plug_in("MY GAMES", boot_out())
    assert drives.find() == board
    plug_in("CIRCUITPY", boot_out())
    with pytest.raises(Refusal, match=r"More than one.*CIRCUITPY, .*MY GAMES"):
        drives.find()


def test_windows_is_asked_for_the_size_of_a_cluster(tmp_path, monkeypatch):
    def disk_free_space(root, sectors, sector_bytes, *_):
        assert root == tmp_path.anchor
        sectors.contents.value, sector_bytes.contents.value = 2, 512

    kernel32 = SimpleNamespace(GetDiskFreeSpaceW=disk_free_space)
    monkeypatch.setattr(drives, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(drives, "_kernel32", lambda: kernel32)
    assert drives.space(tmp_path / "yet/to/be").cluster == 1024
