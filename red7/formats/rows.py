"""The positions of a file: one a line, in a table, in a Markdown list or in JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from red7.formats.cells import SEPARATORS, Cells, find_cells, holds_seats, is_inside_quotes, split
from red7.formats.json_documents import BrokenDocumentError, as_json_lines, opens_document
from red7.formats.text import NumberedLine, Source, line_blocks
from solver.errors import NotationError, quote
from solver.notation.likeness import holds_cards, is_meant_as_position, refuse_stray_option
from solver.notation.spelling import MAX_TEXT_LENGTH

_TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_MARKDOWN_ENDINGS = (".md", ".markdown")
_PLAIN = re.compile(r"[A-Za-z?/][^,;\t#]*\|[^,;\t#]*")
_LIST_MARK = re.compile(r"\s*(?:>\s*)*(?:[-*+•]|[0-9]+[.)])\s+(?:\[[ xX]\]\s+)?")
_NOTHING = re.compile(r'[\s,;"]*|\s*(?:```|~~~)\w*\s*|[\s|:*_=-]{3,}')  # empty rows, fences and rules
_MOST_LINES_A_ROW = 100


class Row(NamedTuple):
    line: int
    text: str  # the position or, if `is_fault`, why there is none
    columns: tuple[tuple[str, str], ...] = ()  # the other cells, with their names
    is_fault: bool = False

    def position(self) -> str:
        if self.is_fault:
            raise NotationError(self.text)
        return self.text

    @property
    def label(self) -> str:
        """Such as `3 (Table 1, R1)`."""
        cells = [quote(text)[1:-1] for _, text in self.columns if text]
        return f"{self.line} ({', '.join(cells)})" if cells else str(self.line)

    def columns_json(self) -> dict[str, Any]:
        return {"columns": dict(self.columns)} if self.columns else {}


def row_blocks(source: Source) -> Iterator[list[Row]]:
    """Grouped as they arrive, so that no row waits for a later one."""
    reader = _Reader(Path(source).suffix.lower())
    blocks = line_blocks(source)
    if Path(source).is_file():  # a last line with no end comes alone, and the lines above are judged by it
        blocks = chain(filter(None, [[*chain(*islice(blocks, 2))]]), blocks)
    for number, block in enumerate(blocks):
        if not number and opens_document(block[0][1]):
            if rows := list(_document_rows(chain(block, *blocks))):
                yield rows
        elif rows := reader.rows_of(block):
            yield rows
    if reader.unclosed:
        yield [Row(reader.unclosed[0][0], 'a cell that begins with " never ends', is_fault=True)]


def _document_rows(lines: Iterable[NumberedLine]) -> Iterator[Row]:
    try:
        for number, line in as_json_lines(lines):
            try:
                yield from _from_json(number, line)
            except NotationError as error:
                yield Row(number, str(error), is_fault=True)
    except BrokenDocumentError as error:
        yield Row(error.line, str(error), is_fault=True)


class _Reader:
    def __init__(self, ending: str) -> None:
        self._is_table, self._is_markdown = ending in _TABLE_ENDINGS, ending in _MARKDOWN_ENDINGS
        self._header: list[str] = []
        self._separator = ""  # the header's
        self._has_begun = False
        self.unclosed: list[NumberedLine] = []  # the lines so far of a row with a quoted line break

    def rows_of(self, block: list[NumberedLine]) -> list[Row]:
        if not self._has_begun:
            block = self._past_the_top(block)
        rows, is_bare = [], not (self._header or self._is_markdown)
        for number, line in block:
            if is_bare and not self.unclosed and _PLAIN.fullmatch(line):  # nearly every line of a batch
                rows.append(Row(number, line))
            elif whole := self._whole_row(number, line):
                try:
                    rows += self._row_in(*whole)
                except NotationError as error:
                    rows.append(Row(whole[0], str(error), is_fault=True))
        return rows

    def _past_the_top(self, block: list[NumberedLine]) -> list[NumberedLine]:
        """Take the header from the lines above the first position, and drop them if they are titles."""
        first = next((at for at, (_, line) in enumerate(block) if _holds_position(line)), len(block))
        top = {at: line for at, (_, line) in enumerate(block[:first]) if not _NOTHING.fullmatch(line)}
        self._has_begun = first < len(block)
        if any(line.lstrip().startswith("{") for line in top.values()):
            return block
        sample = block[first][1] if self._has_begun else ""
        likeness, at = max([(_header_likeness(line, sample), at) for at, line in top.items()], default=(0, 0))
        if likeness:
            self._separator, self._header = _names_in(top[at])
            block, first = block[:at] + block[at + 1 :], at
        if not (likeness or self._is_table or self._is_markdown or _LIST_MARK.match(sample)):
            return block
        return [line for line in block[:first] if not _is_title(line[1])] + block[first:]

    def _whole_row(self, number: int, line: str) -> NumberedLine | None:
        """None while a quoted cell goes on."""
        if not (self._is_table or self._header) or self._separator == "|":
            return number, line
        self.unclosed.append((number, line))
        text = "\n".join(line for _, line in self.unclosed)
        goes_on = any(is_inside_quotes(text, separator) for separator in self._separator or SEPARATORS)
        if goes_on and len(self.unclosed) < _MOST_LINES_A_ROW:
            return None
        number, self.unclosed = self.unclosed[0][0], []
        return number, text

    def _row_in(self, number: int, line: str) -> list[Row]:
        """None or one."""
        start = line.lstrip()
        if _NOTHING.fullmatch(line) or (self._is_markdown and _is_title(line)):
            return []
        if re.match(r'\{\s*"[^"]*"\s*:', start):
            return _from_json(number, line)
        if start.startswith("#"):  # a comment, unless it is a table's first cell
            is_cell = (self._is_table or len(self._header) > 1) and not start.startswith("# ")
            cells = self._cells_in(line) if is_cell else None
            return (
                [self._row_of(number, cells)]
                if cells and cells.at and holds_seats(cells.texts[cells.at])
                else []
            )
        if not ("|" in line or holds_cards(line)):
            refuse_stray_option(line, anywhere=False)
        if not self._header and (mark := _LIST_MARK.match(line)):
            line = line[mark.end() :]
        cells = self._cells_in(line if self._is_table or self._header else line.partition("#")[0])
        return [self._row_of(number, cells) if cells else Row(number, line.partition("#")[0])]

    def _cells_in(self, line: str) -> Cells | None:
        if len(self._header) == 1:
            return None
        if not self._header:
            return find_cells(line, self._is_table)
        texts = split(line, self._separator)
        if any(text.strip() for text in texts[len(self._header) :]):
            raise NotationError(
                f"{quote(line)} has more cells than the header: put a cell that holds "
                f"{quote(self._separator)} in double quotes"
            )
        named = [at for at, name in enumerate(self._header) if _names_positions(name) and at < len(texts)]
        holding = [at for at, text in enumerate(texts) if holds_seats(text)]
        found = [at for at in named if at in holding] or holding or named
        if len(found) != 1:
            return find_cells(line, is_table_file=True)
        return Cells((texts + [""] * len(self._header))[: len(self._header)], found[0], self._separator)

    def _row_of(self, number: int, cells: Cells) -> Row:
        columns: dict[str, str] = {}
        for at, text in enumerate(cells.texts):
            if at != cells.at:
                name = self._header[at] if at < len(self._header) else ""
                is_usable = name and name not in columns
                columns[name if is_usable else f"{name or 'column'} {len(columns) + 1}"] = text.strip()
        text = cells.texts[cells.at].partition("#")[0]
        if not text.strip():
            return Row(
                number, "this row's cell for the position is empty", tuple(columns.items()), is_fault=True
            )
        return Row(number, text, tuple(columns.items()))


def _holds_position(line: str) -> bool:
    return holds_seats(line) and is_meant_as_position(line)


def _is_title(line: str) -> bool:
    """Or prose: whatever can be skipped with nothing lost."""
    try:
        refuse_stray_option(line, anywhere=False)
    except NotationError:
        return False
    return not (is_meant_as_position(line) or holds_cards(line))


def _names_in(header: str) -> tuple[str, list[str]]:
    """With the separator."""
    separator = "|" if header.lstrip().startswith("|") else max(SEPARATORS, key=header.count)
    return separator, [name.strip() for name in split(header, separator)]


def _header_likeness(line: str, sample: str) -> int:
    """2 if it names the positions' column, 1 if it has a name for each cell of the sample row, else 0."""
    if line.lstrip().startswith("# ") or len(line) > MAX_TEXT_LENGTH:
        return 0
    separator, names = _names_in(line)
    if any(map(_names_positions, names)):
        return 2
    if not all(map(_is_title, names)):
        return 0
    cells = split(sample[:MAX_TEXT_LENGTH], separator)
    return len(names) == len(cells) and sum(map(bool, names)) > 1 and any(map(holds_seats, cells))


def _names_positions(name: str) -> bool:
    return name.lower() in ("position", "positions")


def _from_json(number: int, line: str) -> list[Row]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{quote(line)} is not a whole line of JSON") from error
    if fields.get("kind") == "red7-survey":  # its first line
        return []
    if not isinstance(fields.get("position"), str):
        raise NotationError(f'{quote(line)} has no "position" text')
    columns = fields["columns"] if isinstance(fields.get("columns"), dict) else {}
    return [Row(number, fields["position"], tuple((name, str(text)) for name, text in columns.items()))]
