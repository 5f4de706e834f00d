"""What a terminal sends for a key, by the firmware's name for it."""

_SEQUENCES = {
    "UP": b"\x1b[A",
    "DOWN": b"\x1b[B",
    "RIGHT": b"\x1b[C",
    "LEFT": b"\x1b[D",
    "ENTER": b"\r",
    "ESC": b"\x1b",
    "BACK": b"\x7f",
    "F1": b"\x1bOP",
    "F2": b"\x1bOQ",
    "F10": b"\x1b[21~",
}


def bytes_of(key: str) -> bytes:
    """`key` is one character, or a word such as UP."""
    return key.encode() if len(key) == 1 else _SEQUENCES[key]
