"""The one loop, and the stack of screens that it drives. This is the Host of ui/host.pyi."""

from __future__ import annotations

import gc
import os
import time

from adafruit_ticks import ticks_diff, ticks_ms

import firmware
from firmware.hardware.lamps import DARK
from firmware.hardware.problem import Problem
from firmware.shell import modules
from firmware.shell.comfort import Comfort
from firmware.shell.controls import Controls
from firmware.shell.launcher import Launcher
from firmware.shell.lights import Lights
from firmware.storage.store import Shelf, Store
from firmware.ui.art import beside
from firmware.ui.canvas import Canvas
from firmware.ui.hints import draw_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.hardware.device import Device
    from firmware.ui.screen import Key, Screen

_NAP_BUSY, _NAP_IDLE, _NAP_ASLEEP = 0.002, 0.005, 0.05
_LONGEST_STEP_MS = 250  # a longer stall is not charged to animations
_QUIET_MS = 700  # after this long with no key, housekeeping will not be felt
# The launcher does not wait for these. They load in its first quiet moment, and stay.
_MENU, _PAGER, _PAUSE = "firmware.ui.menu", "firmware.ui.pager", "firmware.shell.pause"
_KIT = [_MENU, _PAGER, _PAUSE, "firmware.ui.keymap", "firmware.games.chance"]
_SLICES_A_HEAP_CHECK = 25


