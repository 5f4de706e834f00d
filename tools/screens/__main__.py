"""Records anew the screens of the tours whose names start so: python -m tools.screens yahtzee"""

import sys

from host_sim import pictures
from tools.screens import RECORDED, TOURS, visit

for tour in TOURS:
    if tour.startswith(tuple(sys.argv[1:]) or ""):
        misprints: set[str] = set()
        for name, pixels in visit(tour, misprints):
            pictures.save_png(pixels, RECORDED / f"{name}.png")
        print(tour, *sorted(misprints), sep="\n  ")
