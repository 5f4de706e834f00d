"""What the shell offers to screens: the Host of ui/host.pyi, and a little more for its own."""

from __future__ import annotations

import gc
import os

import firmware
from firmware.games.chance import STATE_BYTES, Chance, seeded
from firmware.shell import heap
from firmware.shell.lights import Lights
from firmware.shell.preferences import IdleTimer, Preferences
from firmware.storage.store import Shelf
from firmware.ui.art import beside
from firmware.ui.screen import Screen

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from firmware.hardware.device import Device
    from firmware.storage.store import Store
    from firmware.ui.host import Mark
    from firmware.ui.screen import Action


class Services:
    """Holds the parts that screens share, and knows which game is open."""

    load = staticmethod(heap.load)
    mark = staticmethod(heap.mark)
    restore = staticmethod(heap.restore)

    def __init__(self, device: Device, store: Store, chance: bytes) -> None:
        """`chance` is the state of the seeds' stream, if it has begun."""
        self.device = device
        self.store = store
        self.preferences = Preferences(device, self.store)
        self.idle = IdleTimer(device, self.preferences)
        self.lights = Lights(device.lamps)
        self.lit: Any = None
        self.stack = ScreenStack(Screen(self))
        self.saves = Shelf(self.store, 0)
        self.boss: Callable[[], object] | None = None
        self.game: tuple[str, str, int] | None = None
        self._folder, self._title = "shell", ""  # of the open game, for its help and its menu
        self._before_game: Mark | None = None
        fixed = device.wiring.seed
        words = os.urandom(16) if fixed is None else str(fixed).encode()
        self.chance = Chance(chance) if chance else seeded(words)
        self.heap_is_fresh = True
        self.postponed: Action | None = None
        self.renew_heap: Action = lambda: None  # the shell puts its own here
        self.typing = False

    @property
    def flash_on(self) -> bool:
        return self.lights.flash_on

    def wake(self, typing: bool) -> bool:
        """A key has come. Returns whether it was asleep, in which case the key makes no move."""
        self.typing = typing
        return self.idle.reset()

    def open_game(self, game: tuple[str, str, int]) -> None:
        self.device.speaker.stop()  # or a note would drone on through the import
        gc.collect()  # limits heap fragmentation
        folder, self._title, owner = self.game = game
        self._folder = "games/" + folder
        self.saves = Shelf(self.store, owner)
        self._before_game, self.heap_is_fresh = heap.mark(), False
        damaged = self.device.damaged_files(folder)
        heap.load("firmware.games." + folder + ".game").start(self)
        self.warn_of(damaged)

    def warn_of(self, damaged: list[str]) -> None:
        if damaged:
            from firmware.shell.diagnosis import warn

            warn(self, damaged)

    def leave_game(self) -> None:
        while self.stack.depth() > 1:
            self.stack.pop()
        if self._before_game:
            heap.restore(self._before_game)
        self.game = self.boss = self._before_game = self.postponed = None
        self._folder, self._title = "shell", ""
        self.lamp_show(0, (0,), 0)

    def self_test(self) -> None:
        self.leave_game()
        mark, self.heap_is_fresh = self.mark(), False
        from firmware.shell.selftest import SelfTest

        self.push(SelfTest(self, self.idle), mark)

    def push(self, screen: Any, mark: Mark | None = None) -> None:
        self.stack.push(screen, mark)

    def pop(self) -> None:
        if self.stack.depth() <= 2:
            self.leave_game()
        else:
            self.stack.pop()

    def replace(self, screen: Any, mark: Mark | None = None) -> None:
        self.stack.replace(screen, mark)

    def later(self, action: Action) -> None:
        self.postponed = action

    def has_heap(self, needed: int) -> bool:
        if heap.free_bytes() < needed:
            gc.collect()
        return heap.free_bytes() >= needed

    def pause(self) -> None:
        mark = self._make_room()
        from firmware.shell.pause import PauseMenu

        self.push(PauseMenu(self, self._title, self.stack.top), mark)

    def tell(self, text: str) -> None:
        mark = self._make_room()
        from firmware.ui.menu import Message

        self.push(Message(self, text), mark)

    def _make_room(self) -> Mark:
        self.stack.make_room()
        return self.mark()

    def help(self, page: int = 0) -> None:
        path = beside(firmware.__file__, self._folder + "/help.txt")
        mark = self._make_room()
        from firmware.ui.pager import Pager

        self.push(Pager(self, self.stack.top, path, page), mark)

    def toggle_sound(self) -> None:
        self.preferences.sound = not self.preferences.sound
        self.preferences.save()
        self.play("50 c6 g6")
        if not self.stack.top.script:
            self.stack.top.resume()  # a menu may be showing it

    @property
    def quick_pace(self) -> bool:
        return self.preferences.quick_pace

    def toggle_pace(self) -> None:
        self.preferences.quick_pace = not self.preferences.quick_pace
        self.preferences.save()

    def play(self, tune: str) -> None:
        self.device.speaker.play(tune)

    def lamp_show(self, colour: int, masks: tuple[int, ...], ms: int) -> None:
        self.lights.show(colour, masks, ms)

    def seed(self) -> bytes:
        return bytes(self.chance.below(256) for _ in range(STATE_BYTES))

    def unload(self, *names: str) -> None:
        heap.unload(names)
        gc.collect()


class ScreenStack:
    """The open screens, from the launcher up. Closing one unloads all since its mark."""

    def __init__(self, base: Screen) -> None:
        self._entries: list[tuple[Screen, Mark | None]] = [(base, None)]
        self.top = base

    def set_base(self, screen: Screen) -> None:
        self._entries[0] = (screen, None)
        self.top = self._entries[-1][0]

    def depth(self) -> int:
        return len(self._entries)

    def push(self, screen: Screen, mark: Mark | None = None) -> None:
        self._entries.append((screen, mark))
        self.top = screen

    def pop(self) -> None:
        screen, mark = self._take()
        screen.leave()
        if mark:
            heap.restore(mark)

    def replace(self, screen: Screen, mark: Mark | None = None) -> None:
        """The new screen takes over the old one's mark, as it may use the same modules."""
        old, old_mark = self._take()
        old.leave()
        self.push(screen, old_mark or mark)

    def make_room(self) -> None:
        for screen, _ in self._entries:
            screen.make_room()

    def drop_to_launcher(self) -> None:
        """After a crash, when the screens' own code is not trusted with closing."""
        while self.depth() > 1:
            self._take()

    def _take(self) -> tuple[Screen, Mark | None]:
        entry = self._entries.pop()
        self.top = self._entries[-1][0]
        return entry
