"""The handheld in a window."""

import sys
from itertools import count
from pathlib import Path

import pygame

from host_sim.handheld import Handheld
from host_sim.streams import Commentary
from host_sim.views import case, layout
from host_sim.views.controls import Controls
from host_sim.views.face import LIT, Face
from host_sim.views.keycap import draw_cap
from host_sim.views.live import Cap, Pace
from host_sim.views.sound import Sound

_FRAMES_A_SECOND = 60
_REMARK_MS = 4000
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")  # what SDL falls back on with no screen
_ICON = Cap("#", "PLAY", (255, 176, 0), down=False)
_BORDERS = (16, 80)  # of the desktop, kept for the window's frame and a task bar
_SHARE = 0.6  # of a large desktop


def opens() -> bool:
    """Try for a window that someone could see."""
    try:
        pygame.display.init()
        if pygame.display.get_driver() not in _UNSEEN_DRIVERS:
            pygame.display.set_mode(layout.SIZE, pygame.HIDDEN)
            return True
    except pygame.error:
        pass
    finally:
        pygame.quit()  # or the real window would be put where this one was
    return False


def show(handheld: Handheld) -> None:
    try:
        window, pace, clock = Window(handheld), Pace(handheld), pygame.time.Clock()
        while window.listen():
            pace.catch_up()
            window.refresh()
            clock.tick(_FRAMES_A_SECOND)
    finally:
        pygame.quit()


class Window:
    """Shows the handheld as large as it fits, and passes events on to it."""

    def __init__(self, handheld: Handheld) -> None:
        self._handheld = handheld
        self._controls = Controls(handheld)
        self._sound = Sound(handheld.tones)
        self._stale = True
        self._remark, self._remark_until = "", 0
        self._printed = 0
        self._carried = self._controls.carried()
        pygame.display.init()
        pygame.display.set_caption("Pocket Parlour")
        size = first_size(pygame.display.get_desktop_sizes()[0])
        self._fit = layout.fit(size)
        self._face = Face(handheld, self._fit.zoom)
        pygame.display.set_icon(draw_cap(_ICON, 1))
        self._surface = pygame.display.set_mode(size, pygame.SHOWN | pygame.RESIZABLE)

    def listen(self) -> bool:
        """Pass on what the player has done. Returns False once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.KEYDOWN and event.key == pygame.K_F12:
                self._remark = self._save_picture()
                self._remark_until = self._handheld.now + _REMARK_MS
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._stale = True
            else:
                self._controls.handle(event, self._fit)
        return True

    def refresh(self) -> None:
        """Pass on what the handheld has done: sound, console and picture."""
        self._sound.follow()
        log = self._handheld.serial.log
        print(log[self._printed :], end="", file=Commentary(sys.stdout), flush=True)
        self._printed = len(log)
        self._fit = layout.fit(self._surface.get_size())
        if self._fit.zoom != self._face.zoom:
            self._face = Face(self._handheld, self._fit.zoom)
        remark = self._remark if self._handheld.now < self._remark_until else ""
        carried = self._controls.carried()
        if self._face.update(remark) or self._stale or carried != self._carried:
            self._stale, self._carried = False, carried
            self._surface.fill(case.DESK)
            self._surface.blit(self._face.picture, self._fit.corner)
            if carried:
                self._draw_checker(*carried)
            pygame.display.flip()

    def _draw_checker(self, side: int, centre: layout.Point) -> None:
        """As on the panel, player 2's is hollow."""
        dot = round(layout.SCALE * self._fit.zoom)
        pygame.draw.circle(self._surface, case.GLASS, centre, 4.5 * dot)
        pygame.draw.circle(self._surface, LIT, centre, 3.5 * dot, dot * side)

    def _save_picture(self) -> str:
        """Returns what to tell the player."""
        paths = (Path(f"parlour-{number:03}.png") for number in count(1))
        try:
            path = next(path for path in paths if not path.exists())
            with path.open("xb") as file:
                self._face.save(file)
        except (OSError, pygame.error) as error:
            return f"The picture could not be saved: {error}"
        return f"Saved {path.resolve()}"


def first_size(desktop: layout.Point) -> layout.Point:
    """The usual size; less on a small desktop, and more on a large one."""
    (width, height), (across, down) = desktop, _BORDERS
    most = layout.fit((width - across, height - down)).zoom
    share = layout.fit((round(width * _SHARE), round(height * _SHARE))).zoom
    return layout.size_at(min(max(share, 1), most))
