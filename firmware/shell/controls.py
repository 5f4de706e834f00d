"""From keys going down to presses that a screen should act on."""

from __future__ import annotations

from adafruit_ticks import ticks_diff, ticks_ms

from firmware.ui.hints import KEYPAD, meaning
from firmware.ui.screen import BACK, FINAL, HELP, MENU, TIMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.shell import Shell
    from firmware.ui.screen import Key

_BOSS_MS = 600
_SELF_TEST_MS = 3000
_WITNESSES = 8


class Controls:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._held: tuple[str, int] | None = None  # the key that is down, and since when
        self._tap = False  # whether it has yet to act
        self._at_launcher = False  # where it went down
        self._finals: list[Key] = []
        self._finals_at = 0
        self._witnessed: list[tuple[int, object]] = []

    def new_screen(self) -> None:
        self._finals = []
        self._witnessed = []

    def shown(self, statement: list[Key]) -> None:
        """The panel now shows all that these keys mean."""
        finals = [(keys, label, 0) for keys, label, flags in statement if flags & FINAL]
        if finals != self._finals:
            self._finals, self._finals_at = finals, ticks_ms()

    def witness(self, lit: object) -> None:
        if not self._witnessed or self._witnessed[0][1] != lit:
            self._witnessed = [(ticks_ms(), lit)] + self._witnessed[: _WITNESSES - 1]

    def read(self, keyboard: bool) -> bool:
        """Acts on at most one key, so that each is drawn before the next. True if there was one."""
        shell = self._shell
        event = shell.device.keys.poll()
        if event and not event[1]:
            return self._released(event[0], event[2])
        if event:
            key, _, ticks = event
            if shell.wake():
                return True
            self._held = (key, ticks) if key in KEYPAD else None
            self._at_launcher = shell.at_launcher()
            self._tap = key == "*" and shell.boss is not None
            if not self._tap:
                self._offer(key, ticks)
            return True
        if self._held and self._long_press(*self._held):
            return True
        typed = shell.device.console.poll() if keyboard else None
        if typed and shell.screen.raw:
            shell.screen.typed(typed)
        elif typed and not shell.wake():
            if shell.screen.spelling and typed.isdigit():
                shell.screen.typed(typed)
            else:
                self._offer(typed, ticks_ms())
        return bool(typed)

    def _released(self, key: str, ticks: int) -> bool:
        if not self._held or self._held[0] != key:
            return False
        self._held = None
        if self._tap:
            self._offer(key, ticks)
        return self._tap

    def _long_press(self, key: str, since: int) -> bool:
        shell = self._shell
        ms = ticks_diff(ticks_ms(), since)
        if self._tap and shell.boss and ms >= _BOSS_MS:
            shell.boss()
        elif self._at_launcher and ms >= _SELF_TEST_MS:
            # Any key will do: a miswired keypad can steer to no particular place.
            shell.self_test()
        else:
            return False
        self._held = None
        return True

    def _offer(self, key: str, ticks: int) -> None:
        shell = self._shell
        if key == "F2":
            shell.toggle_sound()
        elif key == "F10" and shell.boss:
            shell.boss()
        elif len(key) == 1 and key in KEYPAD:
            self._press(key, ticks)
        elif twin := shell.screen.typed(key):
            self._offer(twin, ticks)

    def _press(self, key: str, ticks: int) -> None:
        shell = self._shell
        entry = meaning(shell.screen.keys(), key)
        if entry is None or entry[2] & FINAL and self._too_soon(entry, ticks):
            return
        if entry[2] & TIMED:
            seen = [lit for since, lit in self._witnessed if ticks_diff(ticks, since) >= 0]
            if not seen or seen[0] is None:
                return
            shell.lit = seen[0]
        if entry is HELP:
            shell.help()
        elif entry is MENU:
            shell.pause()
        elif entry is BACK:
            shell.pop()
        else:
            shell.screen.press(key)

    def _too_soon(self, entry: Key, ticks: int) -> bool:
        if (entry[0], entry[1], 0) not in self._finals:
            return True
        # Bounded, since after days a time would compare wrongly across the wrap.
        return -5000 < ticks_diff(ticks, self._finals_at) < 0
