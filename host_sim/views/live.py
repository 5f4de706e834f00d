"""What both views need of a running handheld: real time, and how it looks to the eye."""

from time import monotonic

from host_sim.handheld import Handheld

Colour = tuple[int, int, int]

_LONGEST_STEP_MS = 100  # after a longer stall, such as Ctrl-Z, the game goes on where it was
_LONGEST_WORK_S = 0.04  # a thinking computer player must not freeze the view
_LAMP_CAP = 0x3F  # the firmware never drives a lamp above a quarter
_LAMP_GAMMA = 0.3  # to the eye, half the light is much more than half as bright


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


def lamp_colour(lamp: int) -> Colour:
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
