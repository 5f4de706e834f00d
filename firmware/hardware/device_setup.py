"""Claims the pins of the lamps and the speaker, which completes the device."""

from __future__ import annotations

from digitalio import DigitalInOut

from firmware.hardware.device import Device
from firmware.hardware.lamps import Lamps
from firmware.hardware.profiles import pin
from firmware.hardware.setup_error import PINS, SetupError
from firmware.hardware.speaker import Speaker

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from firmware.hardware.display import Display
    from firmware.hardware.keys import Keys
    from firmware.hardware.profiles import Wiring


def open_device(
    wiring: Wiring, display: Display, keys: Keys, damaged_files: Callable[[str], list[str]]
) -> Device:
    pwm = None
    try:
        part = "lamps"
        lamps = Lamps(_output(wiring.get("LAMPS")))
        part = "speaker"
        if wiring.get("SPEAKER"):
            from pwmio import PWMOut

            pwm = PWMOut(pin(wiring["SPEAKER"]), frequency=440, variable_frequency=True)
        speaker = Speaker(pwm, _output(wiring.get("SPEAKER_ENABLE")))
    except (ValueError, RuntimeError) as error:
        cause = f"The {part} cannot start: {error}."
        raise SetupError(PINS, cause, "Give it other pins in settings.toml.")
    return Device(wiring, display, keys, lamps, speaker, damaged_files)


def _output(name: str | None) -> Any:
    if not name:
        return None
    line = DigitalInOut(pin(name))
    line.switch_to_output()
    return line
