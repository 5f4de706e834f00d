"""The saves: an append-only log in one flash sector, compacted when it is full."""

from __future__ import annotations

from firmware.storage.records import (
    END,
    FORMAT,
    FRAMING,
    PIECE,
    SIZE,
    STAMP_SIZE,
    Sector,
    frame,
    image,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NEARLY_FULL = 160  # room for a turn of any game
_VERSION = 1  # of what the records hold; a later version's are kept under their own keys


class Store:
    """If the flash fails, play goes on from memory and `notice` says so, once."""

    def __init__(self, flash: Any, spare: Any = None) -> None:
        self.notice = ""
        self.saving = True
        self.damaged = False
        self.writes = 0
        self.records: dict[int, bytes] = {}
        self._flash = flash
        self._spare = spare
        self.generation = 0
        self._end = END
        if flash is None or len(flash) < SIZE:
            self._give_up("This board has no save memory.")
            return
        data = bytes(flash[:SIZE])
        sector = Sector(data)
        self.records, self.generation = sector.records, sector.generation
        copy = spare.read() if spare else b""
        if sector.whole:
            self._end = sector.end
        ahead = Sector(copy, stamps_only=True).generation > sector.generation
        if sector.format > FORMAT:
            self._give_up("The saves are from a newer version, and are left alone.")
        elif ahead or (sector.damaged if sector.whole else sector.generation or sector.records):
            from firmware.storage.recovery import recover

            recover(self, sector, data, copy)

    def free(self) -> int:
        return max(END - self._end, 0) if self.generation else END - STAMP_SIZE

    def put(self, changes: dict[int, bytes]) -> None:
        """Save all of these or none. An empty payload deletes its key."""
        keys = [key for key in sorted(changes) if changes[key] != self.records.get(key, b"")]
        if not keys:
            return
        self.writes += 1
        data = b"".join(frame(key, changes[key], key != keys[-1]) for key in keys)
        if self._end + len(data) > END:
            self.compact()
        if self._end + len(data) > END:
            self._give_up("The save memory is full.")
        self._write(self._end, data)
        self._end += len(data)
        for key in keys:
            if changes[key]:
                self.records[key] = changes[key]
            else:
                del self.records[key]

    def nearly_full(self) -> bool:
        """Whether compacting now would spare the next turn from waiting for it."""
        if not self.saving or self.free() >= _NEARLY_FULL:
            return False
        return self._end - self._needed() > 2 * _NEARLY_FULL

    def _needed(self) -> int:
        return STAMP_SIZE + sum(len(payload) + FRAMING for payload in self.records.values())

    def compact(self) -> None:
        if not self.saving:
            return
        self.generation += 1
        if self._spare and self.records:
            self._spare.write(image(self.records, self.generation)[0])
        self.rewrite()

    def rewrite(self) -> None:
        data, self._end = image(self.records, self.generation)
        self._write(0, data)

    def _write(self, at: int, data: bytes | bytearray) -> None:
        if not self.saving:
            return
        try:
            self._flash[at : at + len(data)] = data
            written = True
            for start in range(0, len(data), PIECE):
                piece = data[start : start + PIECE]
                written = written and self._flash[at + start : at + start + len(piece)] == piece
        except (OSError, RuntimeError):
            written = False
        if not written:
            self._give_up("A save failed.")

    def _give_up(self, why: str) -> None:
        if self.saving:
            self.saving = False
            self.notice = why + " You can play on, but it cannot save."


class Shelf:
    """One owner's slots. By custom, slot 0 holds what a game resumes when it is opened."""

    def __init__(self, store: Store, owner: int) -> None:
        self.store = store
        self._base = owner << 12 | _VERSION << 8

    def get(self, slot: int) -> bytes:
        return self.store.records.get(self._base | slot, b"")

    def put(self, changes: dict[int, bytes]) -> None:
        self.store.put({self._base | slot: changes[slot] for slot in changes})
