"""Who is to play a new game: the computer's level, and each person's name."""

from __future__ import annotations

from firmware.games.yahtzee import saves
from firmware.games.yahtzee.saves import LEVELS, NAME_LETTERS, Seat
from firmware.storage.owner import Owner
from firmware.ui.menu import Menu

if False:  # for the type checker
    from firmware.games.yahtzee.roles import Navigation
    from firmware.ui.screen import Action

_STYLES = ("a beginner", "a good player", "perfect play")


def ask_level(navigator: Navigation) -> None:
    host = navigator.host

    def against(level: int) -> Action:
        def chosen() -> None:
            host.pop()
            ask_names(navigator, [], 1, level)

        return chosen

    items = [(LEVELS[at], _STYLES[at], against(at + 1)) for at in range(len(LEVELS))]
    host.push(Menu(host, "Computer", lambda: items))


def ask_names(navigator: Navigation, seats: list[Seat], people: int, level: int = 0) -> None:
    """Ask each person who has no seat yet, then begin."""
    if len(seats) == people:
        navigator.begin(seats + ([Seat(LEVELS[level - 1], level)] if level else []))
        return
    host, mark = navigator.host, navigator.host.mark()
    from firmware.ui.letters import LetterGrid

    def named(name: str) -> None:
        if not seats:
            owner.claim(name)
        ask_names(navigator, seats + [Seat(name)], people, level)

    owner, last = Owner(host.saves.store), saves.last_names(host.saves)
    if seats:  # after a rematch the last names are the other way round
        offer = (last[0] if last[1] == seats[0].name else last[1]) or "TWO"
    else:
        offer = owner.offer(NAME_LETTERS, last[0] or "ONE")
    prompt = f"Player {len(seats) + 1}'s name" if people > 1 else "Your name"
    host.push(LetterGrid(host, prompt, offer, NAME_LETTERS, named), mark)
