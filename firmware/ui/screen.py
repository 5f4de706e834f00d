"""What every screen is, and how it says what its keys do."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host

    Action = Callable[[], object]
    Item = tuple[str, str, Action]  # of a menu: label, value, what choosing it does
    # Keys, label, flags. With no keys it is a remark for the hint line. The first entry
    # that names a key rules it, and a key that none names is dead.
    Key = tuple[str, str, int]
    # Yields the ms to show a picture for, or None between slices of thought.
    Script = Iterator[int | None]

LIVE, FLASH, HELD = 1, 2, 3  # the key's lamp
LAMP = 3
QUIET = 4  # left off the hint line
FINAL = 8  # cannot be undone, so a press made before this was on the panel is dropped
TIMED = 16  # judged by what was lit

# The shell answers these itself.
HELP = ("0", "HELP", LIVE)
MENU = ("*", "MENU", LIVE)
BACK = ("*", "BACK", LIVE)

STEPS = [("7", "◀", LIVE), ("9", "▶", LIVE)]

CLICK, BUZZ = "12 c6", "45 e3 . e3"

_KEYPAD_TWINS = {
    "ENTER": "#",
    "KNOB": "#",
    " ": "#",
    "ESC": "*",
    "UP": "7",
    "LEFT": "7",
    "PREV": "7",
    "DOWN": "9",
    "RIGHT": "9",
    "NEXT": "9",
    "F1": "0",
    "?": "0",
    "B": "F10",
}


class Screen:
    calm = True  # between turns: the saves may be compacted now
    flashing = False  # flashing keys flash on the panel too
    raw = False  # takes every keyboard key as typed, even while the handheld sleeps
    spelling = False  # a word is being typed, so typed digits are not the keypad
    help_pictures: tuple[Callable[[Canvas], None], ...] = ()
    show_scores: Action | None = None
    abandon: Action | None = None

    def __init__(self, host: Host) -> None:
        self.host = host
        self.script: Script | None = None
        self.due = 0  # ms until the script's next step

    def keys(self) -> list[Key]:
        """The one statement behind the hint line, the lamps, the key map and dead keys."""
        return [BACK]

    def press(self, key: str) -> None:
        """A live key of the keypad."""

    def typed(self, key: str) -> str | None:
        """A key of the keyboard or encoder: act on it, or return the key that it stands for."""
        return _KEYPAD_TWINS.get(key)

    def draw(self, canvas: Canvas) -> None:
        """Paint the regions that have changed, the most urgent first."""

    def resume(self) -> None:
        """The screen is about to be drawn afresh: it has come to the top, or been asleep."""

    def leave(self) -> None:
        """The screen is being closed."""

    def menu(self) -> list[Item]:
        """Its own items for the pause menu."""
        return []

    def run(self, script: Script | None) -> None:
        self.script = script
        self.due = 0
