"""The dimming and sleep that spare the OLED."""

from __future__ import annotations

from micropython import const

from firmware.hardware.lamps import DARK

if False:  # for the type checker
    from firmware.hardware.device import Device
    from firmware.shell.preferences import Preferences

_SLEEP_SECONDS = const(180)


class IdleTimer:
    """Counts the time since anyone was there."""

    def __init__(self, device: Device, preferences: Preferences) -> None:
        self._device = device
        self._preferences = preferences
        self._sleep_ms = device.wiring.get("SLEEP", _SLEEP_SECONDS) * 1000
        self.asleep = self._dim = False
        self.ms = 0

    def reset(self) -> bool:
        """Returns whether it was asleep."""
        asleep, self.asleep, self.ms = self.asleep, False, 0
        if self._dim:
            self._dim = False
            self._preferences.apply()
        if asleep:
            self._device.display.power(True)
        return asleep

    def advance(self, elapsed: int) -> None:
        self.ms = min(self.ms + elapsed, 100_000_000)  # stays a small integer
        if self.asleep or not self._sleep_ms:
            return
        if not self._dim and self.ms >= self._sleep_ms // 3:
            self._dim = True
            self._preferences.apply(dim=True)
        if self.ms >= self._sleep_ms:
            self.asleep = True
            self._device.speaker.stop()
            self._device.lamps.show(DARK)
            self._device.display.power(False)
