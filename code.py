"""Pocket Parlour: CircuitPython runs this file after boot.py.

It stays source and needs no other file, so it can always say why the rest will not run.
"""

import os
import sys


def damaged_files() -> list[str]:
    """The installed files that are missing or shorter than they were. A plain copy has no list."""
    try:
        with open("/firmware/installed.txt", "rb") as file:
            lines = file.read(file.seek(0, 2) - file.seek(0)).split(b"\n")
    except OSError:
        return []
    damaged = [] if lines[0] and not lines[-1] else ["firmware/installed.txt"]
    lines[-1] = b"saves/spare.bin\t12288\t"
    for line in lines:
        fields = line.split(b"\t")
        if len(fields) == 3 and size(fields[0]) < int(fields[1]):
            path = fields[0].decode()
            if path.endswith(".mpy"):
                if size(path[:-3] + "py") >= 0:  # source is loaded in its place
                    continue
                # Loading bytecode that was cut short hangs the board. This makes the import fail.
                name = path[:-4].replace("lib/", "").replace("/__init__", "").replace("/", ".")
                sys.modules[name] = None  # type: ignore[assignment]
            damaged.append(path)
    return damaged


def size(path: str | bytes) -> int:
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def run() -> None:
    restarted = supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD
    damaged = [] if restarted else damaged_files()
    cause = "The firmware stopped."
    try:
        from firmware.shell.start import start

        start(restarted, damaged, tell)
    except Exception as error:  # noqa: BLE001
        cause = "A file is damaged, or CircuitPython is older than 9.1: " + repr(error)
        if ".mpy file" in cause:
            cause = "This CircuitPython cannot load the installed bytecode."
    if damaged:
        cause = "Missing or cut short: " + ", ".join(damaged[:5])
    tell(cause + "\nRun `parlour install` again. Your saves are kept.", 2, lambda: None)


def tell(words: str, blinks: int, each_round: "Callable[[], object]") -> None:
    """On the console and the board's LED, until a file is saved or `each_round` reloads."""
    import time

    import board
    from digitalio import DigitalInOut
    from usb_cdc import console

    supervisor.runtime.autoreload = True
    try:
        led = DigitalInOut(board.LED)
        led.switch_to_output()
    except (AttributeError, ValueError):  # this board has none, or it is in use
        led = None
    told = None
    while True:
        for beat in range(2 * blinks + 8):
            connected = bool(console and console.connected)
            asked = connected and console.in_waiting and console.read(console.in_waiting)
            if told is None or asked or (connected and not told):
                print("\nPocket Parlour cannot run.\n" + words)
            told = connected
            if not beat:
                each_round()
            if led:
                led.value = beat < 2 * blinks and beat % 2 == 0
            time.sleep(0.2)


if False:  # for the type checker
    from collections.abc import Callable

if __name__ != "__main__":
    # In a checkout this file hides the standard library's `code`, which pdb and pytest need.
    from sysconfig import get_path

    with open(get_path("stdlib") + "/code.py") as _original:
        exec(_original.read())
elif sys.implementation.name == "cpython":
    sys.exit("This file is for the board. On a PC, run: python3 dev.py play")
else:
    import supervisor

    run()  # boot.py looks for this last line
