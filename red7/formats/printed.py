"""What the files to print have in common: PDFs, pictures and their titles."""

import unicodedata
from pathlib import Path

from analyses.files import PathLike
from red7.paper.typesetting import check_fonts, png_of, require_typst
from solver.errors import Red7Error, quote

PICTURES = (".svg", ".png")
LONGEST_TITLE = 200  # characters
_BREAKS = str.maketrans("\t\r\n", "   ")


def check_printable(path: PathLike, title: str | None = None) -> None:
    """Raise now what making a file of this ending would raise, so that long work is not lost."""
    ending = Path(path).suffix.lower()
    if title is not None:
        _check_title(title)
    if ending in (".pdf", ".png"):
        require_typst(f"a {ending} file")
        if title:
            check_fonts(title)


def picture_bytes(svg: str, path: PathLike) -> bytes:
    """In the format that the file's ending names."""
    return png_of(svg) if Path(path).suffix.lower() == ".png" else svg.encode()


def _check_title(title: str) -> None:
    if not isinstance(title, str):
        raise Red7Error(f"a title must be text, not {type(title).__name__}")
    if len(title) > LONGEST_TITLE:
        raise Red7Error(f"a title has at most {LONGEST_TITLE} characters, and this has {len(title):,}")
    # XML has no way to write these.
    if any(
        each in "\ufffe\uffff" or unicodedata.category(each) in ("Cc", "Cs")
        for each in title.translate(_BREAKS)
    ):
        raise Red7Error(f"the title {quote(title)} holds a control character, or bytes that are not text")
