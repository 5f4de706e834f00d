"""Pocket Parlour: CircuitPython runs this file after boot.py."""

import sys

if __name__ == "__main__":
    if sys.implementation.name == "cpython":
        sys.exit("This file is for the board. On a PC, run: python3 dev.py play")
    try:
        from firmware.shell.start import start
    except ImportError as error:
        print("Pocket Parlour needs its whole firmware folder, and CircuitPython 9.1 or later.")
        print("Copy the folder again, or run `parlour install`:", error)
    else:
        start()
else:
    # In a checkout this file hides the standard library's `code`, which pdb and pytest need.
    from sysconfig import get_path

    with open(get_path("stdlib") + "/code.py") as _original:
        exec(_original.read())
