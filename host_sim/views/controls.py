"""The window's keyboard and mouse, as fingers on the handheld and a terminal on its USB port."""

import string
import unicodedata

import pygame
from pygame.event import Event

from host_sim.handheld import Handheld
from host_sim.keyboard import bytes_of
from host_sim.views import layout
from host_sim.views.hands import MOUSE, Hands
from host_sim.views.live import door_is_open, name_is_asked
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
_NAMED_KEYS = {
    pygame.K_UP: "UP",
    pygame.K_DOWN: "DOWN",
    pygame.K_RIGHT: "RIGHT",
    pygame.K_LEFT: "LEFT",
    pygame.K_RETURN: "ENTER",
    pygame.K_KP_ENTER: "ENTER",
    pygame.K_ESCAPE: "ESC",
    pygame.K_BACKSPACE: "BACK",
    pygame.K_F1: "F1",
    pygame.K_F2: "F2",
    pygame.K_F10: "F10",
}
# What a US keyboard has in each place. Scan codes run from A to Z, and from 1 to 0.
_US_LETTERS = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))
_US_DIGITS = dict(enumerate("1234567890", pygame.KSCAN_1))
_US_SHIFTED = {pygame.KSCAN_3: "#", pygame.KSCAN_8: "*"}
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI | pygame.KMOD_MODE


class Controls:
    """Passes the window's events on to the handheld."""

    def __init__(self, handheld: Handheld) -> None:
        self._handheld = handheld
        self._hands = Hands(handheld)
        self._mouse = (0, 0)

    def carried(self) -> tuple[int, layout.Point] | None:
        """The side of the checker that is being dragged, and where in the window it is."""
        drag = self._hands.drag
        return (drag.side, self._mouse) if drag and drag.lifted else None

    def handle(self, event: Event, fit: layout.Fit) -> None:
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._hands.release(event.scancode)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            point = fit.in_layout(event.pos)
            if pixel := layout.pixel_at(point):
                self._hands.click(*pixel, held=True)
            else:
                self._hands.hold(MOUSE, layout.key_at(point))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._hands.let_go(layout.pixel_at(fit.in_layout(event.pos)))
        elif event.type == pygame.MOUSEMOTION and self._hands.drag:
            self._mouse = event.pos
            self._hands.drag.move(layout.pixel_at(fit.in_layout(event.pos)))
        elif event.type == pygame.MOUSEWHEEL:
            self._hands.turn(-event.y)  # down the list is clockwise
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._hands.release_all()

    def _key_down(self, event: Event) -> None:
        handheld = self._handheld
        character = self._character(event)
        if door_is_open(handheld):  # it asks for numbers, so only the key that closes it is a key
            key = "*" if character == "*" else ""
        elif event.key in _NUMERIC_PAD:
            key = _NUMERIC_PAD[event.key]
        elif name_is_asked(handheld) and character.isdigit():
            key = ""
        else:
            key = character
        if key in set(KEYPAD):
            self._hands.hold(event.scancode, key)
        elif typed := _NAMED_KEYS.get(event.key, character):
            handheld.type(bytes_of(typed))

    def _character(self, event: Event) -> str:
        """What the key types; or, where the firmware has no use for that, what a US one would."""
        typed, place = event.unicode, event.scancode
        if name_is_asked(self._handheld):
            typed = unicodedata.normalize("NFD", typed)[:1]  # é is spelt E
        if not (typed.isascii() and typed.isprintable()):
            typed = ""
        if event.mod & _SHORTCUT:  # or AltGr, which some layouts need for #
            return typed
        if place in _US_DIGITS and not event.mod & pygame.KMOD_SHIFT:
            # AZERTY has & é " ' ( - here, and of those a name or a move may need the hyphen.
            in_words = door_is_open(self._handheld) or name_is_asked(self._handheld)
            useful = typed.isalnum() or typed in ("*", "#") or (in_words and typed in ("-", "_"))
            return typed if useful else _US_DIGITS[place]
        return typed or _US_LETTERS.get(place) or _US_SHIFTED.get(place, "")
