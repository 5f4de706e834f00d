"""The handheld's speaker, on the PC's."""

import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pygame

_RATE = 44100
_BUFFER = 512  # samples: about 12 ms late
_LOUDNESS = 1800  # of 32,767; a square wave is harsh
_LOOP_S = 0.25
_STANDARD_ERROR = 2


class Sound:
    """Follows a growing list of (ms, Hz). With no audio device it is silent."""

    def __init__(self, tones: list[tuple[int, int]]) -> None:
        self._tones = tones
        self._heard = len(tones)
        self._waves: dict[int, pygame.mixer.Sound] = {}
        self._channel: pygame.mixer.Channel | None = None
        with _no_complaints(), suppress(pygame.error):
            pygame.mixer.init(_RATE, -16, 1, _BUFFER, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)

    def follow(self) -> None:
        news, self._heard = self._tones[self._heard :], len(self._tones)
        if not news or not self._channel:
            return
        now, hertz = news[-1]
        if hertz:
            self._channel.play(self._wave(hertz), loops=-1)
        elif len(news) > 1:  # a click that began and ended between two frames
            began, hertz = news[-2]
            self._channel.play(self._wave(hertz), loops=-1, maxtime=max(now - began, 1))
        else:
            self._channel.stop()

    def _wave(self, hertz: int) -> pygame.mixer.Sound:
        if hertz not in self._waves:
            cycles = max(round(hertz * _LOOP_S), 1)  # whole ones, so that the loop has no seam
            length = round(cycles * _RATE / hertz)
            samples = (_LOUDNESS * (-1) ** (2 * cycles * at // length) for at in range(length))
            self._waves[hertz] = pygame.mixer.Sound(buffer=array("h", samples))
        return self._waves[hertz]


@contextmanager
def _no_complaints() -> Iterator[None]:
    """ALSA prints a screenful, from C, when there is no sound card."""
    kept = os.dup(_STANDARD_ERROR)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
    try:
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)
