"""The ten best scores by each set of rules, packed at six bytes each to spare the save memory."""

from __future__ import annotations

import struct

from micropython import const

from firmware.storage.scores import PLACES, Scores

from .saves import NAME_LETTERS, padded

if False:  # for the type checker
    from firmware.storage.store import Shelf

# The slots: earlier releases' table, until a game ends; the Z88 rules', and next the modern.
UNPACKED, PACKED = 4, 9
_ENTRY = "<IH"  # the name, at six bits a letter, and the score
_ENTRY_BYTES = const(6)
_HINTED = const(0x8000)
_SPACE = const(32)


def best_scores(shelf: Shelf, modern: bool) -> Scores:
    packed = shelf.get(PACKED + modern)[: PLACES * _ENTRY_BYTES]
    table = Scores(b"" if modern or packed else shelf.get(UNPACKED))
    for at in range(len(packed) // _ENTRY_BYTES):
        letters, score = struct.unpack_from(_ENTRY, packed, at * _ENTRY_BYTES)
        name = bytes([_SPACE + (letters >> 6 * n & 63) for n in range(NAME_LETTERS)]).decode()
        table.entries.append((name.strip(), score % _HINTED, score >= _HINTED))
    return table


def slots(tables: list[Scores]) -> dict[int, bytes]:
    """The saves of both tables, the Z88's first."""
    changes = {UNPACKED: b""}
    for slot, table in enumerate(tables, PACKED):
        changes[slot] = b"".join(_packed(*entry) for entry in table.entries)
    return changes


def _packed(name: str, score: int, hinted: bool) -> bytes:
    letters = sum([(byte - _SPACE) % 64 << 6 * n for n, byte in enumerate(padded(name))])
    return struct.pack(_ENTRY, letters, min(score, _HINTED - 1) | _HINTED * hinted)
