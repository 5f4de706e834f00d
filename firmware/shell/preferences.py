"""The player's choice of sound, contrast and lamp brightness."""

from __future__ import annotations

from micropython import const

from firmware.hardware.lamps import LEVELS
from firmware.storage.store import Shelf

if False:  # for the type checker
    from firmware.hardware.device import Device
    from firmware.storage.store import Store

_OWNER = const(1)
CONTRASTS = (10, 25, 50, 75, 100)
_DIM_CONTRAST = const(1)


class Preferences:
    """Saves them, and applies them to the device."""

    def __init__(self, device: Device, store: Store) -> None:
        self._device = device
        self._shelf = Shelf(store, _OWNER)
        saved = self._shelf.get(0)
        self.first_start = not saved
        if len(saved) != 3:
            saved = bytes([1, 3, 3])
        self.sound = bool(saved[0])
        self.contrast = min(saved[1], len(CONTRASTS) - 1)
        self.lamps = min(saved[2], LEVELS)
        self.apply()

    def save(self) -> None:
        self.first_start = False
        self._shelf.put({0: bytes([self.sound, self.contrast, self.lamps])})
        self.apply()

    def apply(self, dim: bool = False) -> None:
        device = self._device
        device.speaker.on = self.sound
        if not self.sound:
            device.speaker.stop()
        device.lamps.level = min(self.lamps, 1) if dim else self.lamps
        device.display.set_contrast(_DIM_CONTRAST if dim else CONTRASTS[self.contrast])
