"""Pocket Parlour: runs once at power-on, before USB starts."""

import supervisor

# The status bar's escape codes would land in the middle of the backgammon door.
supervisor.status_bar.console = False
supervisor.status_bar.display = False

# A games handheld should not appear to a computer as a keyboard or an instrument.
for name in ("usb_hid", "usb_midi"):
    try:
        __import__(name).disable()
    except ImportError:
        pass
