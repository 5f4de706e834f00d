"""The whole handheld, as the floors above see it."""

from __future__ import annotations

import displayio
import microcontroller

from firmware.hardware.keys import Keys
from firmware.hardware.lamps import Lamps
from firmware.hardware.problem import PINS, Problem
from firmware.hardware.spare import Spare
from firmware.hardware.speaker import Speaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.hardware.console import Console
    from firmware.hardware.display import Display
    from firmware.hardware.profiles import Wiring


class Device:
    def __init__(self, wiring: Wiring, display: Display, console: Console) -> None:
        self.wiring = wiring
        self.display = display
        self.console = console
        self.nvm = getattr(microcontroller, "nvm", None)
        self.spare = Spare()
        part = "keypad or encoder"
        try:
            self.keys = Keys(wiring)
            part = "lamps"
            self.lamps = Lamps(wiring.get("LAMPS"))
            part = "speaker"
            self.speaker = Speaker(wiring.get("SPEAKER"), wiring.get("SPEAKER_ENABLE"))
        except (ValueError, RuntimeError) as error:
            fix = "Give it other pins in settings.toml."
            raise Problem(PINS, f"The {part} cannot start: {error}.", fix)

    def prepare_restart(self) -> None:
        """Lets go of the panel, or CircuitPython would draw its terminal there."""
        self.speaker.stop()
        displayio.release_displays()
