"""The whole handheld, as the floors above see it."""

from __future__ import annotations

import microcontroller

from firmware.hardware.console import Console
from firmware.hardware.spare import Spare

if False:  # for the type checker
    from collections.abc import Callable

    from firmware.hardware.display import Display
    from firmware.hardware.keys import Keys
    from firmware.hardware.lamps import Lamps
    from firmware.hardware.speaker import Speaker
    from firmware.hardware.wiring import Wiring


class Device:
    """Its parts, ready for use."""

    def __init__(
        self,
        wiring: Wiring,
        display: Display,
        keys: Keys,
        lamps: Lamps,
        speaker: Speaker,
        damaged_files: Callable[[str], list[str]],
    ) -> None:
        self.wiring = wiring
        self.display = display
        self.keys = keys
        self.lamps = lamps
        self.speaker = speaker
        self.damaged_files = damaged_files  # code.py's check of a game's folder, or of the rest
        self.console = Console()
        self.nvm = getattr(microcontroller, "nvm", None)
        self.spare = Spare()
