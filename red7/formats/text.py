"""Reading text files however they were saved: any BOM, UTF-16, Windows-1252, any line ending."""

import codecs
import re
import sys
from collections.abc import Iterator
from io import BufferedReader
from os import PathLike, fspath
from typing import TypeAlias

from solver.errors import Red7Error, quote_path
from solver.notation.spelling import MAX_TEXT_LENGTH

Source: TypeAlias = str | PathLike[str]
Line: TypeAlias = tuple[int, str]  # its number from 1, and its text

_BLOCK_BYTES = 1 << 18
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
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
    return text if len(text) > MAX_TEXT_LENGTH else text.strip().strip(_INVISIBLE).strip()


def _pieces(source: Source) -> Iterator[str]:
    try:
        with _open(source) as file:
            encoding = _encoding_of(file.peek(4)[:4])
            errors = "red7-windows" if encoding == "utf-8-sig" else "replace"
            decoder = codecs.getincrementaldecoder(encoding)(errors)
            after_return = False
            while data := file.read1(_BLOCK_BYTES):
                if text := decoder.decode(data):
                    yield _LINE_END.sub("\n", text.removeprefix("\n") if after_return else text)
                    after_return = text.endswith("\r")
            yield decoder.decode(b"", final=True)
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


def _encoding_of(start: bytes) -> str:
    for bom, encoding in _BOMS:
        if start.startswith(bom):
            return encoding
    if start[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if start[:1] == b"\0" else "utf-8-sig"
