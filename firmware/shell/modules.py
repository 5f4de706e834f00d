"""Loading modules when they are wanted, and giving their heap back."""

from __future__ import annotations

import sys

if False:  # for the type checker
    from typing import Any


def load(name: str) -> Any:
    __import__(name)
    return sys.modules[name]


def unload(names: list[str] | tuple[str, ...]) -> None:
    for name in names:
        parent, _, child = name.rpartition(".")
        # The parent package holds a reference too.
        if sys.modules.pop(name, None) and hasattr(sys.modules.get(parent), child):
            delattr(sys.modules[parent], child)


def mark() -> list[str]:
    return list(sys.modules)


def restore(kept: list[str]) -> None:
    """Unload all that was imported since `mark` gave this."""
    unload([name for name in sys.modules if name not in kept])
