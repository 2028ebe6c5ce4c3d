"""A survey's rows as CSV, and the checks of its files."""

import os
from collections.abc import Iterator, Mapping
from itertools import combinations

from analyses.files import PathLike, check_not_read, check_writable
from analyses.survey.summary import Survey
from red7.formats.endings import Ways, format_for
from red7.formats.sheets import cell_text, dialect_of, sheet_line, sheet_mark
from solver.errors import Red7Error, quote_path


def row_lines(survey: Survey, path: PathLike) -> Iterator[str]:
    """With tabs if the name ends in .tsv."""
    dialect = dialect_of(path) or "excel"
    for index, row in enumerate(survey.each_row()):
        if not index:
            yield sheet_mark(path) + sheet_line(list(row), dialect)
        yield sheet_line([cell_text(value) for value in row.values()], dialect)


def check_files(files: Mapping[str, PathLike | None], ways: Ways | None = None) -> None:
    """Before the work. `files` are by the name of their flag, or of their argument."""
    paths = {name.lstrip("-"): path for name, path in files.items() if path is not None}
    source = paths.pop("file", None)
    named = [(name, path) for name, path in files.items() if path is not None and os.fspath(path) != "-"]
    for (first, path), (second, other) in combinations(named, 2):
        if os.path.realpath(path) == os.path.realpath(other):
            raise Red7Error(
                f"{first} and {second} would overwrite one another in {quote_path(path)}:"
                " give each its own file"
            )
    for name, path in paths.items():
        check_not_read(path, [source])
        if name in ("rows", "csv") and os.fspath(path) != "-":
            format_for(path, ["csv"], ways)
            check_writable(path)
        elif name == "out" and not (os.path.isfile(path) and os.path.getsize(path)):
            format_for(path, ["json"], ways, several=True)  # one that was begun resumes under any name
