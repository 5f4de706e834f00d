"""What is left of the saves after damage, or after a power cut in mid-compaction."""

from __future__ import annotations

from firmware.storage.records import END, FORMAT, STAMP_SIZE, payload_at
from firmware.storage.sector import Sector


class Recovery:
    """The best records that the sector and its second copy give, and what to tell the player."""

    def __init__(self, sector: Sector, data: bytearray, copy: bytes) -> None:
        """`sector` was read from `data`."""
        spare = Sector(copy)
        self.generation = max(sector.generation, spare.generation)
        self.records = _laid_over({}, sector, data)
        self.notice = ""
        usable = spare.whole and spare.format == FORMAT and spare.generation >= sector.generation
        self.from_copy = usable and not sector.whole
        if self.from_copy:
            self._restore(sector, data, _laid_over({}, spare, copy))
        elif sector.whole and sector.damaged:
            self.notice = "Some saved data was damaged. The rest is safe."
        elif not sector.whole and (self.records or spare.used or _held_saves(sector, data)):
            self.notice = "Saving was cut short. Some saved games may be lost."

    def _restore(self, sector: Sector, data: bytearray, copied: dict[int, bytes]) -> None:
        if sector.generation == self.generation:
            # What the sector still has of the copy's own generation is no older than the copy.
            self.records = _laid_over(copied, sector, data)
            complete = self.records == copied and not sector.sealed  # it was being written
        else:
            self.records = copied
            complete = sector.generation > 0  # a blank sector cannot show how old the copy is
        if not complete:
            self.notice = "Saving was cut short. The second copy is back; it may be out of date."


def _laid_over(
    records: dict[int, bytes], sector: Sector, data: bytes | bytearray
) -> dict[int, bytes]:
    merged = dict(records)
    for key, at in sector.places.items():
        merged[key] = payload_at(data, at)
    return {key: payload for key, payload in merged.items() if payload}


def _held_saves(sector: Sector, data: bytearray) -> bool:
    """Whether a sector with no records has a trace of them, and is not new or another program's."""
    if sector.generation:
        return sector.sealed or sector.generation > 1
    return sector.used <= STAMP_SIZE and bool(sector.used or bytes(data[END:]).strip(b"\xff"))
