"""Holds the door open on the USB console, with a notice on the panel."""

from __future__ import annotations

from firmware.games.backgammon.door import Door
from firmware.games.backgammon.game import PACKAGE
from firmware.ui.notice import Notice
from firmware.ui.screen import LIVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.backgammon.game import Navigator
    from firmware.ui.screen import Key, Script

_LOOK_MS = 100


class DoorScreen(Notice):
    raw = True

    def __init__(self, club: Navigator) -> None:
        super().__init__(club.host, "Text door", "Open a terminal on this\nboard's USB port.")
        self._club = club
        self._door: Door | None = None
        self.run(self._serve())

    def keys(self) -> list[Key]:
        return [("*", "CLOSE THE DOOR", LIVE)]

    def typed(self, key: str) -> str | None:
        if self._door:
            self._door.feed(key)
        self.due = 0
        return None

    def _serve(self) -> Script:
        host, console = self.host, self.host.device.console
        while not (self._door and self._door.closed):
            if not console.connected():
                self._door = None  # a hang-up: whoever calls next starts afresh
            elif not self._door:
                table = self._club.table
                self._door = Door(
                    table, console.write, host.seed, lambda: host.load(PACKAGE + "opponent")
                )
            yield None if self._door and self._door.work() else _LOOK_MS
        host.pop()

    def leave(self) -> None:
        doors = [PACKAGE + name for name in ("door", "door_text", "door_screen")]
        text = ["firmware.ui.notice", "adafruit_display_text.label", "adafruit_display_text"]
        self.host.unload(*(doors + text))
