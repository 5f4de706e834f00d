"""Pocket Parlour: CircuitPython runs this file after boot.py.

It stays source and needs no other file, so it can always say why the rest will not run.
Keep it short: it is compiled at each restart, while the keypad is blind.
"""

import os
import sys

try:  # as in boot.py
    import supervisor  # isort: skip - a PC has none, and so never loads Blinka's `board`

    import board

    board.DISPLAY.auto_refresh = False
except (ImportError, AttributeError):
    pass

LIST = "firmware/installed.txt"


def damaged_files(game: str = "") -> list[str]:
    """Which of a game's files, or of the rest, are missing or shorter than when installed."""
    if size(LIST) < 0:  # a plain copy has none
        return []
    damaged, rest = [], b"saves/spare.bin\t12288\t\n"  # the list leaves that one out
    folder = b"firmware/games/" + game.encode() + b"/"
    with open(LIST, "rb") as file:
        while piece := file.read(900):  # in play, the heap may have no gap for it all
            lines = (rest + piece).split(b"\n")
            rest = lines.pop()
            for line in lines:
                if line.startswith(folder) if game else line.count(b"/") < 3:
                    fields = line.split(b"\t")
                    if len(fields) == 3 and size(fields[0]) < int(fields[1]):
                        damaged += blocked(fields[0].decode())
    if rest and not game:  # the list is empty, or ends in mid-line
        damaged.append(LIST)
    return damaged


def blocked(path: str) -> list[str]:
    """Bytecode that was cut short hangs the board, so its import is made to fail."""
    if path.endswith(".mpy"):
        if size(path[:-3] + "py") >= 0:  # source is loaded in its place
            return []
        name = path[:-4].replace("lib/", "").replace("/__init__", "").replace("/", ".")
        sys.modules[name] = None  # type: ignore[assignment]
    return [path]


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

        start(restarted, damaged, damaged_files, tell)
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

    from digitalio import DigitalInOut
    from usb_cdc import console

    supervisor.runtime.autoreload = True
    if hasattr(getattr(board, "DISPLAY", None), "auto_refresh"):
        board.DISPLAY.auto_refresh = True  # it shows the console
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
    run()  # boot.py looks for this last line
