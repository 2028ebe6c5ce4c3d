"""Reading text files however they were saved: any BOM, UTF-16, Windows-1252, any line ending."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from typing import TextIO, TypeAlias

from solver.errors import Red7Error
from solver.notation.spelling import MAX_TEXT_LENGTH

Source: TypeAlias = str | PathLike[str]

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, which it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = "\ufeff\u200b\x1a"  # joined files keep their BOMs; old editors end with Ctrl-Z


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("red7-windows", _as_windows_text)


def is_stdin(source: Source) -> bool:
    return fspath(source) == "-"


@contextmanager
def open_text(source: Source) -> Iterator[TextIO]:
    """A file, or stdin for `-`, as text whose lines end in \\n."""
    if is_stdin(source) and sys.stdin is None:
        raise Red7Error("stdin is closed: name a file in place of -")
    with open(sys.stdin.fileno() if is_stdin(source) else source, "rb", closefd=not is_stdin(source)) as raw:
        encoding = _encoding_of(raw.peek(4)[:4])
        errors = "red7-windows" if encoding == "utf-8-sig" else "replace"
        with io.TextIOWrapper(raw, encoding, errors) as text:
            yield text


def read_text(source: Source) -> str:
    with open_text(source) as text:
        return text.read()


def numbered_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number from 1 and without its `#` comment.

    Lines come as they arrive. One too long to be a position is cut, still too long, to bound memory.
    """
    with open_text(source) as text:
        number = 0
        while line := text.readline(2 * MAX_TEXT_LENGTH):
            number += 1
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(2 * MAX_TEXT_LENGTH)
            content = line.partition("#")[0]
            if rest is not line and content == line and len(line) == 2 * MAX_TEXT_LENGTH:
                yield number, line  # unstripped, or what was cut off could go unnoticed
            elif content := content.strip().strip(_INVISIBLE).strip():
                yield number, content


def _encoding_of(start: bytes) -> str:
    for bom, encoding in _BOMS:
        if start.startswith(bom):
            return encoding
    if start[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if start[:1] == b"\0" else "utf-8-sig"
