"""Makes the saves whole again after damage, or after a power cut in mid-compaction."""

from __future__ import annotations

from firmware.storage.records import FORMAT, Sector

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.storage.store import Store


def recover(store: Store, sector: Sector, data: bytes, copy: bytes) -> None:
    """`sector` was read from `data`; `copy` is the second copy's bytes."""
    spare = Sector(copy)
    store.generation = max(sector.generation, spare.generation)
    usable = spare.whole and spare.format == FORMAT and spare.generation >= sector.generation
    if usable and not sector.whole:
        # What the sector still has of the copy's own generation is no older than the copy.
        same = spare.generation == sector.generation
        store.records = Sector(data, spare.records).records if same else spare.records
        if store.records == spare.records:
            store.rewrite()  # leaving the copy alone, since it is the only whole one
            return
    if sector.whole and sector.damaged:
        store.damaged = True
        store.notice = "Some saved data was damaged. The rest is safe."
    elif not sector.whole and (store.records or sector.generation > 1):
        store.damaged = True
        store.notice = "Saving was cut short. Some saved games may be lost."
    # Also when only the copy was written: it must not stay ahead of further appends.
    store.compact()
