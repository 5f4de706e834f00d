"""Finds which pins a key joins, however the keypad is wired, and how to describe that wiring."""

from __future__ import annotations

from digitalio import DigitalInOut, Pull

from firmware.hardware.profiles import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.hardware.profiles import Wiring

    Contact = tuple[str, ...]  # one pin joined to ground, or two joined together


class Probe:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._names: list[str] = wiring.get("KEYS") or wiring["ROWS"] + wiring["COLUMNS"]
        self._lines = [DigitalInOut(pin(name)) for name in self._names]
        for line in self._lines:
            line.switch_to_input(Pull.UP)

    def close(self) -> None:
        for line in self._lines:
            line.deinit()

    def contact(self) -> Contact:
        """What is pressed now; empty if nothing is."""
        found = self._low()
        for line in self._lines:
            if len(found) or self._wiring.get("KEYS"):
                break
            line.switch_to_output(False)
            joined = self._low()
            line.switch_to_input(Pull.UP)
            if len(joined) > 1:
                found = joined
        return found

    def _low(self) -> Contact:
        return tuple(name for name, line in zip(self._names, self._lines) if not line.value)

    def expected(self) -> list[Contact]:
        """Each key's contact, if the wiring is as described."""
        if self._wiring.get("KEYS"):
            return [(name,) for name in self._names]
        return [(row, column) for row in self._names[:4] for column in self._names[4:7]]


def describe(contacts: list[Contact]) -> list[str]:
    """The settings.toml lines that fit all twelve keys' contacts; empty if none do."""
    if len(set(contacts)) != 12 or not all(contacts):
        return []
    if all(len(contact) == 1 for contact in contacts):
        return [_line("KEYS", [contact[0] for contact in contacts])]
    rows = [_shared(contacts[at : at + 3]) for at in range(0, 12, 3)]
    columns = [_shared(contacts[at::3]) for at in range(3)]
    if "" in rows + columns:
        return []
    return [_line("ROWS", rows), _line("COLUMNS", columns)]


def _shared(contacts: list[Contact]) -> str:
    for name in contacts[0]:
        if all(name in contact for contact in contacts):
            return name
    return ""


def _line(key: str, names: list[str]) -> str:
    return "PARLOUR_" + key + ' = "' + ", ".join(names) + '"'
