"""Sound, contrast and lamp brightness, and the dimming and sleep that spare the OLED."""

from __future__ import annotations

from firmware.hardware.lamps import DARK, LEVELS
from firmware.storage.store import Shelf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.hardware.device import Device
    from firmware.storage.store import Store

_OWNER = 1
CONTRASTS = (10, 25, 50, 75, 100)
_DIM_CONTRAST = 1
_SLEEP_SECONDS = 180


class Comfort:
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
        self.asleep = self.dim = False
        self.idle_ms = 0
        self._sleep_ms = device.wiring.get("SLEEP", _SLEEP_SECONDS) * 1000
        self._apply()

    def save(self) -> None:
        self._shelf.put({0: bytes([self.sound, self.contrast, self.lamps])})
        self._apply()

    def _apply(self) -> None:
        device = self._device
        device.speaker.on = self.sound
        if not self.sound:
            device.speaker.stop()
        device.lamps.level = min(self.lamps, 1) if self.dim else self.lamps
        device.display.set_contrast(_DIM_CONTRAST if self.dim else CONTRASTS[self.contrast])

    def stir(self) -> None:
        """Someone is there."""
        self.idle_ms = 0
        if self.dim:
            self.dim = False
            self._apply()
        if self.asleep:
            self.asleep = False
            self._device.display.power(True)

    def advance(self, elapsed: int) -> None:
        self.idle_ms = min(self.idle_ms + elapsed, 100_000_000)  # stays a small integer
        if self.asleep or not self._sleep_ms:
            return
        if not self.dim and self.idle_ms >= self._sleep_ms // 3:
            self.dim = True
            self._apply()
        if self.idle_ms >= self._sleep_ms:
            self.asleep = True
            self._device.speaker.stop()
            self._device.lamps.show(DARK)
            self._device.display.power(False)
