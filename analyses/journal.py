"""The file that a long run resumes from: a header with its settings, then a line of JSON for each deal.

Lines are only ever appended, so after a crash the file is a true start of the run, with at worst half
a line at its end.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO, TypeVar

from analyses.files import PathLike, check_writable, explaining_write_errors, is_stream
from solver.errors import Red7Error, quote, quote_path

_Deal = TypeVar("_Deal")
_LONGEST_LINE = 1 << 22


class Journal:
    """An open file. Read `earlier` to its end before the first `append`."""

    def __init__(self, file: BinaryIO, path: PathLike) -> None:
        self._file, self.path = file, path
        self._has_other_weights = False

    def stored_settings(
        self, kind: str, version: int, wanted: Mapping[str, Any], weights: str | None
    ) -> dict[str, Any]:
        """An empty file gets the `wanted` ones. `weights` names the engine's, if it plays."""
        name = quote_path(self.path)
        self._file.seek(0)
        if not (line := self._file.readline(_LONGEST_LINE)):
            fresh = {"format": version, "kind": f"red7-{kind}", "settings": wanted}
            self.append(json.dumps(fresh | ({"weights": weights} if weights else {})).encode() + b"\n")
            return dict(wanted)
        try:
            header = json.loads(line)
            is_ours = header["kind"] == f"red7-{kind}" and line.endswith(b"\n")
            stored_version = header["format"]
        except (ValueError, LookupError, TypeError, RecursionError):
            is_ours = False
        if is_ours and stored_version != version:
            raise Red7Error(
                f"{name} has format {quote(str(stored_version))}, and this release reads format {version}:"
                " upgrade red7-solve"
            )
        if not is_ours or not isinstance(header.get("settings"), dict):
            article = "an" if kind[0] in "aeiou" else "a"
            raise Red7Error(
                f"{name} exists and is not {article} {kind} file: choose another file, or delete it"
            )
        self._has_other_weights = header.get("weights") != weights
        return dict(header["settings"])

    def check_weights(self, deals: int) -> None:
        """Before more is added to the `deals` that it holds. Those can be read whatever played them."""
        if self._has_other_weights:
            raise Red7Error(
                f"{quote_path(self.path)} was played by an engine with other weights, so it cannot go on:"
                f" ask for its {deals:,} deals to read it, or choose another file to start again"
            )

    def check_same(self, stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
        differences = [
            f"{key} is {_shown(stored.get(key))} there and {_shown(wanted.get(key))} here"
            for key in {**wanted, **stored}
            if stored.get(key) != wanted.get(key)
        ]
        if differences:
            raise Red7Error(
                f"{quote_path(self.path)} was made with other settings ({'; '.join(differences)}):"
                " repeat its settings to resume it, or choose another file"
            )

    def earlier(self, read: Callable[[dict[str, Any]], _Deal]) -> Iterator[_Deal]:
        """What `read` makes of each stored deal. Cuts off the half line that a crash may have left."""
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), b""), 1):
            if not line.endswith(b"\n") and len(line) < _LONGEST_LINE:
                with explaining_write_errors(self.path):
                    self._file.truncate(self._file.tell() - len(line))
                return
            try:
                fields = json.loads(line)
                if fields["deal"] != number:
                    raise ValueError
                deal = read(fields)
            except (ValueError, LookupError, TypeError, RecursionError):
                raise Red7Error(
                    f"line {number + 1} of {quote_path(self.path)} is not the result of deal {number}:"
                    " delete that line and all below it to resume from there, or choose another file"
                ) from None
            yield deal

    def append(self, lines: bytes) -> None:
        with explaining_write_errors(self.path):
            while lines:  # unbuffered, so that a full disk fails here and not again on closing
                lines = lines[os.write(self._file.fileno(), lines) :]


@contextmanager
def open_journal(path: PathLike, kind: str) -> Iterator[Journal]:
    """Open or begin the file, and keep other runs out of it."""
    check_writable(path)
    if is_stream(path):
        raise Red7Error(f"{quote_path(path)} cannot be read back to resume: name an ordinary file")
    with explaining_write_errors(path):
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o666)
    with open(descriptor, "r+b") as file:
        _lock(file, path, kind)
        yield Journal(file, path)
        with explaining_write_errors(path):
            os.fsync(descriptor)


def _lock(file: BinaryIO, path: PathLike, kind: str) -> None:
    """The system lifts this lock when the process ends, however it ends."""
    import portalocker  # most runs have no file

    try:
        portalocker.lock(file, portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING)
    except portalocker.AlreadyLocked:
        raise Red7Error(
            f"another {kind} is writing {quote_path(path)}: wait for it, or choose another file"
        ) from None
    except portalocker.LockException:
        pass  # some network file systems have no locks; the deal numbers still expose a double write


def _shown(setting: object) -> str:
    return "none" if setting is None else quote(str(setting))[1:-1]
