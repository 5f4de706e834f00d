"""A tour: a handheld to start from, and script lines with `;` between them.

The line "= name" takes a picture once the panel has settled, and "! name" takes one at once.
"""

from collections.abc import Callable

from host_sim.handheld import Handheld
from host_sim.virtual.flash import Nvm

Tour = tuple[Callable[[], Handheld], str]


def with_saves(saves: Callable[[], Nvm]) -> Callable[[], Handheld]:
    return lambda: Handheld(nvm=saves(), seed=1)
