"""Answers as the rows of a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from analyses.files import PathLike
from red7.formats.rows import Row

_DIALECTS = {".csv": "excel", ".tsv": "excel-tab"}
BOM = "\ufeff"  # without it, Excel reads UTF-8 in the system's own encoding
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![0-9]+(?:[./,][0-9]+)?$))|[\t\r]")


class Sheet(NamedTuple):
    """The input's other columns come first, then the position, the `fields` of its answer and any error."""

    fields: Sequence[str]  # of the JSON; `advice.best` is within `advice`, and `moves.0` the first move
    dialect: str

    @classmethod
    def for_file(cls, out: Path | None, fields: Sequence[str]) -> "Sheet | None":
        dialect = None if out is None else dialect_of(out)
        return None if dialect is None else cls(fields, dialect)

    def header(self, first: Row) -> str:
        ours = [
            "position",
            *(field.replace("moves.0.", "").replace(".", "_") for field in self.fields),
            "error",
        ]
        theirs = [f"input {name}" if name.lower() in ours else name for name, _ in first.columns]
        return BOM + self._line([*theirs, *ours])

    def row(self, row: Row, width: int, answer: Mapping[str, Any]) -> str:
        """`width` is how many columns of the input the header has. Any more go to the end."""
        theirs = [text for _, text in row.columns] + [""] * (width - len(row.columns))
        position = answer.get("position", "" if row.is_fault else row.text.strip())
        ours = [position, *(_cell(answer, field) for field in (*self.fields, "error"))]
        return self._line([*theirs[:width], *ours, *theirs[width:]])

    def whole(self, answer: Mapping[str, Any]) -> str:
        """Of one position."""
        return self.header(Row(1, "")) + self.row(Row(1, ""), 0, answer)

    def _line(self, cells: Sequence[str]) -> str:
        return sheet_line(cells, self.dialect)


def dialect_of(path: PathLike) -> str | None:
    return _DIALECTS.get(Path(path).suffix.lower())


def sheet_mark(path: PathLike) -> str:
    """What a table begins with, if its name is one that a spreadsheet opens."""
    return BOM if dialect_of(path) else ""


def sheet_line(cells: Sequence[str], dialect: str) -> str:
    line = io.StringIO()
    # A leading apostrophe makes a spreadsheet take a formula as text.
    csv.writer(line, dialect).writerow(["'" * bool(_FORMULA.match(cell)) + cell for cell in cells])
    return line.getvalue()


def cell_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _cell(answer: Any, field: str) -> str:
    for key in field.split("."):
        if isinstance(answer, list) and not key.isdigit():
            answer = [each[key] for each in answer]
        else:
            answer = answer.get(key) if isinstance(answer, Mapping) else answer[int(key)] if answer else None
    return cell_text(answer)
