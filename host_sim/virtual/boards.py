"""How each virtual handheld is really wired, whatever the firmware believes. Numbers are GPIOs."""

from dataclasses import dataclass, field

KEYPAD = "123456789*0#"
GROUND = -1


def matrix(rows: list[int], columns: list[int]) -> dict[str, tuple[int, int]]:
    return {key: (rows[at // 3], columns[at % 3]) for at, key in enumerate(KEYPAD)}


@dataclass(frozen=True)
class Board:
    board_id: str
    pins: dict[str, int]  # the names in `board`
    keys: dict[str, tuple[int, int]]  # what each key joins
    controller: str = "ssd1306"
    i2c: tuple[int, int] | None = None  # SDA, SCL
    address: int | None = 0x3C  # None when nothing answers
    pull_ups: bool = True
    spi: tuple[int, int, int] | None = None  # SCK, MOSI, DC
    encoder: tuple[int, int] | None = None
    speaker: int | None = None
    speaker_enable: int | None = None
    lamps: int | None = None
    version: tuple[int, int, int] = (10, 2, 1)
    lacks: frozenset[str] = field(default_factory=frozenset)  # modules, or "nvm"


BOARDS = {
    "pico": Board(
        "raspberry_pi_pico",
        {f"GP{number}": number for number in range(29)} | {"LED": 25},
        matrix([6, 7, 8, 9], [10, 11, 12]),
        i2c=(4, 5),
        speaker=15,
        lamps=16,
    ),
    "macropad": Board(
        "adafruit_macropad_rp2040",
        {f"KEY{number}": number for number in range(1, 13)}
        | {"ENCODER_SWITCH": 0, "LED": 13, "SPEAKER_ENABLE": 14, "SPEAKER": 16, "ENCODER_A": 17}
        | {"ENCODER_B": 18, "NEOPIXEL": 19, "SDA": 20, "SCL": 21, "OLED_CS": 22}
        | {"OLED_RESET": 23, "OLED_DC": 24, "SCK": 26, "MOSI": 27},
        {key: (at + 1, GROUND) for at, key in enumerate(KEYPAD)} | {"knob": (0, GROUND)},
        controller="sh1106",
        spi=(26, 27, 24),
        encoder=(17, 18),
        speaker=16,
        speaker_enable=14,
        lamps=19,
    ),
}
