"""`parlour install` and `parlour bundle`, on temporary folders."""

import errno
import shutil
import zipfile
from itertools import count
from pathlib import Path

import pytest

from host_sim import installer, paths
from host_sim.errors import Refusal
from host_sim.installer import bundle, drive_files, drives, install, payload, writing
from host_sim.installer.payload import MANIFEST, SPARE, TABLE

OURS = b'"""Pocket Parlour: a small stand-in."""\n'
SOURCES = {
    "boot.py": OURS + b"boot",
    "code.py": OURS + b"code",
    "firmware/__init__.py": OURS,
    "firmware/ui/menu.py": b"menu",
    "firmware/ui/help.txt": b"help",
    TABLE: bytes(100_000),
}
THEIRS = {
    "settings.toml": b"WIFI = 1",
    "lib/neopixel.mpy": b"theirs",
    "notes/._todo.txt": b"theirs",
    SPARE: b"saved games".ljust(12288),
}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def boot_out(version="10.2.1", board="raspberry_pi_pico"):
    text = f"Adafruit CircuitPython {version} on 2026-05-13; A with b\r\nBoard ID:{board}\r\n"
    return {"boot_out.txt": text.encode()}


@pytest.fixture
def source(tmp_path, monkeypatch):
    put(tmp_path / "source", SOURCES)
    monkeypatch.setattr(paths, "ROOT_FILES", tmp_path / "source")
    monkeypatch.setattr(paths, "FIRMWARE", tmp_path / "source/firmware")
    monkeypatch.setattr(writing.os, "fsync", lambda _: None)  # only for speed
    return tmp_path / "source"


@pytest.fixture
def drive(tmp_path, source):
    return tmp_path / "new/CIRCUITPY"


