"""Something that the builder must mend before anyone can play."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# How many times the board's LED blinks between pauses.
SOFTWARE, SETTINGS, PINS, DISPLAY = 2, 3, 4, 5


class Problem(Exception):
    def __init__(
        self, blinks: int, cause: str, fix: str, mended: Callable[[], bool] | None = None
    ) -> None:
        """`mended`, where given, tells when it is worth starting again."""
        super().__init__(cause)
        self.blinks = blinks
        self.cause = cause
        self.fix = fix
        self.mended = mended
