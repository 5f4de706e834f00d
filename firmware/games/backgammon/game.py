"""Backgammon's front door on the handheld: the menus that lead to a board."""

from __future__ import annotations

from firmware.games.backgammon.match import LEVELS, NAME_LETTERS, WON, Match
from firmware.games.backgammon.saves import GAMES, LAST_NAME, OPEN, SET, Saves
from firmware.storage.scores import printable
from firmware.ui.menu import Menu, Message, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.host import Host
    from firmware.ui.screen import Action, Item

PACKAGE = "firmware.games.backgammon."
_STYLES = ("a beginner", "a club player", "its best")


def start(host: Host) -> None:
    Navigator(host).open()


class Navigator:
    """Opens each screen of the game."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.table = Saves(host.saves)

    def open(self) -> None:
        host = self.host
        host.push(Menu(host, "Backgammon", self._choices))
        last = host.saves.get(OPEN)
        if last and last[0] < GAMES and self.table.load(last[0]).playing():
            self._board(last[0])

    def _choices(self) -> list[Item]:
        host = self.host
        return [
            ("Quick game", "", lambda: host.push(Menu(host, "Quick game", self._quick_games))),
            ("Games, set 1", "", lambda: self._grid(0)),
            ("Games, set 2", "", lambda: self._grid(SET)),
            ("How to play", "", lambda: host.help(1)),
            ("Text door", "over USB", self._door),
        ]

    def _door(self) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.door_screen import DoorScreen

        self.host.push(DoorScreen(self.host, self.table), mark)

    def _board(self, number: int, viewing: bool = False) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.play import Play

        self.host.push(Play(self.host, self.table, number, viewing), mark)

    def _grid(self, first: int) -> None:
        mark = self.host.mark()
        from firmware.games.backgammon.grid import Grid

        self.host.push(Grid(self.host, self.table, first, self.offer), mark)

    def _then(self, action: Action) -> Action:
        def close_menu_and_act() -> None:
            self.host.pop()
            action()

        return close_menu_and_act

    def _quick_games(self) -> list[Item]:
        def against(level: int) -> Action:
            return self._then(lambda: self._quick(level))

        computers = [("Play " + LEVELS[at], _STYLES[at], against(at + 1)) for at in range(3)]
        return [("Two players", "", against(0))] + computers

    def _quick(self, level: int) -> None:
        def begin(number: int) -> None:
            match = Match()
            match.sign_up("YOU" if level else "ONE", 0, b"")
            match.sign_up("TWO", level, host.seed())
            self.table.save(number, match, {OPEN: bytes([number])})
            self._board(number)

        host, finished = self.host, []
        for number in range(GAMES):
            match = self.table.load(number)
            if not match.names:
                begin(number)
                return
            if match.code() >= WON:
                finished.append(number)
        if finished:
            text = "All 18 games are taken. Replace a finished one?"
            host.push(Question(host, text, lambda: begin(finished[0])))
        else:
            host.push(Message(host, "All 18 games are taken. Finish or clear one first."))

    def offer(self, number: int) -> None:
        """The menu of what can be done with one game."""
        host, match = self.host, self.table.load(number)
        items: list[Item] = []
        if match.playing():
            items.append(("Move: " + match.names[match.side], "", lambda: self._play(number)))
        if match.code():
            items.append(("View", "", lambda: self._board(number, viewing=True)))
        else:
            seat = f"Enter as player {len(match.names) + 1}"
            items.append((seat, "", lambda: self._enter(number, match)))
            items += [self._seat_computer(number, match, level) for level in (1, 2, 3)]
        if match.playing():
            items += [self._resign(number, match, side) for side in (0, 1)]
        elif match.names:
            text = "Clear this game?\nIt will be gone for good."
            clear = Question(host, text, lambda: self.table.save(number, Match()))
            items.append(("Clear", "", lambda: host.push(clear)))
        title = f"Set {number // SET + 1}, game {number % SET + 1}"
        host.push(Menu(host, title, lambda: [(a, b, self._then(act)) for a, b, act in items]))

    def _play(self, number: int) -> None:
        self.host.saves.put({OPEN: bytes([number])})
        self._board(number)

    def _seat_computer(self, number: int, match: Match, level: int) -> Item:
        label = "Seat " + LEVELS[level - 1]
        return label, _STYLES[level - 1], lambda: self._seat(number, match, "", level)

    def _enter(self, number: int, match: Match) -> None:
        last = printable(self.host.saves.get(LAST_NAME))
        if not last or match.seat_of(last) is not None:
            last = "TWO" if match.names else "ONE"
        prompt = f"NAME OF PLAYER {len(match.names) + 1}"
        mark = self.host.mark()
        from firmware.ui.letters import LetterGrid

        grid = LetterGrid(
            self.host, prompt, last, NAME_LETTERS, lambda name: self._seat(number, match, name, 0)
        )
        self.host.push(grid, mark)

    def _seat(self, number: int, match: Match, name: str, level: int) -> None:
        if match.seat_of(name) is not None:
            self.host.push(Message(self.host, name + " is already player 1 of this game."))
            return
        match.sign_up(name, level, self.host.seed())
        self.table.save(number, match, {LAST_NAME: name.encode()} if name else None)
        if match.playing():
            self._play(number)

    def _resign(self, number: int, match: Match, side: int) -> Item:
        label = "Resign: " + match.names[side]
        return label, "", lambda: self.ask_to_resign(number, match, side, lambda: None)

    def ask_to_resign(self, number: int, match: Match, side: int, then: Action) -> None:
        def resign() -> None:
            match.resign(side)
            self.table.save(number, match)
            then()

        text = "Resign the game for\n" + match.names[side] + "?"
        self.host.push(Question(self.host, text, resign))
