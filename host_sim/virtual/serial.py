"""`usb_cdc.console`, with a terminal at the other end."""

CTRL_C = 3


class Serial:
    """The port. The computer keeps what is typed until the board reads it."""

    def __init__(self) -> None:
        self.connected = True
        self.stalled = False  # an open terminal that has stopped reading
        self.timeout: float | None = None
        self.write_timeout: float | None = None
        self.typed = bytearray()
        self.log = ""

    @property
    def in_waiting(self) -> int:
        return len(self.typed)

    @property
    def out_waiting(self) -> int:
        return int(self.stalled)

    def interrupt(self) -> None:
        """A board never reads Ctrl-C: it drops what came before, and raises wherever it is."""
        if CTRL_C in self.typed:
            del self.typed[: self.typed.index(CTRL_C) + 1]
            raise KeyboardInterrupt

    def read(self, count: int) -> bytes:
        self.interrupt()
        data = bytes(self.typed[:count])
        del self.typed[:count]
        return data

    def write(self, data: bytes) -> int:
        if self.stalled:
            if self.write_timeout is None:
                raise AssertionError("a board would hang on this write")
            return 0
        text = data.decode(errors="replace").replace("\r\n", "\n")
        self.log += text
        return len(data)

    def print(self, *words: object) -> None:
        if self.connected:
            self.write((" ".join(map(str, words)) + "\n").encode())
