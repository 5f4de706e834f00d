"""Clicks on Yahtzee's own screens."""

from collections.abc import Iterable


def click(screen: object, x: int, y: int) -> Iterable[str]:
    return ()
