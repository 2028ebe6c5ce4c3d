"""Unstyled output. This module loads no rich, so that JSON starts quickly."""

import io
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

PROGRAM = "red7-solve"


class _WholeWrites(io.FileIO):
    """Goes on where a signal cut a write short, unless its handler raises.

    Python's unbuffered stdout drops the rest. Its buffered one keeps the rest even after
    KeyboardInterrupt, and at exit waits for the reader again.
    """

    def write(self, data: Any) -> int:
        left = memoryview(data)
        while left:
            left = left[os.write(self.fileno(), left) :]
        return len(data)


def prepare_streams() -> None:
    """Make printing safe whatever the console's encoding, and even if a stream is closed."""
    if isinstance(stdout := sys.stdout, io.TextIOWrapper) and _is_pipe(stdout):
        whole = _WholeWrites(stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(whole, stdout.encoding, write_through=stdout.write_through)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _is_pipe(stream: io.TextIOWrapper) -> bool:
    return not (stream.seekable() or stream.isatty())


def complain(message: str) -> None:
    with suppress(OSError):  # the terminal has gone, and what is being saved matters more
        print(f"{PROGRAM}: {message}", file=sys.stderr, flush=True)


def json_line(fields: Mapping[str, Any]) -> str:
    return json.dumps(fields) + "\n"


def print_json(fields: Mapping[str, Any]) -> None:
    sys.stdout.write(json_line(fields))
    sys.stdout.flush()
