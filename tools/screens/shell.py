"""Tours of the shell's screens."""

from host_sim.virtual.flash import Nvm
from tools.screens.tour import Tour, with_saves

TOURS: dict[str, Tour] = {
    "shell": (
        with_saves(Nvm),
        "= welcome; press 0; = launcher; press 0 9; = help; press * 4; = settings;press 5; = about;"
        "press * 6; type 2pac; = owner",
    ),
}
