"""The rounds in any number of files and folders, one at a time."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from analyses.coach.accounts import Place
from analyses.coach.coach import PlayedRound
from analyses.coach.report import Fault
from analyses.rounds.reading import each_round, numbered_lines, with_last_passes
from analyses.rounds.record import Record
from red7.formats.endings import promised
from red7.formats.text import NumberedLine, Source, is_stdin, line_blocks
from solver.errors import Red7Error, quote_path

_NAMES_LINE = re.compile(r"(?:line ([0-9]+): )?(.*)", re.DOTALL)


def record_files(paths: Sequence[Source]) -> list[str]:
    """Each once. A folder gives its text files and its folders', by name, with game2 before game10."""
    found: dict[str, str] = {}
    for path in [os.fspath(each) for each in paths]:
        files = _files_in(Path(path)) if os.path.isdir(path) and not is_stdin(path) else [path]
        if not files:
            raise Red7Error(f"the folder {quote_path(path)} holds no text file, so no record")
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def with_folders_opened(paths: Iterable[Source]) -> list[Source]:
    """The rest stay as they were given."""
    return [file for path in paths for file in (record_files([path]) if os.path.isdir(path) else [path])]


def rounds_in_files(files: Iterable[str]) -> Iterator[PlayedRound | Fault]:
    for file in files:
        yield from _rounds_in(file, chain.from_iterable(line_blocks(file)))


def rounds_in_text(name: str, text: str) -> Iterator[PlayedRound | Fault]:
    return _rounds_in(name, numbered_lines(text))


def _rounds_in(name: str, lines: Iterable[NumberedLine]) -> Iterator[PlayedRound | Fault]:
    for number, found in enumerate(each_round(lines), 1):
        if isinstance(found, Record):
            yield PlayedRound(Place(name, number), with_last_passes(found))
        elif parts := _NAMES_LINE.match(str(found)):
            yield Fault(name, int(parts[1]) if parts[1] else None, parts[2])


def count_rounds(files: Iterable[str]) -> int | None:
    """Roughly, for a progress bar. None if one of them, such as a pipe, can be read only once."""
    count = 0
    for file in files:
        if is_stdin(file) or (os.path.exists(file) and not os.path.isfile(file)):
            return None
        with suppress(Red7Error):
            count += sum("|" in line.partition("#")[0] for block in line_blocks(file) for _, line in block)
    return count


def _files_in(folder: Path) -> list[str]:
    def is_record(path: Path) -> bool:
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        return path.is_file() and not is_hidden and promised(path) is None and path.suffix.lower() != ".md"

    def natural(name: str) -> list[str | int]:
        return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]+)", name.lower()))]

    return sorted(map(str, filter(is_record, folder.rglob("*"))), key=lambda name: (natural(name), name))
