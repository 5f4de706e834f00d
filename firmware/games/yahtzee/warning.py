"""The coach's word before a costly choice."""

from __future__ import annotations

from firmware.ui.screen import BACK, BUZZ, CLICK, FINAL, FLASH, LIVE, Key, Screen

from .slip import SIDES, draw_slip, turning

if False:  # for the type checker
    from firmware.ui.canvas import Canvas
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Bindings

    from .card import Art
    from .computer import Mistake


class SecondThought(Screen):
    """Shows what a choice would cost before it counts."""

    def __init__(self, host: Host, art: Art, name: str, mistake: Mistake, go_on: Action) -> None:
        super().__init__(host)
        self._art = art
        self._name = name
        self._mistake = mistake
        self._go_on = go_on
        self._side = 0
        host.play(BUZZ)

    def keys(self) -> Bindings:
        answers = [Key("#", "THINK AGAIN", FLASH), Key("9", "DO IT", LIVE | FINAL)]
        return answers + [turning(self._side), BACK]

    def press(self, key: str) -> None:
        if key == "8":
            self.host.play(CLICK)
            self._side = (self._side + 1) % len(SIDES)
            return
        self.host.pop()
        if key == "9":
            self._go_on()

    def typed(self, key: str) -> str | None:
        return "9" if key == "Y" else "#" if key == "N" else super().typed(key)

    def draw(self, canvas: Canvas) -> None:
        draw_slip(canvas, self._art, "Are you sure?", self._name, self._mistake, self._side)
