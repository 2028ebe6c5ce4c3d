"""Unstyled output. This module loads no rich, so that JSON starts quickly."""

import io
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

PROGRAM = "red7-solve"


def prepare_streams() -> None:
    """Make printing safe whatever the console's encoding, and even if a stream is closed."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: SIM115
        if stream == sys.__stdout__:  # under -u, it drops what a signal leaves of a write
            stream = open(stream.fileno(), "w", buffering=1, encoding=stream.encoding, closefd=False)  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)


def complain(message: str) -> None:
    with suppress(OSError):  # the terminal has gone, and what is being saved matters more
        print(f"{PROGRAM}: {message}", file=sys.stderr, flush=True)


def json_line(fields: Mapping[str, Any]) -> str:
    return json.dumps(fields) + "\n"


def print_json(fields: Mapping[str, Any]) -> None:
    sys.stdout.write(json_line(fields))
    sys.stdout.flush()
