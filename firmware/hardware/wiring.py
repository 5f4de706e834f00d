"""Checks the settings, and lays them over the board's own profile."""

from __future__ import annotations

import board

from firmware.hardware.problem import PINS, SETTINGS, Problem
from firmware.hardware.profiles import PROFILES, built_in, pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.hardware.profiles import Wiring
    from firmware.hardware.settings import Line

_WORDS = {"BOARD": ("pico", "macropad"), "DISPLAY": ("ssd1306", "sh1106"), "BUS": ("i2c", "spi")}
_NUMBERS = {"ADDRESS": (8, 119), "SPEED": (10_000, 24_000_000), "SLEEP": (0, 86_400)}
_SWITCHES = ("DEBUG", "SELFTEST")
_I2C = ("SDA", "SCL")
_SPI = ("SCK", "MOSI", "DC", "CS")
_PINS = _I2C + _SPI + ("RESET", "LAMPS", "SPEAKER", "SPEAKER_ENABLE")
_PIN_LISTS = {"ROWS": (4,), "COLUMNS": (3, 4), "KEYS": (12,), "ENCODER": (2, 3)}
_KEYS = sorted(list(_WORDS) + list(_NUMBERS) + list(_SWITCHES + _PINS) + list(_PIN_LISTS))
_KEYS += ["ROTATION", "SEED"]


def described(text: bytes, lines: list[Line]) -> Wiring:
    if len(text) > 8192:
        raise Problem(SETTINGS, "settings.toml is over 8 KB.", "Shorten it.")
    if b"\0" in text:
        raise Problem(SETTINGS, "settings.toml is not UTF-8 text.", "Save it again as UTF-8.")
    given = _values(lines)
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
    _check_whole(wiring, _SPI[:3] if spi else _I2C)
    _check_pins(wiring)
    return wiring


def _values(lines: list[Line]) -> Wiring:
    given: Wiring = {}
    for number, name, equals, value in lines:
        key = name[len("PARLOUR_") :]
        where = f"settings.toml line {number}: "
        if not equals:
            raise Problem(SETTINGS, where + "there is no = sign.", "Write PARLOUR_NAME = value.")
        if not name.startswith("PARLOUR_") or key not in _KEYS:
            known = "After PARLOUR_ may come: " + ", ".join(_KEYS) + "."
            raise Problem(SETTINGS, where + name + " is unknown.", known)
        if key in given:
            raise Problem(SETTINGS, where + name + " is set twice.", "Remove one of the lines.")
        try:
            given[key] = _value(key, value)
        except ValueError as error:
            cause = where + name + " cannot be " + (value[:40] or "empty") + "."
            raise Problem(SETTINGS, cause, "It takes " + str(error) + ".")
    return given


def _value(key: str, text: str) -> Any:
    """Raises ValueError with what is allowed."""
    if key in _WORDS:
        if text.lower() not in _WORDS[key]:
            raise ValueError(" or ".join(_WORDS[key]))
        return text.lower()
    if key in _SWITCHES:
        if text not in ("1", "TRUE", "ON", "YES", "0", "FALSE", "OFF", "NO"):
            raise ValueError("1 or 0")
        return text in ("1", "TRUE", "ON", "YES")
    if key == "ROTATION":
        if text not in ("0", "180"):
            raise ValueError("0 or 180")
        return int(text)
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


def _check_whole(wiring: Wiring, bus_keys: tuple[str, ...]) -> None:
    needed = bus_keys + (() if wiring.get("KEYS") else ("ROWS", "COLUMNS"))
    shapes = {"ROWS": "PIN, PIN, PIN, PIN", "COLUMNS": "PIN, PIN, PIN"}
    missing = [key for key in needed if not wiring.get(key)]
    lines = ["PARLOUR_" + key + ' = "' + shapes.get(key, "PIN") + '"' for key in missing]
    if lines:
        fix = "Add these lines to settings.toml, each PIN a name such as GP4 or D5:\n"
        fix += "\n".join(lines) + "\nfirmware/settings.example.toml shows the rest."
        raise Problem(SETTINGS, f"The wiring of this board ({board.board_id}) is not known.", fix)


def _check_pins(wiring: Wiring) -> None:
    taken: list[tuple[Any, str]] = []
    for key in _PINS + tuple(sorted(_PIN_LISTS)):
        value: Any = wiring.get(key) or []
        for name in [value] if key in _PINS and value else value:
            if not _is_pin(name):
                cause = f"This board has no pin {name} for PARLOUR_{key}."
                raise Problem(PINS, cause, "Name another in settings.toml.")
            for other, user in taken:
                if other is pin(name):
                    cause = f"{name} is given to both PARLOUR_{user} and PARLOUR_{key}."
                    fix = 'Move one in settings.toml, or set it to "none".'
                    raise Problem(PINS, cause, fix)
            taken.append((pin(name), key))