class Shell:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.store = Store(device.nvm, device.spare)
        self.comfort = Comfort(device, self.store)
        self.saves = Shelf(self.store, 0)
        self.game: tuple[str, str, int] | None = None
        self.statement: list[Key] = []
        self.lit: Any = None
        self.flash_on = True
        self.boss: Callable[[], object] | None = None
        self._lights = Lights(device.lamps)
        self._controls = Controls(self)
        self.canvas = Canvas(device.display, self._controls.witness)
        self._chance: Any = None
        self._resident = modules.loaded() + _KIT
        self.screen: Screen = Launcher(self)
        self._stack: list[Screen] = [self.screen]
        self._drawn: Screen | None = None
        self._dirty = True
        self._untidy = True
        self._announce = "launcher"
        self._lowest_heap = self._slices = 0
        self._ticks = ticks_ms()

    def run(self) -> None:
        if self.device.wiring.get("SELFTEST"):
            self.self_test()
        try:
            while True:
                try:
                    self._step()
                except Problem:
                    raise
                except Exception as error:  # noqa: BLE001
                    self._fault(error)
        finally:
            self.device.speaker.stop()
            self.device.lamps.show(DARK)

    def _step(self) -> None:
        now = ticks_ms()
        elapsed, self._ticks = ticks_diff(now, self._ticks), now
        self.comfort.advance(elapsed)
        elapsed = min(elapsed, _LONGEST_STEP_MS)
        if self.screen.script:
            self.screen.due = max(self.screen.due - elapsed, -_LONGEST_STEP_MS)
        pressed = self._controls.read(not self.canvas.behind)
        if self.comfort.asleep and not self.screen.raw:
            time.sleep(_NAP_ASLEEP)
            return
        if self._lights.advance(elapsed) and self.screen.flashing or pressed:
            self._dirty = True
        thinking = not self.canvas.behind and self._advance()
        if self.store.notice:
            notice, self.store.notice = self.store.notice, ""
            self.push(modules.load(_MENU).Message(self, notice))
        if not self.comfort.asleep:
            if self._dirty:
                self._draw(pressed)
            self._lights.feed()
            self.device.speaker.advance(elapsed)
        if pressed:
            self.device.display.check()
        self._keep_house(thinking)
        if not thinking:
            time.sleep(_NAP_BUSY if self._dirty or self.screen.script or pressed else _NAP_IDLE)

    def _advance(self) -> bool:
        """Run the screen's script up to now. Returns whether it is thinking."""
        screen, writes = self.screen, self.store.writes
        thinking = False
        while screen.script and screen.due <= 0 and screen is self.screen and not thinking:
            script = screen.script
            try:
                wait = next(script)
            except StopIteration:
                wait = 0
                if screen.script is script:
                    screen.script = None
            thinking = wait is None
            screen.due = 0 if wait is None else screen.due + wait
            self._dirty = self._dirty or not thinking
        if writes != self.store.writes and not screen.raw:
            self.comfort.stir()  # a game that is playing itself is not idle
        return thinking

    def _draw(self, pressed: bool = False) -> None:
        screen, canvas = self.screen, self.canvas
        if screen is not self._drawn:
            screen.resume()
        statement = screen.keys()
        if statement != self.statement or screen is not self._drawn:
            self.statement = statement
            self._lights.state(statement)
        if screen is not self._drawn:
            self._drawn = screen
            self._controls.new_screen()
            canvas.clear()
        self.flash_on = self._lights.flash_on
        canvas.begin(pressed)
        screen.draw(canvas)
        draw_line(canvas, statement, self.flash_on or not screen.flashing)
        canvas.send()
        self._dirty = canvas.behind
        self._untidy = self._untidy or pressed
        if not canvas.behind:
            self._controls.shown(statement)
        if self._announce:
            self._debug("ready " + self._announce, self._collect())
            self._announce = ""
            self._ticks = ticks_ms()  # loading was not idle time

    def _keep_house(self, thinking: bool) -> None:
        if thinking and self.device.wiring.get("DEBUG"):
            self._slices += 1
            if self._slices % _SLICES_A_HEAP_CHECK == 0:
                self._collect()
        busy = self.screen.script and not self.screen.calm
        if busy or not self._untidy or self.comfort.idle_ms < _QUIET_MS:
            return
        self._untidy = False
        if self.screen.calm and self.store.nearly_full():
            self.device.speaker.stop()
            self.store.compact()
        for name in _KIT:
            modules.load(name)
        self._collect()

    def _collect(self) -> int:
        gc.collect()
        if not self.device.wiring.get("DEBUG"):
            return 0
        free = gc.mem_free()  # type: ignore[attr-defined]
        if free < self._lowest_heap or not self._lowest_heap:
            self._lowest_heap = free
            self._debug("heap", free)
        return free

    def _debug(self, what: str, free: int) -> None:
        if self.device.wiring.get("DEBUG"):
            self.device.console.write(f"{what} free={free}\n")

    def _fault(self, error: Exception) -> None:
        game = self.game
        if getattr(self.screen, "is_fault", False):
            raise error  # not even the fault screen works
        if game:
            self._stack = self._stack[:1]  # its code is not trusted with closing
        self.leave_game()
        self._announce = ""
        self.push(modules.load("firmware.shell.fault").Fault(self, error, game))

    def at_launcher(self) -> bool:
        return len(self._stack) == 1

    def wake(self) -> bool:
        """Returns whether it was asleep, in which case the key makes no move."""
        asleep = self.comfort.asleep
        self.comfort.stir()
        if asleep:
            self._drawn = None
        return asleep

    def open_game(self, game: tuple[str, str, int]) -> None:
        self._busy("OPENING " + game[1].upper() + "...")
        gc.collect()  # so that the game is not laid out around the last one's remains
        self.game = game
        self.saves = Shelf(self.store, game[2])
        self._announce = game[0]
        modules.load("firmware.games." + game[0] + ".game").start(self)

    def leave_game(self) -> None:
        while len(self._stack) > 1:
            self._stack.pop().leave()
        self._announce = "launcher" if self.game else ""
        self.game = self.boss = self._drawn = self.lit = None
        self.statement = []
        self.lamp_show(0, (0,), 0)
        self._turn_to(self._stack[0])
        modules.unload_all_but(self._resident)

    def self_test(self) -> None:
        self.leave_game()
        self.push(self.load("firmware.shell.selftest").SelfTest(self))

    def _busy(self, remark: str) -> None:
        self.device.speaker.stop()  # or a click would drone on through the import
        self.canvas.begin()
        draw_line(self.canvas, [("", remark, 0)], True)
        self.canvas.send()
        self._dirty = True

    def _turn_to(self, screen: Screen) -> None:
        self.screen = screen
        self._dirty = True

    def push(self, screen: Screen) -> None:
        self._stack.append(screen)
        self._turn_to(screen)

    def pop(self) -> None:
        if len(self._stack) <= 2:
            self.leave_game()
        else:
            self._stack.pop().leave()
            self._turn_to(self._stack[-1])

    def replace(self, screen: Screen) -> None:
        self._stack.pop().leave()
        self.push(screen)

    def pause(self) -> None:
        self.push(modules.load(_PAUSE).pause_menu(self, self.screen))

    def help(self, page: int = 0) -> None:
        folder = "games/" + self.game[0] if self.game else "shell"
        path = beside(firmware.__file__, folder + "/help.txt")
        self.push(modules.load(_PAGER).Pager(self, self.screen, path, page))

    def toggle_sound(self) -> None:
        self.comfort.sound = not self.comfort.sound
        self.comfort.save()
        self.play("50 c6 g6")
        if not self.screen.script:
            self.screen.resume()  # a menu may be showing it

    def play(self, tune: str) -> None:
        self.device.speaker.play(tune)

    def lamp_show(self, colour: int, masks: tuple[int, ...], ms: int) -> None:
        self._lights.show(colour, masks, ms)

    def seed(self) -> bytes:
        from firmware.games.chance import STATE_BYTES, seeded

        if not self._chance:
            fixed = self.device.wiring.get("SEED")
            self._chance = seeded(os.urandom(16) if fixed is None else str(fixed).encode())
        return bytes(self._chance.below(256) for _ in range(STATE_BYTES))

    def load(self, module: str) -> Any:
        if module not in modules.loaded() and self._drawn and not self._announce:
            self._busy("ONE MOMENT...")
        return modules.load(module)

    def unload(self, *names: str) -> None:
        modules.unload(names)
        gc.collect()
