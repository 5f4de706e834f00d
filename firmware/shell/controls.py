"""From keys going down to presses that a screen should act on."""

from __future__ import annotations

from adafruit_ticks import ticks_add, ticks_diff, ticks_ms
from micropython import const

from firmware.ui.hints import KEYPAD, meaning
from firmware.ui.screen import BACK, FINAL, HELP, MENU, SHOW, TIMED

if False:  # for the type checker
    from firmware.shell.services import Services
    from firmware.ui.screen import Bindings, Key

_BOSS_MS = const(600)
_SELF_TEST_MS = const(3000)
_LAMPS_KEPT = const(8)
_AFTER_SHOW_MS = const(280)  # a press this soon was meant for the show


class Controls:
    """Reads the keypad, the encoder and the keyboard."""

    def __init__(self, host: Services) -> None:
        self._host = host
        self.witness = Witness(host)
        self._held: tuple[str, int] | None = None  # the key that is down, and since when
        self.keys_down: set[str] = set()
        self._tap = False  # whether it has yet to act
        self._at_launcher = False  # where it went down

    def read(self) -> bool:
        """Acts on at most one key, so that each is drawn before the next. True if there was one."""
        host = self._host
        event = host.device.keys.poll()
        if event:
            key, down, ticks = event
            if down and key not in ("PREV", "NEXT"):  # a click of the encoder has no release
                self.keys_down.add(key)
            else:
                self.keys_down.discard(key)
            return self._went_down(key, ticks) if down else self._released(key, ticks)
        if self._held and self._long_press(*self._held):
            return True
        screen = host.stack.top
        typed = None if screen.reads_console else host.device.console.poll()
        if typed and screen.raw:
            screen.typed(typed)
        elif typed and not host.wake(typing=True):
            if screen.spelling and typed.isdigit():
                screen.typed(typed)
            else:
                self._offer(typed, ticks_ms())
        return bool(typed)

    def _went_down(self, key: str, ticks: int) -> bool:
        host = self._host
        if not host.wake(typing=False):
            self._held = (key, ticks) if key in KEYPAD else None
            self._at_launcher = host.stack.depth() == 1
            self._tap = key == "*" and host.boss is not None
            if not self._tap:
                self._offer(key, ticks)
        return True

    def _released(self, key: str, ticks: int) -> bool:
        if not self._held or self._held[0] != key:
            return False
        self._held = None
        if self._tap:
            self._offer(key, ticks)
        return self._tap

    def _long_press(self, key: str, since: int) -> bool:
        host = self._host
        ms = ticks_diff(ticks_ms(), since)
        if self._tap and host.boss and ms >= _BOSS_MS:
            host.boss()
        elif self._at_launcher and ms >= _SELF_TEST_MS:
            # Any key will do: a miswired keypad can steer to no particular place.
            host.self_test()
        else:
            return False
        self._held = None
        return True

    def _offer(self, key: str, ticks: int) -> None:
        host = self._host
        if key == "F2":
            host.toggle_sound()
        elif key == "F10" and host.boss:
            host.boss()
        elif len(key) == 1 and key in KEYPAD:
            self._press(key, ticks)
        elif twin := host.stack.top.typed(key):
            self._offer(twin, ticks)

    def _press(self, key: str, ticks: int) -> None:
        host = self._host
        binding = meaning(host.stack.top.keys(), key)
        if binding is None or not self.witness.admits(binding, ticks):
            return
        if binding == HELP:
            host.help()
        elif binding == MENU:
            host.pause()
        elif binding == BACK:
            host.pop()
        else:
            host.stack.top.press(key)


class Witness:
    """What the panel showed, and since when, so that a press is judged by what its player saw."""

    def __init__(self, host: Services) -> None:
        self._host = host
        self._in_show = False
        self._show_ended = ticks_add(ticks_ms(), -_AFTER_SHOW_MS - 1000)
        self.forget()

    def forget(self) -> None:
        self._finals: list[tuple[str, str]] = []
        self._finals_at = 0
        self._lamps: list[tuple[int, object]] = []  # since when, and what; the newest first

    def saw_keys(self, bindings: Bindings) -> None:
        finals = [(keys, label) for keys, label, flags in bindings if flags & FINAL]
        if finals != self._finals:
            self._finals, self._finals_at = finals, ticks_ms()
        in_show = any(flags & SHOW for _, _, flags in bindings)
        if self._in_show and not in_show:
            self._show_ended = ticks_ms()
        self._in_show = in_show

    def saw_lit(self, lit: object) -> None:
        if not self._lamps or self._lamps[0][1] != lit:
            self._lamps = [(ticks_ms(), lit)] + self._lamps[: _LAMPS_KEPT - 1]

    def admits(self, binding: Key, ticks: int) -> bool:
        """Whether a press that went down at `ticks` counts."""
        just_after = -1000 < ticks_diff(ticks, self._show_ended) < _AFTER_SHOW_MS
        if binding.flags & (FINAL | TIMED) and just_after:
            return False
        if binding.flags & FINAL:
            # Bounded, since after days a time would compare wrongly across the wrap.
            early = -5000 < ticks_diff(ticks, self._finals_at) < 0
            if early or (binding.keys, binding.label) not in self._finals:
                return False
        if binding.flags & TIMED:
            seen = [lit for since, lit in self._lamps if ticks_diff(ticks, since) >= 0]
            if not seen or seen[0] is None:
                return False
            self._host.lit = seen[0]
        return True
