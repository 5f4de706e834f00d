"""The ways between backgammon's screens. The heap has room for the code of one at a time."""

from __future__ import annotations

from micropython import const

from firmware.ui.screen import Screen

from .match import GAME_OVER, SEATING
from .saves import GAMES, OPEN, TO_DOOR, Saves

if False:  # for the type checker
    from firmware.ui.host import Host
    from firmware.ui.screen import Action

    from .match import Match

# Bytes. With less, the names that earlier screens left would crowd the computer at work.
_ROOM_TO_PLAY = const(47_000)  # beside the board's code
_ROOM_FOR_DOOR = const(66_000)


def start(host: Host) -> None:
    navigator = Navigator(host)
    last = host.saves.get(OPEN)
    if host.saves.get(TO_DOOR):
        navigator.door()
    elif last and last[0] < GAMES and navigator.saves.glance(last[0]).playing():
        navigator.open(last[0])
    else:
        navigator.back()


class Navigator:
    """Puts the first menu, board, results or door in one another's place. See navigator.pyi."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._mark = host.mark()
        self.saves = Saves(host.saves)
        self.grid: int | None = None
        host.push(Screen(host))

    def _after_closing(self, action: Action) -> None:
        self.host.replace(Screen(self.host))
        self.host.restore(self._mark)
        self.host.later(action)

    def back(self, message: str = "") -> None:
        self._after_closing(lambda: self._show_menu(message))

    def open(self, number: int, viewing: bool = False) -> None:
        self._after_closing(lambda: self._show_place(number, viewing))

    def _show_menu(self, message: str) -> None:
        from firmware.ui.menu import Message

        from .panel.menus import FirstMenu

        menu = FirstMenu(self)
        self.host.replace(menu)
        if self.grid is not None:
            menu.open_grid(self.grid)
        self.grid = None
        if message:
            self.host.push(Message(self.host, message))

    def _show_place(self, number: int, viewing: bool) -> None:
        host, match = self.host, self.saves.load(number)
        host.restore(self._mark)
        if match.phase == SEATING:  # its save cannot be read
            self.back()
        elif viewing:
            from .panel.spectator import Spectator

            host.replace(Spectator(self, number, match))
        elif match.phase < GAME_OVER:
            from .panel.play import Play

            if not host.has_heap(_ROOM_TO_PLAY):
                host.renew_heap()
            host.replace(Play(self, number, match))
        else:
            from .panel.results import Results

            host.replace(Results(self, number, match))

    def door(self) -> None:
        self._after_closing(self._show_door)

    def _show_door(self) -> None:
        host = self.host
        if not host.has_heap(_ROOM_FOR_DOOR):
            host.saves.put({TO_DOOR: b"\1"})
            host.renew_heap()
        host.saves.put({TO_DOOR: b""})
        from .door.screen import DoorScreen

        host.replace(DoorScreen(self))

    def details(self, match: Match | None = None) -> None:
        mark = self.host.mark()
        from .panel.options import Details

        self.host.push(Details(self.host, self.saves, match), mark)

    def resign(self, match: Match, side: int, then: Action) -> None:
        mark = self.host.mark()
        from .panel.resigning import asking_to_resign

        self.host.push(asking_to_resign(self.host, match, side, then), mark)
