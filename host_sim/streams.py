"""Standard input, output and error, any of which may be closed, full or left by its reader."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import BinaryIO, TextIO

from host_sim.errors import Refusal

_STANDARD_ERROR = 2


def reserve() -> None:
    """Fill the place of a closed stream, or the next file opened would get what is meant for it."""
    while (number := os.open(os.devnull, os.O_RDWR)) <= _STANDARD_ERROR:
        pass
    os.close(number)


def needed_input() -> BinaryIO:
    if sys.stdin is None:
        raise Refusal("Standard input is closed, so there is nothing to read.")
    return sys.stdin.buffer


def needed_output() -> TextIO:
    if sys.stdout is None:
        raise Refusal("Standard output is closed. To discard it, send it to a file or null device.")
    return sys.stdout


def flush(stream: TextIO | None) -> None:
    """What cannot be written is dropped, so that it does not fail a second time at exit."""
    if stream is None:
        return
    try:
        stream.flush()
    except OSError:
        discard(stream)
        raise


def discard(stream: TextIO) -> None:
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def complain(problem: object) -> None:
    print(f"parlour: {problem}", file=Commentary(sys.stderr), flush=True)


class Commentary:
    """A stream whose failure must not stop the work, as in `parlour install | head -1`."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        if self._stream:
            with suppress(OSError):
                self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            flush(self._stream)

    def isatty(self) -> bool:
        return bool(self._stream and self._stream.isatty())


@contextmanager
def as_commentary() -> Iterator[None]:
    """Whatever is printed meanwhile is commentary."""
    commentary = Commentary(sys.stdout)
    try:
        with redirect_stdout(commentary):
            yield
    finally:
        commentary.flush()
