"""Holds the door open on the USB console, with a notice on the panel."""

from __future__ import annotations

from micropython import const

from firmware.ui.canvas import BODY
from firmware.ui.screen import LIVE, Key, Screen

if False:  # for the type checker
    from firmware.ui.canvas import Canvas
    from firmware.ui.screen import Bindings, Script

    from ..navigator import Navigator

_LOOK_MS = const(15)
_LONGEST_PASTE = const(4096)
_NOTICE = ("Open a terminal on this", "board's USB port.", "", "Q or Ctrl-C there closes it.")
_KEYS = [Key("*", "CLOSE THE DOOR", LIVE)]


class DoorScreen(Screen):
    """Reads a key only when the door wants one, so that a paste waits its turn in the port."""

    raw = reads_console = True

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator.host)
        self._navigator = navigator
        self.run(self._serve())

    def keys(self) -> Bindings:
        return _KEYS

    def press(self, key: str) -> None:
        self.interrupt()

    def interrupt(self) -> None:
        self.run(None)
        self._navigator.back()

    def leave(self) -> None:
        """The rest of a paste was meant for the door, and must not work the menus."""
        for _ in range(_LONGEST_PASTE):
            if not self.host.device.console.poll():
                break

    def draw(self, canvas: Canvas) -> None:
        if canvas.layout(BODY, None):
            canvas.title("Text door")
            for row, line in enumerate(_NOTICE):
                canvas.text(0, 14 + 10 * row, line)

    def _serve(self) -> Script:
        yield 1  # the notice comes before the import
        self.host.device.speaker.stop()  # or the menu's click would drone on through it
        from .visit import Door

        host, console = self.host, self.host.device.console
        door = None
        while not (door and door.closed):
            if not console.connected():
                door = None  # a hang-up: whoever calls next starts afresh
            elif not door:
                door = Door(self._navigator.saves, console.write, host)
            if not door or not console.drained():
                yield _LOOK_MS
            elif not door.listening:
                door.step()
                yield None
            elif key := console.poll():
                door.step(key)
                yield None
            else:  # the shell lends no spare time to so busy a script, nor while the panel sleeps
                yield None if door.think_ahead() else _LOOK_MS
        self.interrupt()
