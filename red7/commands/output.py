"""Writing `--out`, without losing what the file held if that cannot be made again."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from analyses.files import (
    PathLike,
    check_not_read,
    check_writable,
    explaining_write_errors,
    is_stream,
    name_beside,
    replacing,
)
from red7.formats.endings import Format, Ways, format_for, promised
from red7.terminal.streams import complain
from solver.errors import quote_path

# How the files begin that hold hours of work, or a game.
_PRECIOUS = re.compile(rb'.{0,40}"kind": "red7-(?:survey|arena)"|\W*red7-solve record')


def is_stdout(out: Path | None) -> bool:
    return out is None or str(out) == "-"


def wants_json(out: Path | None, as_json: bool) -> bool:
    return as_json or promised(out) == "json"


def check_output(
    out: Path | None,
    as_json: bool,
    offered: Sequence[Format] = (),
    *,
    inputs: Iterable[PathLike | None] = (),
    several: bool = False,
    ways: Ways | None = None,
) -> Format:
    """The format of a report: text, JSON, or one of those `offered` if the ending of `out` asks for it.

    Call it before the work. It refuses a file that is one of the `inputs`, that cannot be written, or
    whose ending promises another format. `several` says that the JSON may take more than one line.
    """
    if out is None or is_stdout(out):
        return "json" if as_json else "text"
    check_not_read(out, inputs)
    check_writable(out)
    if as_json:
        ways = {**(ways or {}), **dict.fromkeys(offered, "leave out --json")}
    return format_for(out, ["json"] if as_json else ["text", "json", *offered], ways, several)


def write_report(out: Path | None, content: str | bytes, is_partial: bool = False) -> None:
    """What an interruption left partial goes beside an earlier result, and never in its place."""
    if out is None or is_stdout(out):
        _print(str(content))
        return
    path = name_beside(out, "partial") if is_partial and _has_content(out) else out
    with replacing(path, lambda: spare_precious(path)) as file:
        file.write(content.encode() if isinstance(content, str) else content)
    if path != out:
        complain(f"{quote_path(out)} is as it was, and the result so far is in {quote_path(path)}")


@contextmanager
def writer(out: Path | None, keeps_old: Callable[[], bool] = bool) -> Iterator[Callable[[str], object]]:
    """A file takes its new content when the block ends. If then it `keeps_old`, that is set aside."""
    if out is None or is_stdout(out):
        yield _print
        return
    with replacing(out, lambda: set_aside(out) if keeps_old() else spare_precious(out)) as file:
        yield lambda text: file.write(text.encode())


def spare_precious(path: Path) -> None:
    """Before a file is replaced: set it aside if it is a survey, an arena's log or a saved game."""
    if _has_content(path):
        with explaining_write_errors(path), path.open("rb") as file:
            is_precious = _PRECIOUS.match(file.read(100))
        if is_precious:
            set_aside(path)


def set_aside(path: Path) -> None:
    """Before a file is replaced: keep what it holds under another name, and say so."""
    if _has_content(path):
        import shutil  # slow to load, and seldom needed

        aside = name_beside(path, "old")
        with replacing(aside) as copy, path.open("rb") as original:
            shutil.copyfileobj(original, copy)
        complain(f"what {quote_path(path)} held is kept in {quote_path(aside)}")


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and not is_stream(path) and path.stat().st_size > 0


def _print(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
