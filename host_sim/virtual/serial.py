"""`usb_cdc.console`, with a terminal at the other end."""

from collections.abc import Callable


class Serial:
    def __init__(self) -> None:
        self.connected = True
        self.stalled = False  # an open terminal that has stopped reading
        self.timeout: float | None = None
        self.write_timeout: float | None = None
        self.typed = bytearray()
        self.log = ""
        self.on_text: Callable[[str], object] | None = None

    @property
    def in_waiting(self) -> int:
        return len(self.typed)

    def read(self, count: int) -> bytes:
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
        if self.on_text:
            self.on_text(text)
        return len(data)

    def print(self, *words: object) -> None:
        if self.connected:
            self.write((" ".join(map(str, words)) + "\n").encode())
