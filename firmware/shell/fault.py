"""What the player sees after an unexpected exception."""

from __future__ import annotations

import traceback

from firmware.storage.store import Shelf
from firmware.ui.menu import Question
from firmware.ui.notice import Notice
from firmware.ui.screen import BACK, FLASH, LIVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.host import Host
    from firmware.ui.screen import Key


class Fault(Notice):
    is_fault = True

    def __init__(self, host: Host, error: Exception, game: tuple[str, str, int] | None) -> None:
        host.device.console.write("".join(traceback.format_exception(error)))
        text = "Your saves are kept. The USB console has the details.\n" + repr(error)[:60]
        super().__init__(host, "Fault in " + (game[1] if game else "the firmware"), text)
        self._saves = Shelf(host.saves.store, game[2] if game else 0)

    def keys(self) -> list[Key]:
        # If the save is the cause, the game would never open again without this.
        forget = [("5", "FORGET SAVE", LIVE)] if self._saves.get(0) else []
        return [("#", "OK", FLASH)] + forget + [BACK]

    def press(self, key: str) -> None:
        if key == "#":
            self.host.pop()
        else:
            text = "Forget the game in progress, so that it opens afresh?"
            self.host.push(Question(self.host, text, self._forget))

    def _forget(self) -> None:
        self._saves.put({0: b""})
        self.host.pop()
