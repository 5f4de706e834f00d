"""Numbers and positions in few bits, so that the save memory is seldom erased."""

from __future__ import annotations

from firmware.games.backgammon.rules import BAR, CHECKERS

if False:  # for the type checker
    from collections.abc import Sequence

POSITION_BITS = 80


def pack(widths: Sequence[int], values: Sequence[int]) -> bytes:
    """Each value in its width of bits, the first highest. One too large is held at its most."""
    number = 0
    for width, value in zip(widths, values):
        number = number << width | min(value, (1 << width) - 1)
    return number.to_bytes(sum(widths) // 8, "big")


def unpack(widths: Sequence[int], data: bytes) -> list[int]:
    left = sum(widths)
    if len(data) * 8 != left:
        raise ValueError
    number, values = int.from_bytes(data, "big"), []
    for width in widths:
        left -= width
        values.append(number >> left & (1 << width) - 1)
    return values


def position_key(position: list[int]) -> int:
    """In binary, a 1 for each checker and a 0 between points: the mover's 25, then the other's."""
    counts = position[1:] + [-count for count in position[:BAR]]
    return int(b"0".join([b"1" * count if count > 0 else b"" for count in counts]), 2)


def position_of(key: int) -> list[int]:
    counts = [len(run) for run in bin(key | 1 << POSITION_BITS).encode().split(b"0")[-2 * BAR :]]
    own, other = [0] + counts[:BAR], counts[BAR:] + [0]
    position = [mine - theirs for mine, theirs in zip(own, other)]
    # Both sides on one point would cancel out, and the sums would then differ.
    whole = len(other) == BAR + 1 and sum(map(abs, position)) == sum(counts)
    if not whole or max(sum(own), sum(other)) > CHECKERS:
        raise ValueError
    return position


def roll_key(roll: tuple[int, int] | None) -> int:
    return roll[0] << 3 | roll[1] if roll else 0


def roll_of(key: int) -> tuple[int, int] | None:
    if key and not 1 <= key & 7 <= key >> 3 <= 6:
        raise ValueError
    return (key >> 3, key & 7) if key else None
