"""The menu behind *."""

from __future__ import annotations

from firmware.ui.menu import Menu, ask_to_abandon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.shell import Shell
    from firmware.ui.screen import Action, Item, Screen


def pause_menu(shell: Shell, paused: Screen) -> Menu:
    def back_then(action: Action) -> Action:
        def both() -> None:
            shell.pop()
            action()

        return both

    def items() -> list[Item]:
        listed: list[Item] = [("Resume", "", shell.pop)]
        listed += [(label, value, back_then(action)) for label, value, action in paused.menu()]
        listed.append(("Help", "", back_then(lambda: shell.help(1))))
        if paused.show_scores:
            listed.append(("Scores", "", back_then(paused.show_scores)))
        listed.append(("Sound", "on" if shell.comfort.sound else "off", shell.toggle_sound))
        if paused.abandon:
            listed.append(("Abandon", "", back_then(lambda: ask_to_abandon(paused))))
        return listed + [("Leave", "game is kept" if shell.saves.get(0) else "", shell.leave_game)]

    return Menu(shell, shell.game[1] if shell.game else "", items)
