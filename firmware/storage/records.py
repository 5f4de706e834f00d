"""The bytes of the save log. docs/saves.md describes them."""

from __future__ import annotations

import struct
from binascii import crc32

SIZE = 4096
FORMAT = 1
FRAMING = 6
_MORE = 0x80  # in the slot byte: this record counts only if the next one is whole
_MAGIC = b"Parlour"
_STAMP = "<7sBI"
STAMP_SIZE = FRAMING + 12
END = SIZE - STAMP_SIZE  # where the seal starts
# A well-used heap may have no gap for a sector, so one is set aside and the rest goes in pieces.
_IMAGE = bytearray(SIZE)
PIECE = 256


def _check(body: bytes) -> bytes:
    # The last byte is never 0xFF, so a record that was cut short can never pass.
    check = crc32(body)
    return bytes([check & 0xFF, check >> 8 & 0xFF, check >> 16 & 0x7F])


def frame(key: int, payload: bytes, more: bool = False) -> bytes:
    """A key is a kind byte, then a slot below 128. An empty payload deletes the key."""
    body = bytes([len(payload), key >> 8, key & 0xFF | (_MORE if more else 0)]) + payload
    return body + _check(body)


def image(records: dict[int, bytes], generation: int) -> tuple[bytearray, int]:
    """A whole sector, good until the next call, and where its free space starts."""
    for at in range(0, SIZE, PIECE):
        _IMAGE[at : at + PIECE] = b"\xff" * PIECE
    _IMAGE[:STAMP_SIZE] = _IMAGE[END:] = frame(0, struct.pack(_STAMP, _MAGIC, FORMAT, generation))
    used = STAMP_SIZE
    for key in sorted(records):
        record = frame(key, records[key])
        _IMAGE[used : used + len(record)] = record
        used += len(record)
    return _IMAGE, used


def _stamp(data: bytes) -> tuple[int, int]:
    """(format, generation), or zeros."""
    if data[3:10] != _MAGIC or data[-3:] != _check(data[:-3]):
        return 0, 0
    return struct.unpack(_STAMP, data[3:-3])[1:]


class Sector:
    """What can be read from a sector, whatever state it is in."""

    def __init__(
        self, data: bytes, records: dict[int, bytes] | None = None, stamps_only: bool = False
    ) -> None:
        """The sector's records are laid over `records`."""
        head, seal = _stamp(data[:STAMP_SIZE]), _stamp(data[END:])
        self.format = max(head[0], seal[0])
        self.generation = max(head[1], seal[1])
        self.whole = head == seal and self.generation > 0
        self.damaged = False  # bytes were passed over, other than a write that was cut short
        self.records = dict(records or {})
        self.end = STAMP_SIZE
        if self.format <= FORMAT and not stamps_only:
            self._read(data[:END])

    def _read(self, data: bytes) -> None:
        used = len(data.rstrip(b"\xff"))
        at = STAMP_SIZE
        batch: list[tuple[int, bytes]] = []
        torn = False
        while at < used:
            after = at + data[at] + FRAMING
            if data[at] != 0xFF and data[after - 3 : after] == _check(data[at : after - 3]):
                batch.append((data[at + 1] << 8 | data[at + 2] & ~_MORE, data[at + 3 : after - 3]))
                if not data[at + 2] & _MORE:
                    self._apply(batch)
                    batch = []
                at, torn = after, False
                # After half a batch, a gap keeps the next record from completing it.
                self.end = max(self.end, at + (1 if batch else 0))
                continue
            if data[at] != 0xFF and not torn:
                # Append beyond the room that it claims, or new bytes might complete it.
                self.end = max(self.end, after)
                self.damaged = self.damaged or data[after - 1 : after] not in (b"\xff", b"")
                torn = True
            at, batch = at + 1, []
        self.end = max(self.end, used)

    def _apply(self, batch: list[tuple[int, bytes]]) -> None:
        for key, payload in batch:
            if payload:
                self.records[key] = payload
            else:
                self.records.pop(key, None)
