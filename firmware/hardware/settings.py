"""Reads the PARLOUR_ lines of settings.toml, and lays them over the board's own profile.

os.getenv cannot list keys, minds case and trips on a byte-order mark, so we read the file.
"""

from __future__ import annotations

import board

from firmware.hardware.setup_error import PINS, SETTINGS, SetupError

if False:  # for the type checker
    from typing import Any

    Wiring = dict[str, Any]

# How each known board is wired. The names are those of settings.toml, less PARLOUR_.
PROFILES: dict[str, Wiring] = {
    "pico": {
        "SDA": "GP4",
        "SCL": "GP5",
        "ROWS": ["GP6", "GP7", "GP8", "GP9"],
        "COLUMNS": ["GP10", "GP11", "GP12"],
        "SPEAKER": "GP15",
        "LAMPS": "GP16",
    },
    "macropad": {
        "DISPLAY": "sh1106",
        "BUS": "spi",
        "SCK": "SCK",
        "MOSI": "MOSI",
        "CS": "OLED_CS",
        "DC": "OLED_DC",
        "RESET": "OLED_RESET",
        "KEYS": "KEY1 KEY2 KEY3 KEY4 KEY5 KEY6 KEY7 KEY8 KEY9 KEY10 KEY11 KEY12".split(),  # noqa: SIM905
        # B first: taken as A and B, it counts down when turned clockwise.
        "ENCODER": ["ENCODER_B", "ENCODER_A", "ENCODER_SWITCH"],
        "SPEAKER": "SPEAKER",
        "SPEAKER_ENABLE": "SPEAKER_ENABLE",
        "LAMPS": "NEOPIXEL",
    },
}
_WORDS = {
    "BOARD": "pico or macropad",
    "DISPLAY": "ssd1306 or sh1106 or ssd1309",
    "BUS": "i2c or spi",
    "DIODES": "col2row or row2col",
    "KEYS_TO": "gnd or 3v3",
}
_NUMBERS = {"ADDRESS": (8, 119), "SPEED": (10_000, 24_000_000), "SLEEP": (0, 86_400)}
_SWITCHES = ("DEBUG", "SELFTEST")
_NOT_WIRING = _SWITCHES + ("SEED", "SLEEP")
_I2C = ("SDA", "SCL")
_SPI = ("SCK", "MOSI", "DC", "CS")
_PINS = _I2C + _SPI + ("RESET", "LAMPS", "SPEAKER", "SPEAKER_ENABLE")
_PIN_LISTS = {"ROWS": (4,), "COLUMNS": (3, 4), "KEYS": (12,), "ENCODER": (2, 3)}
_KEYS = list(_WORDS) + list(_NUMBERS) + list(_SWITCHES + _PINS) + list(_PIN_LISTS)
_KEYS += ["ROTATION", "SEED"]
# The bytes of quotes, straight or curly, of a no-break space, and of a byte-order mark.
_BLANKS = set(b"\"'\x91\x92\x93\x94\xe2\x80\x98\x99\x9c\x9d\xc2\xa0\xef\xbb\xbf")


def built_in() -> Wiring:
    """This board's own profile; empty for a board that we do not know."""
    if board.board_id.startswith("raspberry_pi_pico"):
        return PROFILES["pico"]
    return PROFILES["macropad"] if board.board_id == "adafruit_macropad_rp2040" else {}


def pin(name: str | None) -> Any:
    return getattr(board, name) if name else None


def read_wiring() -> Wiring:
    try:
        with open("/settings.toml", "rb") as file:
            text = file.read(min(file.seek(0, 2) - file.seek(0), 8193))
    except OSError:
        text = b""
    if len(text) > 8192:
        raise SetupError(SETTINGS, "settings.toml is over 8 KiB.", "Shorten it.")
    if b"\0" in text:
        raise SetupError(SETTINGS, "settings.toml is not UTF-8 text.", "Save it again as UTF-8.")
    given = _values(text)
    wiring = dict(PROFILES[given["BOARD"]] if "BOARD" in given else built_in())
    # Naming the pins of one kind of bus or keypad sets the other kind aside.
    if given.get("SDA") or given.get("SCK"):
        wiring["BUS"] = "i2c" if given.get("SDA") else "spi"
    if given.get("ROWS") or given.get("COLUMNS"):
        wiring["KEYS"] = None
    wiring.update(given)
    spi = wiring.get("BUS") == "spi"
    for key in (_I2C if spi else _SPI) + (("ROWS", "COLUMNS") if wiring.get("KEYS") else ()):
        wiring[key] = None
    if not built_in() or any(key not in _NOT_WIRING for key in given):  # profiles are sound
        _check_whole(wiring, given, _SPI[:3] if spi else _I2C)
        _check_pins(wiring)
    return wiring


def _plain(raw: bytes) -> str:
    """Our lines are ASCII, but for blanks."""
    kept = bytes(32 if byte in _BLANKS else 63 if byte > 126 else byte for byte in raw)
    return kept.decode().strip()


def _is_meant_for_us(word: str) -> bool:
    """Whether it starts with PARLOUR, or with a slip for that."""
    head, _, key = word.partition("_")
    return head.startswith("PARLO") or (key in _KEYS and len(set(head) ^ set("PARLOUR")) <= 2)


