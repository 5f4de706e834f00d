"""`parlour door`: the firmware's backgammon door, on standard input and output."""

import os
import sys
from collections.abc import Iterator

from firmware.games import GAMES
from firmware.games.backgammon.door.visit import Door
from firmware.games.backgammon.saves import Saves
from firmware.games.chance import STATE_BYTES, seeded
from firmware.hardware.keyboard import ESCAPE_MS, Keyboard
from firmware.storage.store import Shelf, Store
from host_sim.errors import Refusal
from host_sim.views.line import Line
from host_sim.virtual.flash import Nvm

_OWNER = next(owner for folder, _, owner in GAMES if folder == "backgammon")


class Pc:
    """Stands in for the handheld's shell: the same seeds, and no need to unload anything."""

    def __init__(self, seed: int | None) -> None:
        self._chance = seeded(os.urandom(16) if seed is None else str(seed).encode())

    def seed(self) -> bytes:
        return bytes(self._chance.below(256) for _ in range(STATE_BYTES))

    def mark(self) -> list[str]:
        return []

    def has_heap(self, needed: int) -> bool:
        return True

    def renew_heap(self) -> None:
        pass

    def restore(self, mark: list[str]) -> None:
        pass


def _keys(line: Line) -> Iterator[str]:
    """Until the caller hangs up."""
    keyboard = Keyboard(piped=not (sys.stdin and sys.stdin.isatty()))
    while (data := line.read(ESCAPE_MS / 1000)) is not None:
        keys = [] if data else [keyboard.pause()]
        for byte in data:
            keys += [keyboard.feed(byte), keyboard.held_over]
            keyboard.held_over = None
        yield from filter(None, keys)


def serve(nvm: Nvm, seed: int | None) -> None:
    """Returns when the caller quits or hangs up."""
    store = Store(nvm)

    def write(text: str) -> None:
        # The door always answers a save, so a notice never has to wait.
        notice, store.notice = store.notice, ""
        line.write(f"{notice}\n{text}" if notice else text)

    with Line() as line:
        try:
            door = Door(Saves(Shelf(store, _OWNER)), write, Pc(seed))
        except (OSError, EOFError):
            raise Refusal(
                "door.txt is missing or cut short. Install Pocket Parlour again."
            ) from None
        keys = _keys(line)
        while not door.closed:
            if not door.listening:
                door.step()
            elif key := next(keys, None):
                door.step(key)
            else:
                return
