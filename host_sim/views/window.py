"""The handheld in a window."""

from itertools import count
from pathlib import Path

import pygame

from host_sim.handheld import Handheld
from host_sim.views import layout
from host_sim.views.controls import Controls
from host_sim.views.face import Face, Look
from host_sim.views.keycap import draw_key
from host_sim.views.live import Pace
from host_sim.views.sound import Sound

_FRAMES_A_SECOND = 60
_REMARK_MS = 4000
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")  # what SDL falls back on with no screen
_ICON_LAMP = (255, 176, 0)


def opens() -> bool:
    """Try for a window that someone could see."""
    try:
        pygame.display.init()
        if pygame.display.get_driver() not in _UNSEEN_DRIVERS:
            pygame.display.set_mode(layout.SIZE, pygame.HIDDEN)
            return True
    except pygame.error:
        pass
    pygame.quit()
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
    def __init__(self, handheld: Handheld) -> None:
        self._handheld = handheld
        self._face = Face(handheld)
        self._controls = Controls(handheld)
        self._sound = Sound(handheld.tones)
        self._shown: Look | None = None
        self._remark, self._remark_until = "", 0
        self._printed = 0
        pygame.display.init()
        pygame.display.set_caption("Pocket Parlour")
        pygame.display.set_icon(_icon())
        self._surface = pygame.display.set_mode(layout.SIZE, pygame.SHOWN)

    def listen(self) -> bool:
        """Pass on what the player has done. Returns False once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.KEYDOWN and event.key == pygame.K_F12:
                self._remark = self._save_picture()
                self._remark_until = self._handheld.now + _REMARK_MS
            elif event.type == pygame.WINDOWEXPOSED:
                self._shown = None
            else:
                self._controls.handle(event)
        return True

    def refresh(self) -> None:
        """Pass on what the handheld has done: sound, console and picture."""
        self._sound.follow()
        log = self._handheld.serial.log
        print(log[self._printed :], end="", flush=True)
        self._printed = len(log)
        look = self._face.look(self._remark if self._handheld.now < self._remark_until else "")
        if look != self._shown:
            self._shown = look
            self._surface.blit(self._face.draw(look), (0, 0))
            pygame.display.flip()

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


def _icon() -> pygame.Surface:
    sheet = pygame.Surface(layout.SIZE, pygame.SRCALPHA)
    draw_key(sheet, "#", "PLAY", _ICON_LAMP, down=False)
    return sheet.subsurface(layout.KEYS["#"])
