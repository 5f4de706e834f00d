"""Reads a save sector, whatever state it is in."""

from __future__ import annotations

import struct

from firmware.storage.records import END, FORMAT, FRAMING, MORE, PIECE, STAMP_SIZE, check, key_at


def read_stamp(data: bytes | bytearray) -> tuple[int, int]:
    """(format, generation), or zeros."""
    if len(data) != STAMP_SIZE or data[3:10] != b"Parlour" or data[-3:] != check(data[:-3]):
        return 0, 0
    return struct.unpack("<BI", data[10:-3])


class Sector:
    """Its stamps, and where the latest record of each key is. An empty one is a deletion."""

    def __init__(self, data: bytes | bytearray) -> None:
        head, seal = read_stamp(data[:STAMP_SIZE]), read_stamp(data[END:])
        self.format = max(head[0], seal[0])
        self.generation = max(head[1], seal[1])
        self.sealed = seal[1] > 0
        self.whole = self.sealed and head == seal
        self.damaged = False  # bytes were passed over, other than a write that was cut short
        self.places: dict[int, int] = {}
        self.used = _used(data)
        self.end = max(self.used, STAMP_SIZE)  # where it is safe to append
        if self.format <= FORMAT:
            self._read(data)

    def _read(self, data: bytes | bytearray) -> None:
        at, used, places = STAMP_SIZE, self.used, self.places
        batch: list[int] = []
        torn = False
        while at < used:
            after = at + data[at] + FRAMING
            begun = data[at] != 0xFF
            if begun and after <= END and data[after - 3 : after] == check(data[at : after - 3]):
                batch.append(at)
                if not data[at + 2] & MORE:
                    for place in batch:
                        places[key_at(data, place)] = place
                    batch = []
                at, torn = after, False
                continue
            if begun and not torn:
                # Append beyond the room that it claims, or new bytes might complete it.
                self.end = max(self.end, after)
                self.damaged = self.damaged or (after <= END and data[after - 1] != 0xFF)
                torn = True
            at, batch = at + 1, []
        if batch:  # after half a batch, a gap keeps the next record from completing it
            self.end = max(self.end, at + 1)


def _used(data: bytes | bytearray) -> int:
    """Where the bytes before the seal end."""
    for at in range(END - END % PIECE, -1, -PIECE):
        if piece := bytes(data[at : min(at + PIECE, END)]).rstrip(b"\xff"):
            return at + len(piece)
    return 0
