"""What the boss key shows."""

from __future__ import annotations

from firmware.ui.canvas import BODY
from firmware.ui.hints import KEYPAD
from firmware.ui.screen import QUIET, Key, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Bindings


class Boss(Screen):
    """A DOS prompt, dark and silent."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        host.boss = None
        host.device.speaker.stop()
        host.lamp_show(0, (0,), 0)

    def keys(self) -> Bindings:
        return [Key(KEYPAD, "", QUIET)]

    def press(self, key: str) -> None:
        self.host.leave_game()

    def typed(self, key: str) -> str | None:
        return "#"

    def draw(self, canvas: Canvas) -> None:
        if canvas.region(BODY, None):
            canvas.text(0, 0, "C:\\>_")
