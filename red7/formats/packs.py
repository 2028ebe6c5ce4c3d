"""Loading and saving packs."""

from collections.abc import Sequence
from pathlib import Path

from analyses.files import PathLike, check_not_read, check_writable, write_atomically
from analyses.puzzles.model import Puzzle
from analyses.puzzles.packs import read_puzzles
from red7.formats.endings import Ways, format_for
from red7.formats.printed import PICTURES, check_printable, picture_bytes
from red7.formats.text import read_text
from red7.terminal.streams import json_line
from solver.errors import Red7Error, quote_path

_PAGE = (".html", ".htm")
_JSON = (".jsonl", ".json", ".ndjson")
_WAYS: Ways = dict.fromkeys(("html", "pdf", "svg", "png"), "leave out --json and add --out pack.jsonl")


def load_pack(path: PathLike) -> list[Puzzle]:
    return read_puzzles(read_text(path), quote_path(path))


def check_outputs(
    outputs: Sequence[PathLike],
    inputs: Sequence[PathLike],
    several: bool,
    as_json: bool = False,
    title: str | None = None,
) -> None:
    """Raise now what saving would raise, and never let a pack be lost by writing over it."""
    for path in outputs:
        suffix = _suffix(path)
        if as_json or suffix in _JSON:
            format_for(path, ["json"], _WAYS, several)
        elif suffix not in (*_PAGE, *PICTURES, ".pdf", ".txt"):
            raise Red7Error(
                f"cannot tell the format of {quote_path(path)}: "
                "end it in .html, .jsonl or .txt, in .pdf for a booklet, or in .svg or .png for diagrams"
            )
        check_not_read(path, inputs)
        check_writable(path)
        if not as_json:
            check_printable(path, title)


def shows_title(path: PathLike) -> bool:
    return _suffix(path) in (*_PAGE, *PICTURES, ".pdf")


def save_pack(
    puzzles: Sequence[Puzzle],
    path: PathLike,
    solutions: bool,
    as_json: bool = False,
    *,
    title: str | None = None,
) -> list[Path]:
    """In the format that the file's ending names. `solutions` bears only on text and on diagrams.

    Returns the files written: several diagrams take one each, numbered from 1.
    """
    content: str | bytes
    if as_json or _suffix(path) in _JSON:
        content = "".join(json_line(puzzle.to_json()) for puzzle in puzzles)
    elif _suffix(path) in _PAGE:
        from red7.web.puzzles import pack_page

        content = pack_page(puzzles, title)
    elif _suffix(path) == ".pdf":
        from red7.paper.booklet import booklet_pdf

        check_printable(path, title)
        content = booklet_pdf(puzzles, title)
    elif _suffix(path) in PICTURES:
        check_printable(path, title)
        return _save_diagrams(puzzles, Path(path), solutions, title)
    else:
        from red7.terminal.console import Look
        from red7.terminal.puzzles import puzzle_page

        content = "\n".join(puzzle_page(each, at, solutions, Look()) for at, each in enumerate(puzzles, 1))
    write_atomically(path, content)
    return [Path(path)]


def _save_diagrams(puzzles: Sequence[Puzzle], path: Path, solutions: bool, title: str | None) -> list[Path]:
    from red7.paper.diagram import puzzle_svg

    digits = len(str(len(puzzles)))
    numbered = [path.with_stem(f"{path.stem}-{at:0{digits}}") for at in range(1, len(puzzles) + 1)]
    files = [path] if len(puzzles) == 1 else numbered
    for puzzle, file in zip(puzzles, files, strict=True):
        write_atomically(file, picture_bytes(puzzle_svg(puzzle, title, solutions), file))
    return files


def _suffix(path: PathLike) -> str:
    return Path(path).suffix.lower()
