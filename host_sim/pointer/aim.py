"""What a screen's clicks are written with."""

from collections.abc import Callable, Iterator
from typing import TypeGuard, TypeVar

Box = tuple[int, int, int, int]  # left, top, width, height
_Kind = TypeVar("_Kind")


def is_a(thing: object, kind: type[_Kind]) -> TypeGuard[_Kind]:
    """`isinstance` for the running firmware, which has loaded its own copy of every class."""
    wanted = (kind.__module__, kind.__qualname__)
    return any((own.__module__, own.__qualname__) == wanted for own in type(thing).__mro__)


def inside(box: Box, x: int, y: int) -> bool:
    left, top, width, height = box
    return left <= x < left + width and top <= y < top + height


def steer(cursor: Callable[[], int], target: int, back: str = "7", on: str = "9") -> Iterator[str]:
    """The keys that step a cursor to `target`, which must be a place where it can stop."""
    while (place := cursor()) != target:
        yield on if place < target else back
