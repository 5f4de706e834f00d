"""CircuitPython's raw REPL over a serial port. Every wait has a limit."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial
from adafruit_board_toolkit.circuitpython_serial import repl_comports

from host_sim import streams
from host_sim.errors import Refusal

PATIENCE = 15.0  # seconds for any one answer; a board that has just been plugged in needs three
KNOCK = 0.5  # seconds from one Ctrl-C to the next
LAST_WORD = 1.0  # seconds for the restart after a failure
_POLL, _WRITE = 0.02, 5.0
_ENTER_RAW, _LEAVE_RAW, _INTERRUPT, _END = b"\x01", b"\x02", b"\x03", b"\x04"
_BANNER = b"raw REPL; CTRL-B to exit\r\n>"

if sys.platform == "win32":
    _PORT_ERRORS = (OSError,)
else:
    import termios

    _PORT_ERRORS = (OSError, termios.error)  # pyserial lets the second kind through


def find_port() -> str:
    """By the names that USB gives, so that nothing is sent to any other device."""
    ports = sorted(port.device for port in repl_comports())
    if len(ports) > 1:
        raise Refusal(
            f"More than one board is plugged in: {', '.join(ports)}. Name one with --port."
        )
    if not ports:
        raise Refusal(
            "No board was found. Plug it in with a cable that carries data, "
            "or name its serial port with --port."
        )
    return ports[0]


@contextmanager
def stopped(name: str) -> Iterator["Repl"]:
    """Stops the board's program, and starts it again afterwards, whatever went wrong."""
    with _opened(name) as port:
        repl = Repl(port)
        try:
            repl.enter()
            yield repl
        except BaseException:
            if not repl.leave(LAST_WORD):
                with suppress(*_PORT_ERRORS):
                    port.reset_output_buffer()  # or closing would wait for the board to read it
            raise
        if not repl.leave(PATIENCE):
            streams.complain("The game may not have started again. If not, reset the board.")


def _opened(name: str) -> serial.Serial:
    try:
        return serial.Serial(name, 115200, timeout=_POLL, write_timeout=_WRITE, exclusive=True)
    except _PORT_ERRORS as error:
        number = getattr(error, "errno", None)
        # Windows gives no number, and denies access to a port that is in use.
        if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
            why = "is in use. Close the terminal, editor or other program that has it open."
        elif number in (errno.EACCES, errno.EPERM):
            why = (
                "needs a permission that you lack. Join the group that owns it "
                "(often dialout or uucp), then log in again."
            )
        elif number == errno.ENOENT or "FileNotFoundError" in str(error):
            why = "does not exist. Plug the board in, or leave out --port to find it."
        elif number in (None, errno.EISDIR):
            why = "is not a serial port. Leave out --port to find the board's."
        else:
            why = f"cannot be opened: {os.strerror(number)}."
        raise Refusal(f"{name} {why}") from None


class Repl:
    """Runs Python on the board."""

    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self._heard = b""

    def enter(self) -> None:
        """Sends only control codes, as a game would take anything else for keys.

        The door takes the first Ctrl-C for itself, and a board that is starting drops it.
        The first banner is not trusted: it may be left over from a transfer that was cut.
        """
        deadline = time.monotonic() + PATIENCE
        banners = 0
        while banners < 2:
            if time.monotonic() > deadline:
                raise self._silence()
            self._send(_INTERRUPT + _ENTER_RAW)
            if self._until(_BANNER, KNOCK) is not None:
                banners += 1
                self._heard = b""

    def run(self, code: str) -> str:
        """What the code prints. A tag sets that apart from all that the board said before."""
        tag = secrets.token_hex(4)
        self._send(f"print('{tag}', end='')\n{code}".encode() + _END)
        self._expect(f"OK{tag}".encode())
        printed, traceback = self._expect(_END), self._expect(_END)
        if traceback:
            cause = " ".join(traceback.strip().splitlines()[-1:])
            raise Refusal(f"The board on {self._port.name} reported an error: {cause}.")
        return printed.strip()

    def leave(self, patience: float) -> bool:
        """Whether the board was heard to restart. From the raw REPL it would not run code.py."""
        self._heard = b""
        with suppress(Refusal):
            self._send(_LEAVE_RAW + _END)
            if self._until(b">>> \r\n", patience) is not None:
                return True
        return False

    def _send(self, data: bytes) -> None:
        with self._link():
            self._port.write(data)

    def _expect(self, ending: bytes) -> str:
        before = self._until(ending, PATIENCE)
        if before is None:
            raise self._silence()
        return before.decode(errors="replace")

    def _until(self, ending: bytes, seconds: float) -> bytes | None:
        """What came before the ending, or None if that did not come in time."""
        deadline = time.monotonic() + seconds
        while ending not in self._heard:
            if time.monotonic() > deadline:
                return None
            with self._link():
                self._heard += self._port.read(self._port.in_waiting or 1)
        before, _, self._heard = self._heard.partition(ending)
        return before

    @contextmanager
    def _link(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException:
            raise self._silence() from None
        except OSError:
            raise Refusal(
                f"The link to {self._port.name} was lost. Check the cable, "
                "and that no other program is reading the port, then try again."
            ) from None

    def _silence(self) -> Refusal:
        return Refusal(
            f"The board on {self._port.name} does not answer. Reset it, "
            "close any other program that is reading the port, then try again."
        )
