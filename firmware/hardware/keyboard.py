"""Turns a terminal's bytes into key names: a capital, a digit or a sign, or a word like UP."""

from __future__ import annotations

ESCAPE_MS = 40  # an Escape with nothing after it for this long is the key itself
_CONTROLS = {8: "BACK", 127: "BACK", 10: "ENTER", 13: "ENTER"}
_SEQUENCES = {
    "A": "UP",
    "B": "DOWN",
    "C": "RIGHT",
    "D": "LEFT",
    "P": "F1",
    "11~": "F1",
    "Q": "F2",
    "12~": "F2",
    "21~": "F10",
}
_LONGEST_SEQUENCE = 16


class Keyboard:
    ESCAPE_MS = ESCAPE_MS

    def __init__(self) -> None:
        self._sequence: str | None = None  # what has followed an Escape
        self._after_return = False
        self.held_over: str | None = None  # a key that came hard behind an Escape

    def feed(self, byte: int) -> str | None:
        after_return, self._after_return = self._after_return, byte == 13
        sequence, self._sequence = self._sequence, None
        if byte == 27:
            self._sequence = ""
            return "ESC" if sequence == "" else None
        if sequence == "":
            if byte in (79, 91):  # O or [
                self._sequence = chr(byte)
                return None
            self.held_over = self.feed(byte)
            return "ESC"
        if sequence and 32 <= byte < 127:
            if byte >= 64:
                return _SEQUENCES.get(sequence[1:] + chr(byte))
            self._sequence = (sequence + chr(byte))[:_LONGEST_SEQUENCE]
            return None
        if 32 <= byte < 127:
            return chr(byte).upper()
        return None if byte == 10 and after_return else _CONTROLS.get(byte)

    def pause(self) -> str | None:
        """Nothing has come for ESCAPE_MS."""
        sequence, self._sequence = self._sequence, None
        return "ESC" if sequence == "" else None
