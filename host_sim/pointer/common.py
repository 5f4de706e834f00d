"""Clicks on the screens that the shell and every game share."""

from collections.abc import Iterator

from firmware.ui.menu import Message
from host_sim.pointer.aim import is_a


def click(screen: object, x: int, y: int) -> Iterator[str]:
    if is_a(screen, Message):
        yield "#"
