"""What both views need of a running handheld: real time, and how it looks to the eye."""

from time import monotonic
from typing import NamedTuple

from firmware.ui.hints import meaning
from firmware.ui.screen import FLASH, LAMP
from host_sim.handheld import Handheld
from host_sim.virtual.boards import KEYPAD

Colour = tuple[int, int, int]

_LONGEST_STEP_MS = 100  # after a longer stall, such as Ctrl-Z, the game goes on where it was
_LONGEST_WORK_S = 0.04  # a thinking computer player must not freeze the view
_LAMP_CAP = 0x3F  # the firmware never drives a lamp above a quarter
_LAMP_GAMMA = 0.3  # to the eye, half the light is much more than half as bright
_EMBER = (116, 76, 0)  # a flashing key between flashes, which dark would pass for a dead one
UNLIT = (0, 0, 0)


class Pace:
    """Keeps the handheld's virtual clock up with the real one."""

    def __init__(self, handheld: Handheld) -> None:
        self._handheld = handheld
        self._last_ms = int(monotonic() * 1000)

    def catch_up(self) -> None:
        now = monotonic()
        now_ms = int(now * 1000)
        elapsed, self._last_ms = now_ms - self._last_ms, now_ms
        self._handheld.run(
            min(elapsed, _LONGEST_STEP_MS), lambda: monotonic() > now + _LONGEST_WORK_S
        )


class Cap(NamedTuple):
    """How one key looks."""

    key: str
    legend: str
    colour: Colour
    down: bool


def caps(handheld: Handheld) -> list[Cap]:
    shell, legends = handheld.tap.shell, handheld.tap.legends()
    bindings = shell.bindings if shell and not shell.host.idle.asleep else ()
    found = []
    for key, lamp in zip(KEYPAD, handheld.pins.lamps, strict=True):
        binding = meaning(bindings, key)
        between_flashes = not lamp and binding and binding.flags & LAMP == FLASH
        colour = _EMBER if between_flashes else _lamp_colour(lamp)
        found.append(Cap(key, legends.get(key, ""), colour, key in handheld.pins.down))
    return found


def _lamp_colour(lamp: int) -> Colour:
    """A lamp's 0xRRGGBB as a monitor should show it."""
    channels = lamp.to_bytes(3, "big")
    peak = max(channels) or 1
    brightness = 255 * min(peak / _LAMP_CAP, 1) ** _LAMP_GAMMA
    red, green, blue = (round(brightness * channel / peak) for channel in channels)
    return red, green, blue


def door_is_open(handheld: Handheld) -> bool:
    """Whether the text door has the console, so that what is typed no longer works the keypad."""
    screen = handheld.tap.screen
    return bool(screen and screen.raw)


def name_is_asked(handheld: Handheld) -> bool:
    """Whether typed digits are part of a name, and not the keypad."""
    screen = handheld.tap.screen
    return bool(screen and screen.spelling)