@pytest.fixture
def resize(drive, monkeypatch):
    """Make the drive a small FAT one."""

    def resize(size, cluster=1024):
        def space(_):
            sizes = [path.stat().st_size if path.is_file() else 1 for path in drive.rglob("*")]
            return drives.Space(size - sum(-(-n // cluster) * cluster for n in sizes), cluster)

        monkeypatch.setattr(drives, "space", space)

    return resize


def test_the_real_project_installs_with_only_the_libraries_it_needs(tmp_path):
    install(tmp_path, dry_run=False)
    files = contents(tmp_path)
    assert {name.split("/")[0] for name in files} == {
        *("boot.py", "code.py", "firmware", "lib", "saves")
    }
    assert {name for name in files if name.startswith("lib/adafruit")} == {
        "lib/adafruit_display_text/__init__.py",
        "lib/adafruit_display_text/label.py",
        "lib/adafruit_displayio_ssd1306.py",
        "lib/adafruit_ticks.py",
    }
    assert sum(b"MIT" in files[name] for name in files if name.startswith("lib/licenses/")) == 3
    assert files[SPARE] == b"\xff" * 12288
    assert files[TABLE] == (paths.FIRMWARE.parent / TABLE).read_bytes()
    for name in ("boot.py", "code.py", "firmware/__init__.py"):  # how we know our own work
        assert files[name].startswith(b'"""Pocket Parlour')


def test_what_only_a_pc_needs_stays_behind(source):
    before = drive_files()
    litter = ("__pycache__/a.txt", "a.pyc", "a.pyi", ".DS_Store", "ui/._menu.py", ".idea/a.xml")
    put(source / "firmware", dict.fromkeys(litter, b"x"))
    assert drive_files() == before


def test_only_what_changed_is_written_and_code_py_goes_last(drive, source, capsys):
    def written():
        install(drive, dry_run=False)
        lines = capsys.readouterr().out.splitlines()
        return [line.split()[-1] for line in lines if line.startswith("  write")]

    assert written()[-1] == "code.py"
    times = {path: path.stat().st_mtime_ns for path in drive.rglob("*.*")}
    assert written() == []
    assert {path: path.stat().st_mtime_ns for path in drive.rglob("*.*")} == times
    put(source, {"code.py": OURS + b"new", "firmware/ui/menu.py": b"MENU"})
    assert written() == ["firmware/ui/menu.py", "code.py"]
    assert contents(drive) == drive_files()


def test_other_peoples_work_is_kept(drive):
    in_the_way = {
        "code.py": b"blink",
        "boot.py": b"remount",
        "code.txt": b"runs before code.py",
        "adafruit_ticks.mpy": b"found before lib/",
        "firmware/__init__.py": b"",
        "firmware/robot.py": b"robot",
    }
    put(drive, THEIRS | in_the_way)
    install(drive, dry_run=False)
    put(drive, {"code.py": b"blink faster"})
    install(drive, dry_run=False)
    backups = {f"backup/{name}": content for name, content in in_the_way.items()}
    backups["backup/code-2.py"] = b"blink faster"
    assert contents(drive) == drive_files() | THEIRS | backups


def test_an_update_removes_our_old_files_and_no_others(drive, source):
    put(source, {"firmware/old/art.bin": b"art", "firmware/old/game.py": b"game"})
    install(drive, dry_run=False)
    shutil.rmtree(source / "firmware/old")
    theirs = THEIRS | {"firmware/notes.txt": b"mine"}
    put(drive, theirs | {"firmware/copied_by_hand.py": b""})
    put(drive, {MANIFEST: (drive / MANIFEST).read_bytes() + b"../outside.txt\nsettings.toml\n"})
    put(drive.parent, {"outside.txt": b""})
    install(drive, dry_run=False)
    assert contents(drive) == drive_files() | theirs
    assert not (drive / "firmware/old").exists()
    assert (drive.parent / "outside.txt").exists()


def test_field_stale_twins_are_removed(drive):
    twins = (
        "lib/adafruit_ticks.mpy",
        "lib/adafruit_display_text/label.mpy",
        "firmware/ui/menu.mpy",
    )
    put(drive, SOURCES | dict.fromkeys((*twins, "firmware/ui/menu/__init__.py"), b"old"))
    install(drive, dry_run=False)
    assert contents(drive) == drive_files()
    assert not (drive / "firmware/ui/menu").exists()


def test_field_macos_sidecars_are_not_left(drive, monkeypatch):
    def write_as_macos_does(path, content):
        path.write_bytes(content)
        for made in {path, path.parent} - {drive, drive / "saves/spare.new"}:
            made.with_name(f"._{made.name}").write_bytes(bytes(4096))

    put(drive, SOURCES | dict.fromkeys(("._code.py", "._firmware", "firmware/._gone.py"), b"x"))
    monkeypatch.setattr(writing, "_write", write_as_macos_does)
    install(drive, dry_run=False)
    assert contents(drive) == drive_files()


@pytest.mark.parametrize("board", ["raspberry_pi_pico_w", "adafruit_macropad_rp2040"])
def test_field_the_installer_ends_by_asking_for_a_reset(drive, board, capsys):
    put(drive, boot_out("9.1.0-beta.3", board))
    install(drive, dry_run=False)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == f"Found {board} with CircuitPython 9.1.0"
    assert lines[-1].startswith("Next: eject the drive, then reset")


def test_an_unknown_board_is_asked_for_settings_until_it_has_some(drive, capsys):
    put(drive, boot_out(board="feather_m4") | {"settings.toml": b"# PARLOUR_SEED = 1"})
    install(drive, dry_run=False)
    assert "PARLOUR_ keys" in capsys.readouterr().out
    put(drive, {"settings.toml": b"\xef\xbb\xbfparlour_sda = 'D4'\r\n"})
    install(drive, dry_run=False)
    assert "PARLOUR_ keys" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("files", "says"),
    [
        (boot_out("9.0.5"), r"9\.0\.5, and Pocket Parlour needs 9\.1"),
        ({"INFO_UF2.TXT": b""}, "waiting for CircuitPython"),
        ({"host_sim/cli.py": b""}, "source"),
    ],
)
def test_the_wrong_kind_of_drive_is_refused_untouched(drive, files, says):
    put(drive, files)
    with pytest.raises(Refusal, match=says):
        install(drive, dry_run=False)
    assert contents(drive) == files


def test_a_file_or_our_own_source_is_no_place_to_install(source):
    for place, says in (
        ("code.py", "is a file"),
        ("firmware/ui", "source"),
        ("code.py/a", "Cannot"),
    ):
        with pytest.raises(Refusal, match=says):
            install(source / place, dry_run=False)
    assert contents(source) == SOURCES


def test_a_dry_run_tells_every_step_and_takes_none(drive, capsys):
    install(drive, dry_run=True)
    assert not drive.parent.exists()
    put(drive, before := {"code.py": b"blink", "lib/adafruit_ticks.mpy": b"old"})
    steps = []
    for dry_run in (True, False):
        assert contents(drive) == before
        capsys.readouterr()
        install(drive, dry_run)
        steps.append([line for line in capsys.readouterr().out.splitlines() if line[0] == " "])
    assert steps[0] == steps[1] != []


def test_a_small_drive_goes_without_the_table_until_there_is_room(drive, resize, capsys):
    whole = drive_files()
    for size, has_table in ((150_000, False), (250_000, True), (190_000, True)):
        resize(size)
        install(drive, dry_run=False)
        assert ("table.bin, so that is left out" in capsys.readouterr().out) != has_table
        assert contents(drive) == {n: whole[n] for n in whole if n != TABLE or has_table}


def test_space_is_counted_in_clusters_before_anything_is_written(drive, resize):
    put(drive, before := {"code.py": b"blink"})
    resize(250_000, cluster=16384)
    with pytest.raises(Refusal, match=r"free another \d+ KB"):
        install(drive, dry_run=False)
    assert contents(drive) == before


@pytest.mark.parametrize("kept", [0, 5, 30])
def test_an_install_cut_at_any_step_is_mended_by_the_next(drive, monkeypatch, kept):
    def cut_before(step, torn=lambda *_: None):
        def cutting(*arguments, **options):
            if next(steps) == cut:
                torn(*arguments)
                raise OSError(errno.EIO, "Input/output error")
            return step(*arguments, **options)

        return cutting

    whole = drive_files()
    monkeypatch.setattr(installer, "drive_files", lambda: whole)
    for cut in count():  # noqa: B007 (read by `cutting`)
        shutil.rmtree(drive, ignore_errors=True)
        put(drive, {"code.py": b"blink", "lib/adafruit_ticks.mpy": b"old"})
        steps = count()
        with monkeypatch.context() as patch:
            tear = cut_before(writing._write, lambda path, data: path.write_bytes(data[:kept]))
            patch.setattr(writing, "_write", tear)
            patch.setattr(Path, "rename", cut_before(Path.rename))
            try:
                install(drive, dry_run=False)
                break
            except Refusal as refusal:
                assert "install again" in str(refusal)
        install(drive, dry_run=False)
        assert contents(drive) == whole | {"backup/code.py": b"blink"}
    assert cut > len(whole)


def test_a_write_that_does_not_stick_is_caught(drive, monkeypatch):
    monkeypatch.setattr(writing, "_write", lambda path, data: path.write_bytes(data[:-1]))
    with pytest.raises(Refusal, match="reads back wrong"):
        install(drive, dry_run=False)


def test_field_a_read_only_drive_is_explained(drive, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(writing, "_write", refuse)
    with pytest.raises(Refusal, match="stays read-only"):
        install(drive, dry_run=False)


def test_a_spare_of_the_wrong_size_is_reported_and_left(drive, capsys):
    put(drive, {SPARE: b"short"})
    install(drive, dry_run=False)
    assert "wrong size" in capsys.readouterr().out
    assert (drive / SPARE).read_bytes() == b"short"


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(payload._LIBRARIES, "not-installed-here", ("a.py",))
    with pytest.raises(Refusal, match="not-installed-here is missing"):
        drive_files()


def test_the_bundle_is_a_fresh_drive_and_the_same_every_time(source, tmp_path):
    first, second = tmp_path / "a/first.zip", tmp_path / "second.ZIP"
    bundle(first)
    bundle(second)
    with zipfile.ZipFile(first) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == drive_files()
    assert first.read_bytes() == second.read_bytes()
    for name, says in (("code.py", "must end in .zip"), ("code.py/a.zip", "Cannot write")):
        with pytest.raises(Refusal, match=says):
            bundle(source / name)


def test_with_no_drive_named_the_board_found_is_used(drive, monkeypatch):
    put(drive, boot_out())
    monkeypatch.setattr(drives, "_mounted", lambda: [drive])
    install(None, dry_run=False)
    assert contents(drive) == drive_files() | boot_out()
