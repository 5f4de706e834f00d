"""The one loop: read a key, run the top screen's script, draw, feed lamps and speaker, rest."""

from __future__ import annotations

import sys
import time
import traceback

import supervisor
from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from firmware.games import GAMES
from firmware.hardware.lamps import DARK
from firmware.hardware.setup_error import SetupError
from firmware.shell.controls import Controls
from firmware.shell.heap import REOPEN, HeapMonitor, carried_over, unload
from firmware.shell.rest import Rest
from firmware.shell.services import Services
from firmware.storage.store import Store
from firmware.ui.canvas import Canvas
from firmware.ui.hints import HintLine
from firmware.ui.screen import Screen

if False:  # for the type checker
    from firmware.hardware.device import Device
    from firmware.shell.launcher import Launcher
    from firmware.ui.screen import Bindings

_ASLEEP_NAP_MS = const(50)
_LONGEST_STEP_MS = const(250)  # a longer stall is not charged to animations


class Shell:
    """Drives the top screen, for ever."""

    def __init__(self, device: Device) -> None:
        store = Store(device.nvm, device.spare)
        cursor, lowest_heap, chance, keys = carried_over(store)
        self.host = Services(device, store, chance)
        self.bindings: Bindings = ()  # as on the panel
        self._canvas = Canvas(device.display)
        self._hints = HintLine()
        self._controls = Controls(self.host, keys)
        self._heap = HeapMonitor(device.console, device.wiring.debug, lowest_heap)
        self._drawn: Screen | None = None
        self._announced = ""
        self._rest = Rest(self.host, self._controls, self._heap)
        self._ticks = ticks_ms()
        self._launcher: Launcher | None = None
        self._cursor = cursor & ~REOPEN  # the launcher's, while that is not loaded
        self._heap_is_used = False  # until a screen has gone, a restart would leave it no fresher
        self._pressed_in_game = False
        self.host.renew_heap = self._restart_into_game
        if cursor & REOPEN:
            self.host.later(lambda: self.host.open_game(GAMES[self._cursor]))

    def run(self) -> None:
        device = self.host.device
        if device.wiring.selftest:
            self.host.self_test()
        try:
            while True:
                try:
                    self._step()
                except SetupError:
                    raise
                except KeyboardInterrupt:
                    if not self.host.stack.top.raw:
                        raise
                    self._close_raw_screen()
                except Exception as error:  # noqa: BLE001
                    self._crash(error)
        finally:
            device.speaker.stop()
            device.lamps.show(DARK)

    def _step(self) -> None:
        host = self.host
        stack, idle, controls = host.stack, host.idle, self._controls
        now = ticks_ms()
        elapsed, self._ticks = ticks_diff(now, self._ticks), now
        idle.advance(elapsed)
        elapsed = min(elapsed, _LONGEST_STEP_MS)
        if stack.top.script:
            stack.top.due = max(stack.top.due - elapsed, -_LONGEST_STEP_MS)
        self._change_screens()
        in_game = bool(host.game)
        pressed = controls.read()
        self._pressed_in_game |= pressed and in_game
        self._change_screens()
        if idle.asleep:
            self._drawn = None
            if not stack.top.raw:
                time.sleep(_ASLEEP_NAP_MS / 1000)
                return
        flashed = host.lights.advance(elapsed) and stack.top.flashing
        moved = thinking = False
        if stack.top.script and stack.top.due <= 0:
            moved, thinking = self._run_script()
            if moved and not stack.top.script:
                self._rest.collection_due = True
        self._change_screens()
        if host.store.notice:
            notice, host.store.notice = host.store.notice, ""
            host.tell(notice)
        if not idle.asleep:
            if self._restart_is_due() and (stack.top is not self._drawn or controls.are_still()):
                self._restart()
            if pressed or flashed or moved or stack.top is not self._drawn:
                self._draw(stack.top)
            host.lights.feed()
            host.device.speaker.advance()
        if pressed:
            self._rest.collection_due = self._rest.housekeeping_due = True
            host.device.display.check()
        if thinking:
            self._heap.count_slice()
        else:
            self._rest.until_due(self._ticks)

    def _change_screens(self) -> None:
        """Opens any that waited for the last to go. The launcher gives its heap to a game."""
        host = self.host
        if self._drawn and host.stack.top is not self._drawn:
            self._drawn = None  # or a closed screen would keep its code in the heap
            self._heap_is_used = True
        self._swap_launcher()
        while action := host.postponed:
            host.postponed = None
            action()

    def _swap_launcher(self) -> None:
        host, launcher = self.host, self._launcher
        if launcher and host.game:
            self._launcher, self._cursor = None, launcher.cursor
            host.stack.set_base(Screen(host))
            unload([type(launcher).__module__])
        elif not (launcher or host.game or host.postponed):
            from firmware.shell.launcher import Launcher

            self._launcher = Launcher(host, self._cursor)
            host.stack.set_base(self._launcher)

    def _restart_is_due(self) -> bool:
        host = self.host
        at_launcher = not host.heap_is_fresh and host.stack.top is self._launcher
        return at_launcher and self._can_restart()

    def _can_restart(self) -> bool:
        """A restart would forget the damaged bytecode that code.py has blocked."""
        return self.host.store.saving and None not in sys.modules.values()

    def _restart(self) -> None:
        from firmware.shell.restart import BLIND, restart

        self._draw(self.host.stack.top, BLIND)
        self._drawn = None
        cursor = self._launcher.cursor if self._launcher else self._cursor
        restart(self.host, self._controls, cursor, self._heap.lowest)

    def _restart_into_game(self) -> None:
        host = self.host
        used = self._heap_is_used and not host.stack.top.raw  # a terminal would be cut off
        if used and self._can_restart():
            from firmware.shell.restart import BLIND, restart

            self._hints.draw(self._canvas, BLIND, True)
            self._canvas.send()
            restart(host, self._controls, self._cursor | REOPEN, self._heap.lowest)

    def _start_afresh(self, error: MemoryError) -> None:
        self._heap_is_used |= self._pressed_in_game
        try:
            self.host.device.console.write("".join(traceback.format_exception(error)))
            self._restart_into_game()
        except MemoryError:  # no room even for that, so it comes back at the launcher
            if self._heap_is_used and self._can_restart():
                supervisor.reload()

    def _run_script(self) -> tuple[bool, bool]:
        """Up to now. Returns whether the picture may have changed, and whether it is thinking."""
        host = self.host
        screen = host.stack.top  # as an argument, the caller would keep it after it had closed
        writes = host.store.writes
        moved = thinking = False
        while screen.script and screen.due <= 0 and screen is host.stack.top and not thinking:
            script = screen.script
            try:
                wait = next(script)
            except StopIteration:
                wait = 0
                if screen.script is script:
                    screen.script = None
            thinking = wait is None
            screen.due = 0 if wait is None else screen.due + wait
            moved = moved or not thinking
        if writes != host.store.writes and not screen.raw:
            host.idle.reset()  # a game that is playing itself is not idle
        return moved, thinking

    def _draw(self, screen: Screen, bindings: Bindings = ()) -> None:
        host, canvas, witness = self.host, self._canvas, self._controls.witness
        fresh = screen is not self._drawn
        if fresh:
            self._drawn = screen
            screen.resume()
            witness.forget()
            canvas.clear()
            self._hints = HintLine()
        bindings = bindings or screen.keys()
        rebound = fresh or bindings != self.bindings
        if rebound:
            self.bindings = bindings
            host.lights.bind(bindings)
        if rebound or screen.flashing:  # first, so that a screen with no hints may cover the line
            self._hints.draw(canvas, bindings, host.flash_on or not screen.flashing)
        screen.draw(canvas)
        canvas.send()
        witness.saw_lit(canvas.lit)
        if rebound:
            witness.saw_keys(bindings)
        if fresh and not self._restart_is_due():
            place = host.game[0] if host.game else "launcher"
            self._heap.check("" if place == self._announced else place)
            self._announced = place
            self._ticks = ticks_ms()  # loading is not charged to the new screen's script

    def _close_raw_screen(self) -> None:
        """Ctrl-C cannot be put off, so it may have broken into a save."""
        self.host.store.load()
        self.host.idle.reset()
        self.host.stack.top.interrupt()
        self.host.device.console.write("\nClosed. Ctrl-C again stops the handheld.\n")

    def _crash(self, error: Exception) -> None:
        host, game = self.host, self.host.game
        if getattr(host.stack.top, "is_crash_screen", False):
            raise error  # not even the crash screen works
        if game:
            host.stack.drop_to_launcher()
        host.leave_game()
        self._drawn, self.bindings, self._announced = None, (), "launcher"
        if game and isinstance(error, MemoryError):  # the game is saved, and a fresh heap may do
            self._start_afresh(error)
        mark = host.mark()
        try:
            from firmware.shell.crash_screen import CrashScreen

            host.push(CrashScreen(host, error, game), mark)
        except MemoryError:
            if not game:
                raise error
            host.device.console.write(repr(error) + "\n")
            host.restore(mark)
            host.tell("Out of memory. The game\nis kept: open it again.")
