"""How each known board is wired. The names are those of settings.toml, less PARLOUR_."""

from __future__ import annotations

import board

if False:  # for the type checker
    from typing import Any

    Wiring = dict[str, Any]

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
        "KEYS": ["KEY" + str(number) for number in range(1, 13)],
        # B first: taken as A and B, it counts down when turned clockwise.
        "ENCODER": ["ENCODER_B", "ENCODER_A", "ENCODER_SWITCH"],
        "SPEAKER": "SPEAKER",
        "SPEAKER_ENABLE": "SPEAKER_ENABLE",
        "LAMPS": "NEOPIXEL",
    },
}


def built_in() -> Wiring:
    """This board's own profile; empty for a board that we do not know."""
    if board.board_id.startswith("raspberry_pi_pico"):
        return PROFILES["pico"]
    return PROFILES["macropad"] if board.board_id == "adafruit_macropad_rp2040" else {}


def pin(name: str | None) -> Any:
    return getattr(board, name) if name else None
