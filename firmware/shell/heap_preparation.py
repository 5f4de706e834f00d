"""Makes two large allocations happen while the heap is still in one piece."""

from __future__ import annotations

from micropython import const

from firmware.shell.heap import free_bytes

if False:  # for the type checker
    from collections.abc import Iterator

_BATCH = const(64)
_MOST_BATCHES = const(10)
_TABLE_BYTES = const(7000)
_BLOCK_WORDS = const(4096)
_MOST_BLOCKS = const(12)  # a far larger heap has no need of its last area


def prepare(anchor: list[object]) -> Iterator[None]:
    """In slices. `anchor` gets a small thing to keep."""
    # The string pool's next table is 7.7 KB, and comes when the present one is full. Source has
    # so many names that it comes as a game opens; with bytecode it might come at any time.
    for batch in range(_MOST_BATCHES if __file__.endswith(".mpy") else 0):
        before = free_bytes()
        first = chr(33 + batch)
        for code in range(33, 33 + _BATCH):
            hasattr(None, first + chr(code))  # pools a short name that nothing else has
        if before - free_bytes() > _TABLE_BYTES:
            break
        yield
    # The heap's last area is added only when a collection frees too little. Just short of that,
    # there would be a collection for every picture.
    blocks: list[list[None]] = [[]]
    try:
        for _ in range(min(free_bytes() // (4 * _BLOCK_WORDS), _MOST_BLOCKS)):
            blocks.append([None] * _BLOCK_WORDS)
    except MemoryError:
        pass
    for block in blocks:
        block.clear()  # shrinks it where it lies
    anchor.append(blocks[-1])
