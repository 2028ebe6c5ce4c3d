"""Reading text files however they were saved: any BOM, UTF-16, Windows-1252, any line ending."""

import codecs
import re
import sys
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain
from os import PathLike, fspath
from typing import TypeAlias

from solver.errors import Red7Error, quote_path
from solver.notation.spelling import MAX_TEXT_LENGTH, without_invisibles

Source: TypeAlias = str | PathLike[str]
Line: TypeAlias = tuple[int, str]  # its number from 1, and its text

_BLOCK_BYTES = 1 << 18
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")


def is_stdin(source: Source) -> bool:
    return fspath(source) == "-"


def read_text(source: Source) -> str:
    """A whole file, or stdin for `-`, with \\n for every line ending."""
    return "".join(_pieces(source))


def numbered_lines(source: Source) -> Iterator[Line]:
    """Each line that says something, without its `#` comment."""
    for block in line_blocks(source):
        yield from block


def line_blocks(source: Source) -> Iterator[list[Line]]:
    """The `numbered_lines`, grouped as they arrive, so that no line waits for a later one."""
    count, unfinished = 0, ""
    for piece in _pieces(source):
        *lines, unfinished = (unfinished + piece).split("\n")
        unfinished = unfinished[:_BLOCK_BYTES]  # far too long already: bound the memory
        if block := [(at, said) for at, line in enumerate(lines, count + 1) if (said := _content(line))]:
            yield block
        count += len(lines)
    if said := _content(unfinished):
        yield [(count + 1, said)]


def _content(line: str) -> str:
    text = line.partition("#")[0]
    # A line that may have been cut keeps its length, so that it is refused.
    return text if len(text) > MAX_TEXT_LENGTH else without_invisibles(text).strip()


def _pieces(source: Source) -> Iterator[str]:
    try:
        with _open(source) as file:
            after_return = False
            for text in _decoded(iter(lambda: file.read1(_BLOCK_BYTES), b"")):
                yield _LINE_END.sub("\n", text.removeprefix("\n") if after_return else text)
                after_return = text.endswith("\r")
    except OSError as error:
        raise Red7Error(
            f"cannot read {quote_path(source)}: {(error.strerror or str(error)).lower()}"
        ) from error


def _open(source: Source) -> BufferedReader:
    if not is_stdin(source):
        return open(source, "rb")
    if sys.stdin is None:
        raise Red7Error("stdin is closed: name a file in place of -")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """The first block that is more than ASCII settles the encoding of the rest."""
    import chardet

    for block in blocks:
        sample = block.replace(b"\x1a", b" ")  # to chardet, an old editor's Ctrl-Z marks a binary file
        encoding = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)["encoding"]
        if encoding in ("ascii", None):  # None: not text, which the reader of the lines will say
            yield block.decode(errors="replace")
        else:
            yield from codecs.iterdecode(chain([block], blocks), encoding, "replace")