def _values(text: bytes) -> Wiring:
    given: Wiring = {}
    lines = text.upper().replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
    for number, line in enumerate(lines, 1):
        before, equals, after = line.split(b"#")[0].partition(b"=")
        name = _plain(before) if equals or b"_" in before else ""
        if not name or not any(_is_meant_for_us(word) for word in name.split()):
            continue
        key, value = name[len("PARLOUR_") :], _plain(after)
        where = f"settings.toml line {number}: "
        if not equals:
            raise SetupError(SETTINGS, where + "there is no = sign.", "Write PARLOUR_NAME = value.")
        if not name.startswith("PARLOUR_") or key not in _KEYS:
            known = "After PARLOUR_ may come: " + ", ".join(sorted(_KEYS)) + "."
            raise SetupError(SETTINGS, where + name + " is unknown.", known)
        if key in given:
            raise SetupError(SETTINGS, where + name + " is set twice.", "Remove one of the lines.")
        try:
            given[key] = _value(key, value)
        except ValueError as error:
            cause = where + name + " cannot be " + (value[:40] or "empty") + "."
            raise SetupError(SETTINGS, cause, "It takes " + str(error) + ".")
    return given


def _value(key: str, text: str) -> Any:
    """Raises ValueError with what is allowed."""
    if key in _WORDS:
        if text.lower() not in _WORDS[key].split(" or "):
            raise ValueError(_WORDS[key])
        return text.lower()
    if key in _SWITCHES:
        if text not in ("1", "TRUE", "ON", "YES", "0", "FALSE", "OFF", "NO"):
            raise ValueError("1 or 0")
        return text in ("1", "TRUE", "ON", "YES")
    if key == "ROTATION":
        if text not in ("0", "180"):
            raise ValueError("0 or 180")
        return int(text)
    if key == "ADDRESS" and text in ("0X78", "0X7A", "120", "122"):
        return _number(text, 0x78, 0x7A) >> 1  # modules print it with the read-or-write bit
    if key in _NUMBERS or key == "SEED":
        return _number(text, *_NUMBERS.get(key, (0, 2**64)))
    if text in ("", "NONE"):
        return None
    for mark in "[],":
        text = text.replace(mark, " ")
    names = [_pin_name(word) for word in text.split()]
    counts = _PIN_LISTS.get(key, (1,))
    if len(names) not in counts:
        many = " or ".join(str(count) for count in counts) + " pins, on one line"
        raise ValueError("one pin" if key in _PINS else many)
    return names[0] if key in _PINS else names


def _number(text: str, least: int, most: int) -> int:
    try:
        number = int(text.replace("_", ""), 16 if text.startswith("0X") else 10)
    except ValueError:
        number = -1
    if not least <= number <= most:
        raise ValueError(f"a whole number from {least} to {most}")
    return number


def _pin_name(word: str) -> str:
    word = word.replace("BOARD.", "")
    digits = word.replace("GPIO", "").replace("GP", "")
    names = dir(board)
    numbered = ("GP", "GPIO", "IO", "D") if word.isdigit() else ("GP", "GPIO")
    for name in [word] + [prefix + digits for prefix in numbered]:
        if _is_pin(name):
            return name
    raise ValueError("pins of this board: " + " ".join(sorted(filter(_is_pin, names))))


def _is_pin(name: str) -> bool:
    return type(getattr(board, name, None)).__name__ == "Pin"


def _check_whole(wiring: Wiring, given: Wiring, bus_keys: tuple[str, ...]) -> None:
    needed = bus_keys + (() if wiring.get("KEYS") else ("ROWS", "COLUMNS"))
    shapes = {"ROWS": "PIN, PIN, PIN, PIN", "COLUMNS": "PIN, PIN, PIN"}
    missing = [key for key in needed if not wiring.get(key)]
    for key in missing:
        if key in given:
            cause = f"PARLOUR_{key} in settings.toml names no pin, and cannot be done without."
            raise SetupError(SETTINGS, cause, "Name its pins, or remove the line.")
    lines = ["PARLOUR_" + key + ' = "' + shapes.get(key, "PIN") + '"' for key in missing]
    if lines:
        fix = "Add these lines to settings.toml, each PIN a name such as GP4 or D5:\n"
        fix += "\n".join(lines) + "\nfirmware/settings.example.toml shows the rest."
        raise SetupError(
            SETTINGS, f"The wiring of this board ({board.board_id}) is not known.", fix
        )


def _check_pins(wiring: Wiring) -> None:
    taken: list[tuple[Any, str]] = []
    for key in _PINS + tuple(sorted(_PIN_LISTS)):
        value: Any = wiring.get(key) or []
        for name in [value] if key in _PINS and value else value:
            if not _is_pin(name):
                cause = f"This board has no pin {name} for PARLOUR_{key}."
                raise SetupError(PINS, cause, "Name another in settings.toml.")
            for other, user in taken:
                if other is pin(name):
                    cause = f"{name} is given to both PARLOUR_{user} and PARLOUR_{key}."
                    fix = 'Move one in settings.toml, or set it to "none".'
                    raise SetupError(PINS, cause, fix)
            taken.append((pin(name), key))
