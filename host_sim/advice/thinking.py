"""The firmware thinks in slices. A PC has no loop to keep alive between them."""

from collections.abc import Generator
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def finish(thinking: Generator[Any, None, _Result]) -> _Result:
    while True:
        try:
            next(thinking)
        except StopIteration as end:
            return end.value
