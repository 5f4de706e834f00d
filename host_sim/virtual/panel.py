"""An OLED module: its controller's commands, decoded into panel memory."""

WIDTH, HEIGHT = 128, 64
_ONE_ARGUMENT = {0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB}
_SSD1306_ARGUMENTS = {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_PAGED = 2
_ROWS = [bytes(value >> bit & 1 for value in range(256)) for bit in range(8)]


class Panel:
    """An SSD1306, SSD1309 or SH1106, and its glass."""

    def __init__(self, controller: str) -> None:
        self._sh1106 = controller == "sh1106"
        self._columns = 132 if self._sh1106 else WIDTH
        self._memory = bytearray(8 * self._columns)
        self._has_pump = controller == "ssd1306"  # the others have their high voltage at once
        self.deaf = False  # until it is reset
        self.changes = 0  # goes up whenever what the glass shows may have changed
        self.bus_bytes = 0
        self.pixels_sent = 0
        self._awake = False
        self.reset()

    def reset(self) -> None:
        """It goes dark and forgets its set-up, but not its memory."""
        self.changes += self._awake
        self._pending: list[int] = []
        self._mode = _PAGED
        self._column = self._page = 0
        self._across, self._down = (0, self._columns - 1), (0, 7)
        self._pump = not self._has_pump
        self._awake = self._mirrored = self._flipped = False
        self.contrast = 0x7F

    @property
    def on(self) -> bool:
        return self._awake and self._pump

    def command(self, data: bytes) -> None:
        for byte in b"" if self.deaf else data:
            self._pending.append(byte)
            code, *arguments = self._pending
            wanted = 0 if self._sh1106 else _SSD1306_ARGUMENTS.get(code, 0)
            if len(arguments) == (1 if code in _ONE_ARGUMENT else wanted):
                self._pending = []
                self._obey(code, arguments)

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 15) << 4
        elif code & 0xF8 == 0xB0:
            self._page = code & 7
        elif code == 0x20 and arguments:
            self._mode = arguments[0] & 3
        elif code == 0x21 and arguments:
            self._across, self._column = (arguments[0], arguments[1]), arguments[0]
        elif code == 0x22 and arguments:
            self._down, self._page = (arguments[0], arguments[1]), arguments[0]
        elif code == 0x81:
            self.contrast = arguments[0]
        elif code == 0x8D and arguments:
            self._pump = bool(arguments[0] & 4)
        elif code in (0xA0, 0xA1):
            self._mirrored = code == 0xA1
        elif code in (0xC0, 0xC8):
            self._flipped = code == 0xC8
        elif code in (0xAE, 0xAF):
            self.changes += self._awake != (code == 0xAF)
            self._awake = code == 0xAF

    def data(self, data: bytes) -> None:
        self.pixels_sent += 8 * len(data)
        before = bytes(self._memory)
        while data:
            room = len(data) if self._sh1106 else max(self._across[1] + 1 - self._column, 1)
            run, data = data[:room], data[room:]
            kept = run[: max(self._columns - self._column, 0)]
            at = self._page * self._columns + self._column
            self._memory[at : at + len(kept)] = kept
            self._column += len(run)
            if not self._sh1106 and self._column > self._across[1]:
                self._column = self._across[0]
                if self._mode != _PAGED:
                    self._page = self._page + 1 if self._page < self._down[1] else self._down[0]
        self.changes += before != self._memory

    def pixels(self) -> bytes:
        """What the glass shows, row by row, one byte (0 or 1) a pixel."""
        if not self.on:
            return bytes(WIDTH * HEIGHT)
        margin = (self._columns - WIDTH) // 2
        rows = []
        # Modules are mounted so that the picture is upright with both remaps set.
        for y in range(HEIGHT) if self._flipped else reversed(range(HEIGHT)):
            start = y // 8 * self._columns + margin
            row = self._memory[start : start + WIDTH].translate(_ROWS[y % 8])
            rows.append(row if self._mirrored else row[::-1])
        return b"".join(rows)
