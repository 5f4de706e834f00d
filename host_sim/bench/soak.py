"""Seeded random play: keys, held keys, the keyboard, the encoder, power cuts and long idling."""

import random
from collections import Counter
from collections.abc import Iterator

from host_sim.handheld import Handheld
from host_sim.virtual.boards import KEYPAD

_WEEK_MS = 7 * 24 * 3600 * 1000
_TYPED = [bytes([byte]) for byte in b"abcefhilmnqrstvxyz <?\r\r\r\x7f\x1b"]
_TYPED += [b"\x1b[" + end for end in (b"A", b"B", b"C", b"D", b"11~", b"12~", b"21~", b"99;9z")]
_ACTIONS_BETWEEN_EXITS = 250
_STRIDE_MS = 120


class Stuck(Exception):
    pass


def _act(handheld: Handheld, chooser: random.Random) -> None:
    kind = chooser.random()
    if kind < 0.74:
        # Mostly live keys that lead on, or games would seldom get far.
        legends = handheld.tap.legends()
        onward = [key for key in legends if key not in "*0"]
        onward += ["#"] * 3 * ("#" in onward)
        onward += ["*"] * 3 * (legends.get("*") == "BACK")
        handheld.press(chooser.choice(onward if onward and kind < 0.70 else KEYPAD), ms=20)
    elif kind < 0.83:
        handheld.type(chooser.choice(_TYPED))
        handheld.run(50)
    elif kind < 0.86:
        handheld.turn(chooser.randint(-3, 3))
        handheld.press("knob" if handheld.board.encoder else "1+5")
    elif kind < 0.866:
        handheld.press(chooser.choice(KEYPAD), ms=chooser.choice((300, 700, 1500)))
    elif kind < 0.868:
        handheld.nvm.supply.bytes_left = chooser.randrange(60)  # a cut in the middle of a save
    elif kind < 0.869:
        handheld.cut()
    else:
        handheld.run(chooser.choice((200, 600, 1500)))


def _find_the_way_out(handheld: Handheld, chooser: random.Random) -> None:
    """To the launcher, by the labels on the keys alone."""
    for _ in range(80):
        handheld.run(_STRIDE_MS)
        legends = handheld.tap.legends()
        if "SETTINGS" in legends.values():
            return
        if legends.get("*") == "MENU":
            handheld.press("*", "8")
        elif legends:
            handheld.press(chooser.choice("***#"))
        else:
            handheld.run(6000)  # the self-test moves on by itself
    raise Stuck("no way out of: " + " / ".join(handheld.tap.lines()))


def _idle_for_a_week(handheld: Handheld) -> None:
    handheld.stride = 600_000
    handheld.run(_WEEK_MS)
    handheld.stride = _STRIDE_MS


def _screen(handheld: Handheld) -> str:
    if not handheld.tap.shell:
        return "switched off"
    kind = type(handheld.tap.screen)
    return f"{kind.__module__.split('.')[-2]} {kind.__name__}"


def soak(handheld: Handheld, actions: int, seed: int) -> Counter[str]:
    """Counts the actions made on each kind of screen. Stops at the first fault."""
    chooser, visits = random.Random(seed), Counter[str]()
    handheld.stride = _STRIDE_MS
    for action in range(1, actions + 1):
        _act(handheld, chooser)
        if handheld.tap.faults:
            break
        visits[_screen(handheld)] += 1
        if action % _ACTIONS_BETWEEN_EXITS == 0:
            _find_the_way_out(handheld, chooser)
            handheld.drive.held_by_computer = chooser.random() < 0.5
        if action == actions // 2:
            _idle_for_a_week(handheld)
    return visits


def report(games: int | None, seed: int) -> Iterator[str]:
    actions = games or 200_000
    for board, share in (("pico", actions - actions // 2), ("macropad", actions // 2)):
        with Handheld(board, seed=seed) as handheld:
            visits = soak(handheld, share, seed + len(board))
            tap = handheld.tap
            yield f"{board}: {visits.total()} actions on {len(visits)} kinds of screen"
            yield f"  {handheld.nvm.writes} saves, {handheld.nvm.erases} erases"
            yield f"  {len(tap.faults)} faults, {len(tap.misprints)} misprints"
            yield from (f"  {line}" for line in tap.faults + sorted(tap.misprints))
            if tap.faults:
                yield handheld.serial.log[-2000:]
