"""Reading text files however they were saved: any BOM, UTF-16, Windows-1252, any line ending."""

import codecs
import re
import sys
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain
from os import PathLike, fspath
from typing import TypeAlias

from solver.errors import NotTextError, Red7Error, quote_path
from solver.notation.spelling import without_invisibles

Source: TypeAlias = str | PathLike[str]
NumberedLine: TypeAlias = tuple[int, str]  # its number from 1, and its text

LONGEST_LINE = 1 << 20  # a puzzle in JSON can be long
_BLOCK_BYTES = 1 << 18
_WIDE_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252", *_WIDE_ENCODINGS)
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
# Within a word of Persian or Hindi, or an emoji, these are part of the spelling.
_JOINER = re.compile("(?<=[^\x00-\x7f\u200b-\u200f])([\u200c\u200d])(?=[^\x00-\x7f\u200b-\u200f])")


def is_stdin(source: Source) -> bool:
    return fspath(source) == "-"


def read_text(source: Source) -> str:
    """A whole file, or stdin for `-`, with \\n for every line ending."""
    return "".join(_pieces(source))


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
            after_return = False
            for text in _decoded(file, source):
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


def _decoded(file: BufferedReader, source: Source) -> Iterator[str]:
    """Lines that were pasted together may differ in encoding, unless that has wide line endings."""
    blocks = iter(lambda: file.read1(_BLOCK_BYTES), b"")
    for block in blocks:
        encoding = _encoding_of(block)
        if encoding is None:
            raise NotTextError(f"{quote_path(source)} is not a text file: save it as plain text or as CSV")
        if encoding in _WIDE_ENCODINGS:
            yield from codecs.iterdecode(chain([block], blocks), encoding, "replace")
            return
        rest_of_line = b"" if block.endswith((b"\n", b"\r")) else file.readline(_BLOCK_BYTES)
        whole = block + rest_of_line
        lines = [whole] if _is_plain(whole) else whole.splitlines(keepends=True)
        yield "".join([line.decode(_encoding_of(line) or encoding, "replace") for line in lines])


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    if _is_plain(data):  # nearly every batch, which then need not load chardet
        return "ascii"
    import chardet

    text = data.replace(b"\x1a", b" ")  # to chardet, an old editor's Ctrl-Z marks a binary file
    name = chardet.detect(text, max_bytes=len(text), include_encodings=_ENCODINGS)["encoding"]
    return name and codecs.lookup(name).name
