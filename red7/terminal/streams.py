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
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def complain(message: str) -> None:
    with suppress(OSError):  # the terminal has gone, and what is being saved matters more
        print(f"{PROGRAM}: {message}", file=sys.stderr, flush=True)


def json_line(fields: Mapping[str, Any]) -> str:
    return json.dumps(fields) + "\n"


def print_json(fields: Mapping[str, Any]) -> None:
    sys.stdout.write(json_line(fields))
    sys.stdout.flush()
