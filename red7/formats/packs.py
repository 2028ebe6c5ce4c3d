"""Loading and saving packs."""

import os
from collections.abc import Sequence
from pathlib import Path

from analyses.files import PathLike, check_writable, write_atomically
from analyses.puzzles.model import Puzzle
from analyses.puzzles.packs import read_puzzles
from red7.formats.text import read_text
from red7.terminal.streams import json_line
from solver.errors import Red7Error, quote_path

_PAGE = (".html", ".htm")
_JSON = (".jsonl", ".json", ".ndjson")


def load_pack(path: PathLike) -> list[Puzzle]:
    return read_puzzles(read_text(path), quote_path(path))


def check_outputs(outputs: Sequence[PathLike], inputs: Sequence[PathLike], as_json: bool = False) -> None:
    """Raise now what saving would raise, and never let a pack be lost by writing over it."""
    for path in outputs:
        suffix = _suffix(path)
        if as_json and suffix in _PAGE:
            raise Red7Error("--json does not make a page: for both, give --out pack.html --out pack.jsonl")
        if not as_json and suffix not in (*_PAGE, *_JSON, ".txt"):
            raise Red7Error(f"cannot tell the format of {quote_path(path)}: end it in .html, .jsonl or .txt")
        if os.path.realpath(path) in map(os.path.realpath, inputs):
            raise Red7Error(f"{quote_path(path)} is being read, and would be replaced: name another file")
        check_writable(path)


def save_pack(
    puzzles: Sequence[Puzzle],
    path: PathLike,
    solutions: bool,
    as_json: bool = False,
    *,
    title: str | None = None,
) -> None:
    """In the format that the file's ending names. `solutions` bears only on text."""
    if as_json or _suffix(path) in _JSON:
        content = "".join(json_line(puzzle.to_json()) for puzzle in puzzles)
    elif _suffix(path) in _PAGE:
        from red7.web.puzzles import pack_page

        content = pack_page(puzzles, title)
    else:
        from red7.terminal.console import Look
        from red7.terminal.puzzles import puzzle_page

        content = "\n".join(puzzle_page(each, at, solutions, Look()) for at, each in enumerate(puzzles, 1))
    write_atomically(path, content)


def _suffix(path: PathLike) -> str:
    return Path(path).suffix.lower()
