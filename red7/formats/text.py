"""Reading text files however they were saved: any BOM, UTF-16, Windows-1252, any line ending."""

import codecs
import re
import sys
from collections.abc import Iterator
from io import BufferedReader, BytesIO
from os import PathLike, fspath
from typing import TypeAlias

from solver.errors import NotTextError, Red7Error, quote_path
from solver.notation.spelling import without_invisibles

Source: TypeAlias = str | PathLike[str]
NumberedLine: TypeAlias = tuple[int, str]  # its number from 1, and its text

LONGEST_LINE = 1 << 20  # a puzzle in JSON can be long
_BLOCK_BYTES = 1 << 18
_MOST_BYTES_EXAMINED = 1 << 24  # a longer file goes on in the encoding of these
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
# Within a word of Persian or Hindi, or an emoji, these are part of the spelling.
_JOINER = re.compile("(?<=[^\x00-\x7f\u200b-\u200f])([\u200c\u200d])(?=[^\x00-\x7f\u200b-\u200f])")


def is_stdin(source: Source) -> bool:
    return fspath(source) == "-"


def read_text(source: Source) -> str:
    """A whole file, or stdin for `-`, with \\n for every line ending."""
    return "".join(_pieces(source))


def decode(data: bytes, name: str) -> str:
    """What `read_text` gives for a file of these bytes."""
    return "".join(_decoded(BufferedReader(BytesIO(data), _MOST_BYTES_EXAMINED), name))


def line_blocks(source: Source) -> Iterator[list[NumberedLine]]:
    """The lines that are not blank, grouped as they arrive, so that no line waits for a later one."""
    count, unfinished = 0, ""
    for piece in _pieces(source):
        *lines, unfinished = (unfinished + _tidied(piece)).split("\n")
        unfinished = unfinished[:LONGEST_LINE]  # far too long already: bound the memory
        if block := _said(lines, count):
            yield block
        count += len(lines)
    if block := _said([unfinished], count):
        yield block


def _tidied(text: str) -> str:
    parts = [text] if text.isascii() else _JOINER.split(text)
    parts[::2] = map(without_invisibles, parts[::2])
    return "".join(parts)


def _said(lines: list[str], before: int) -> list[NumberedLine]:
    return [(number, line) for number, line in enumerate(lines, before + 1) if line and not line.isspace()]


def _pieces(source: Source) -> Iterator[str]:
    try:
        with _open(source) as file:
            yield from _decoded(file, source)
    except OSError as error:
        raise Red7Error(
            f"cannot read {quote_path(source)}: {(error.strerror or str(error)).lower()}"
        ) from error


def _decoded(file: BufferedReader, name: Source) -> Iterator[str]:
    try:
        after_return = False
        blocks = iter(lambda: file.read1(_BLOCK_BYTES), b"")
        for text in codecs.iterdecode(blocks, _encoding_of(file.peek())):
            yield _LINE_END.sub("\n", text.removeprefix("\n") if after_return else text)
            after_return = text.endswith("\r")
    except UnicodeError as error:
        raise NotTextError(
            f"{quote_path(name)} is not a text file in one encoding: save it as plain text or CSV, in UTF-8"
        ) from error


def _open(source: Source) -> BufferedReader:
    """Its first `peek` gives a file whole, and of a pipe what has arrived, so that a dialogue never waits."""
    if is_stdin(source) and sys.stdin is None:
        raise Red7Error("stdin is closed: name a file in place of -")
    file = sys.stdin.fileno() if is_stdin(source) else source
    return BufferedReader(open(file, "rb", buffering=0, closefd=file is source), _MOST_BYTES_EXAMINED)


def _encoding_of(data: bytes) -> str:
    import chardet  # slow to load, and a plain solve reads no file

    text = data.replace(b"\x1a", b" ")  # Windows' `copy` ends a text with Ctrl-Z
    name = chardet.detect(text, max_bytes=_MOST_BYTES_EXAMINED, include_encodings=_ENCODINGS)["encoding"]
    if name is None:
        raise UnicodeError
    return "utf-8" if name == "ascii" else name  # a pipe may bring accents later
