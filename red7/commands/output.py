"""Writing `--out`, without losing what the file held if that cannot be made again."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from analyses.files import check_writable, explaining_write_errors, is_stream, replacing
from red7.terminal.streams import complain
from solver.errors import quote_path

# How the files begin that hold hours of work, or a game.
_PRECIOUS = re.compile(rb'.{0,40}"kind": "red7-survey"|\W*red7-solve record')


def is_stdout(out: Path | None) -> bool:
    return out is None or str(out) == "-"


def check_output(out: Path | None) -> None:
    if out is not None and not is_stdout(out):
        check_writable(out)


def is_same_file(out: Path, source: Path) -> bool:
    """`source` may be - for stdin."""
    with suppress(OSError, ValueError, AttributeError):
        read = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
        return out.is_file() and not is_stream(out) and os.path.samestat(out.stat(), read)
    return False


@contextmanager
def writer(out: Path | None, keeps_old: Callable[[], bool] = bool) -> Iterator[Callable[[str], object]]:
    """A file takes its new content when the block ends. If then it `keeps_old`, that is set aside."""
    if out is None or is_stdout(out):
        yield _print
        return
    with binary_writer(out, keeps_old) as file:
        yield lambda text: file.write(text.encode())


@contextmanager
def binary_writer(out: Path, keeps_old: Callable[[], bool] = bool) -> Iterator[BinaryIO]:
    with replacing(out) as file:
        yield file
        if keeps_old():
            set_aside(out)
        else:
            spare_precious(out)


def spare_precious(path: Path) -> None:
    """Before a file is replaced: set it aside if it is a survey or a saved game."""
    if _has_content(path):
        with explaining_write_errors(path), path.open("rb") as file:
            is_precious = _PRECIOUS.match(file.read(100))
        if is_precious:
            set_aside(path)


def set_aside(path: Path) -> None:
    """Before a file is replaced: keep what it holds under another name, and say so."""
    if _has_content(path):
        import shutil  # slow to load, and seldom needed

        names = (path.with_stem(f"{path.stem}.old{f'-{number}' * (number > 1)}") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        with replacing(aside) as copy, path.open("rb") as original:
            shutil.copyfileobj(original, copy)
        complain(f"what {quote_path(path)} held is kept in {quote_path(aside)}")


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and not is_stream(path) and path.stat().st_size > 0


def _print(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
