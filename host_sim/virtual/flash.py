"""Flash memory that erases as an RP2040's does, and can lose power at any byte."""

from collections.abc import Callable

SECTOR = 4096


class PowerCut(BaseException):
    """Unwinds the firmware. It is no Exception, so the firmware cannot catch it."""


class Supply:
    """Counts bytes erased or programmed, and fails after `bytes_left` more if that is set."""

    def __init__(self) -> None:
        self.bytes_left: int | None = None
        self.spent = 0

    def write(self, memory: bytearray, at: int, data: bytes) -> None:
        done = len(data) if self.bytes_left is None else min(self.bytes_left, len(data))
        memory[at : at + done] = data[:done]
        self.spent += done
        if self.bytes_left is not None:
            self.bytes_left -= done
            if done < len(data):
                self.bytes_left = None
                raise PowerCut

    def rewrite(self, memory: bytearray, at: int, data: bytes) -> None:
        self.write(memory, at, b"\xff" * len(data))
        self.write(memory, at, data)


class Nvm:
    """`microcontroller.nvm`: writing over anything but 0xFF erases the whole sector."""

    appends = True  # False as on an ESP32 or nRF52840, where every write erases

    def __init__(self, content: bytes = b"\xff" * SECTOR, supply: Supply | None = None) -> None:
        self.memory = bytearray(content)
        self.supply = supply or Supply()
        self.erases = self.writes = 0
        self.on_write: Callable[[bytes], None] | None = None

    def __len__(self) -> int:
        return len(self.memory)

    def __getitem__(self, where: slice) -> bytearray:
        return self.memory[where]

    def __setitem__(self, where: slice, data: bytes) -> None:
        old = self.memory[where]
        if len(old) != len(data):
            raise ValueError("Slice and value different lengths.")
        self.writes += 1
        if self.appends and old.count(0xFF) == len(old):
            self.supply.write(self.memory, where.start, data)
        else:
            self.erases += 1
            whole = bytearray(self.memory)
            whole[where] = data
            self.supply.rewrite(self.memory, 0, bytes(whole))
        if self.on_write:
            self.on_write(bytes(self.memory))
