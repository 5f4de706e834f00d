"""Reads the PARLOUR_ lines of settings.toml.

os.getenv cannot list keys, minds case and trips on a byte-order mark, so we read the file.
"""

from __future__ import annotations

from firmware.hardware.profiles import built_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.hardware.profiles import Wiring

    Line = tuple[int, str, str, str]  # its number, the name, "=" and the value, in capitals


def apply(text: bytes) -> Wiring:
    lines = []
    for number, raw in enumerate(text.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")):
        raw = raw.split(b"#")[0].upper()
        if b"PARLO" in raw.split(b"=")[0].split(b"[")[0]:
            # Our lines are ASCII. Quotes and other bytes (a byte-order mark) become spaces.
            line = bytes(32 if byte > 126 or byte in (34, 39) else byte for byte in raw).decode()
            name, equals, value = (part.strip() for part in line.partition("="))
            lines.append((number + 1, name, equals, value))
    # A known board with no more than these need not wait for the rest to be imported.
    plain = {line[1][8:]: int(line[3]) for line in lines if _is_plain(line)}
    if built_in() and len(plain) == len(lines) and len(text) <= 8192 and b"\0" not in text:
        plain.update(built_in())
        return plain
    from firmware.hardware.wiring import described

    return described(text, lines)


def _is_plain(line: Line) -> bool:
    seed = line[1] == "PARLOUR_SEED" and line[3].isdigit() and len(line[3]) < 20
    return seed or line[1] == "PARLOUR_DEBUG" and line[3] in ("0", "1")
