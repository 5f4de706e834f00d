"""The settings menu."""

from __future__ import annotations

from firmware import VERSION
from firmware.hardware.lamps import LEVELS
from firmware.shell.comfort import CONTRASTS
from firmware.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.shell import Shell
    from firmware.ui.screen import Item

_CREDITS = "After three old games:\nCambridge Z88 Yahtzee,\nFRUITBANK (1994) and\nWWIV Backgammon."


def settings_menu(shell: Shell) -> Menu:
    comfort = shell.comfort

    def next_contrast() -> None:
        comfort.contrast = (comfort.contrast + 1) % len(CONTRASTS)
        comfort.save()

    def next_lamps() -> None:
        comfort.lamps = (comfort.lamps + 1) % (LEVELS + 1)
        comfort.save()
        shell.lamp_show(0xFFFFFF, (0xFFF,), 400)

    def about() -> None:
        notice = shell.load("firmware.ui.notice").Notice
        shell.push(notice(shell, "Pocket Parlour " + VERSION, _CREDITS))

    def items() -> list[Item]:
        return [
            ("Sound", "on" if comfort.sound else "off", shell.toggle_sound),
            ("Contrast", f"{comfort.contrast + 1}/{len(CONTRASTS)}", next_contrast),
            ("Lamps", f"{comfort.lamps}/{LEVELS}" if comfort.lamps else "off", next_lamps),
            ("Self-test", "", shell.self_test),
            ("About", "", about),
        ]

    return Menu(shell, "Settings", items)
