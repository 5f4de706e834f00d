"""`parlour advise`: the rules and computer players as a filter, a JSON object a line."""

from __future__ import annotations

import json
from typing import Any, BinaryIO, TextIO

from host_sim.advice import backgammon, yahtzee

LINE_LIMIT = 4096  # bytes, without the line end; the longest real request is about 300


def _answer(line: bytes) -> dict[str, Any]:
    if len(line) > LINE_LIMIT:
        raise ValueError(f"the line is longer than {LINE_LIMIT} bytes")
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError("the line is not UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"the line is not JSON: {error.msg} (column {error.colno})") from None
    except RecursionError:
        raise ValueError("the line is nested too deeply") from None
    if not isinstance(request, dict):
        raise ValueError("the line must be a JSON object")
    if request.get("game") == "yahtzee":
        return yahtzee.answer(request)
    if request.get("game") == "backgammon":
        return backgammon.answer(request)
    raise ValueError('"game" must be "yahtzee" or "backgammon"')


def run(stdin: BinaryIO, stdout: TextIO) -> int:
    """Answer each line with one line, until the input ends. A bad line gets an error object."""
    while line := stdin.readline(LINE_LIMIT + len(b"\r\n")):
        try:
            reply = _answer(line.removesuffix(b"\n").removesuffix(b"\r"))
        except ValueError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), file=stdout, flush=True)
        # The rest of an overlong line is dropped in pieces, after it has been refused.
        while line and not line.endswith(b"\n"):
            line = stdin.readline(1 << 16)
    return 0
