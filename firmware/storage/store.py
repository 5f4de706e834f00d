"""The saves: an append-only log in one flash sector, compacted when it is full."""

from __future__ import annotations

from firmware.storage.records import END, FORMAT, FRAMING, SIZE, STAMP_SIZE, Sector, frame, image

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
        self._generation = 0
        self._end = END
        if flash is None or len(flash) < SIZE:
            self._give_up("This board has no save memory.")
        else:
            self._open(bytes(flash[:SIZE]))

    def _open(self, data: bytes) -> None:
        sector = Sector(data)
        if sector.format > FORMAT:
            self._give_up("The saves are from a newer version, and are left alone.")
            return
        self.records, self._generation = sector.records, sector.generation
        copy = self._spare.read() if self._spare else b""
        spare = Sector(copy, stamps_only=sector.whole)
        if sector.whole:
            self._end = sector.end
            if sector.damaged:
                self.damaged = True
                self.notice = "Some saved data was damaged. The rest is safe."
        elif spare.whole and spare.format == FORMAT and spare.generation >= sector.generation:
            # Cut while compacting. What the sector has of the same generation is no older.
            same = spare.generation == sector.generation
            self.records = Sector(data, spare.records).records if same else spare.records
            self._generation = spare.generation
            if self.records == spare.records:
                self._rewrite()  # leaving the spare alone: it is the only whole copy
                return
        if not sector.whole and (self.records or sector.generation > 1):
            self.notice = "Saving was cut short. Some saved games may be lost."
        # A spare that is ahead of a whole sector must not outlive further appends.
        behind = spare.generation > self._generation
        self._generation = max(self._generation, spare.generation)
        if behind or sector.damaged and sector.whole or sector.generation and not sector.whole:
            self.compact()

    def free(self) -> int:
        return max(END - self._end, 0) if self._generation else END - STAMP_SIZE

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
        self._generation += 1
        if self._spare and self.records:
            self._spare.write(image(self.records, self._generation)[0])
        self._rewrite()

    def _rewrite(self) -> None:
        data, self._end = image(self.records, self._generation)
        self._write(0, data)

    def _write(self, at: int, data: bytes) -> None:
        if not self.saving:
            return
        try:
            self._flash[at : at + len(data)] = data
            written = self._flash[at : at + len(data)] == data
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
