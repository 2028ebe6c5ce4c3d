"""A survey's rows as CSV, and keeping its files apart."""

import os
from collections.abc import Iterator, Mapping
from itertools import combinations

from analyses.files import PathLike
from analyses.survey.summary import Survey
from red7.formats.sheets import cell_text, dialect_of, sheet_line
from solver.errors import Red7Error, quote_path


def row_lines(survey: Survey, path: PathLike) -> Iterator[str]:
    """With tabs if the name ends in .tsv."""
    dialect = dialect_of(path) or "excel"
    for index, row in enumerate(survey.each_row()):
        if not index:
            yield sheet_line(list(row), dialect)
        yield sheet_line([cell_text(value) for value in row.values()], dialect)


def check_apart(files: Mapping[str, PathLike | None]) -> None:
    """`files` are by the name of their flag or argument."""
    named = [(name, path) for name, path in files.items() if path is not None and os.fspath(path) != "-"]
    for (first, path), (second, other) in combinations(named, 2):
        if os.path.realpath(path) == os.path.realpath(other):
            raise Red7Error(
                f"{first} and {second} would overwrite one another in {quote_path(path)}:"
                " give each its own file"
            )
