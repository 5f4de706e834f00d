"""The PC's keyboard and mouse, as fingers on the handheld and a terminal on its USB port."""

import pygame

from host_sim.handheld import Handheld
from host_sim.views import layout
from host_sim.views.live import door_is_open
from host_sim.virtual.boards import KEYPAD

# By position: a numeric pad has 7 8 9 on top, where a telephone has 1 2 3.
_NUMERIC_PAD = dict(
    zip(
        (pygame.K_KP7, pygame.K_KP8, pygame.K_KP9)
        + (pygame.K_KP4, pygame.K_KP5, pygame.K_KP6)
        + (pygame.K_KP1, pygame.K_KP2, pygame.K_KP3)
        + (pygame.K_KP0, pygame.K_KP_PERIOD, pygame.K_KP_ENTER),
        KEYPAD,
        strict=True,
    )
)
_TERMINAL_BYTES = {
    pygame.K_UP: b"\x1b[A",
    pygame.K_DOWN: b"\x1b[B",
    pygame.K_RIGHT: b"\x1b[C",
    pygame.K_LEFT: b"\x1b[D",
    pygame.K_RETURN: b"\r",
    pygame.K_KP_ENTER: b"\r",
    pygame.K_ESCAPE: b"\x1b",
    pygame.K_BACKSPACE: b"\x7f",
    pygame.K_F1: b"\x1bOP",
    pygame.K_F2: b"\x1bOQ",
    pygame.K_F10: b"\x1b[21~",
}
_MOUSE = -1  # a finger is the mouse, or a PC key's scan code


class Controls:
    def __init__(self, handheld: Handheld) -> None:
        self._handheld = handheld
        # By finger, because Shift may be let go first, and then * would come up as 8.
        self._held: dict[int, str] = {}

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._release(event.scancode)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            key = layout.key_at(event.pos)
            if key in self._handheld.board.keys:
                self._hold(_MOUSE, key)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(_MOUSE)
        elif event.type == pygame.MOUSEWHEEL and self._handheld.board.encoder:
            self._handheld.turn(-event.y)  # down the list is clockwise
        elif event.type == pygame.WINDOWFOCUSLOST:
            for finger in list(self._held):
                self._release(finger)

    def _key_down(self, event: pygame.event.Event) -> None:
        key = _NUMERIC_PAD.get(event.key, event.unicode)
        # The door asks for numbers, so while it is open only the key that closes it is a key.
        on_keypad = event.unicode == "*" if door_is_open(self._handheld) else key in set(KEYPAD)
        if on_keypad:
            self._hold(event.scancode, key)
        elif event.key in _TERMINAL_BYTES:
            self._handheld.type(_TERMINAL_BYTES[event.key])
        elif event.unicode.isascii() and event.unicode.isprintable():
            self._handheld.type(event.unicode.encode())

    def _hold(self, finger: int, key: str) -> None:
        self._release(finger)
        self._held[finger] = key
        self._handheld.set_key(key, True)

    def _release(self, finger: int) -> None:
        key = self._held.pop(finger, None)
        if key and key not in self._held.values():
            self._handheld.set_key(key, False)
