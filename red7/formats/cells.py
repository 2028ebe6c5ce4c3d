"""Finding the position among the cells of a line.

Commas and semicolons part cells, but also cards, so some lines can be read both ways.
"""

import csv
import re
from contextlib import suppress
from typing import NamedTuple

from solver.errors import NotationError, quote
from solver.notation.spelling import plain_text
from solver.position import Position, parse_position

SEPARATORS = "\t;,"
_OPTION = re.compile(r"\s*[A-Za-z]+\s*=")
_CARD = re.compile(r"[A-Za-z][0-9]")
_CARDS_IN_A_RUN = re.compile(r"[A-Za-z][0-9][A-Za-z][0-9]|\?\?")


class Cells(NamedTuple):
    texts: list[str]
    at: int  # the one that holds the position
    separator: str


def split(line: str, separator: str) -> list[str]:
    if separator == "|":  # a Markdown table, where a | within a cell is escaped
        return next(
            csv.reader([line.strip().strip("|")], delimiter="|", escapechar="\\", quoting=csv.QUOTE_NONE), []
        )
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise NotationError(f"cannot read the cells of {quote(line)}: {error}") from error


def is_inside_quotes(line: str, separator: str) -> bool:
    """Whether the last cell goes on in the next line."""
    if line.count('"') % 2 == 0:
        return False
    reader = csv.reader([line, ""], delimiter=separator)
    with suppress(csv.Error):
        next(reader)
    return reader.line_num > 1


def holds_seats(cell: str) -> bool:
    plain = plain_text(cell)
    return "|" in plain and "/" in plain


def find_cells(line: str, is_table_file: bool) -> Cells | None:
    """In a line with no header to go by. None if the whole line is the position, or is none."""
    whole = _position_in(line)
    for separator in filter(line.__contains__, SEPARATORS):
        texts = split(line, separator)
        found = [at for at, text in enumerate(texts) if holds_seats(text) and _position_in(text)]
        if len(found) > 1:
            raise NotationError(
                'several cells hold a position: add a header that names one column "position"'
            )
        if (
            found
            and len(texts) > 1
            and _is_row(line, cells := Cells(texts, found[0], separator), whole, is_table_file)
        ):
            return cells
    return None


def _is_row(line: str, cells: Cells, whole: Position | None, is_table_file: bool) -> bool:
    cell = cells.texts[cells.at]
    others = [text for at, text in enumerate(cells.texts) if at != cells.at and text.strip()]
    if any(_OPTION.match(text) for text in others):
        return False
    if not others or line.lstrip().startswith('"') or f'{cells.separator}"' in line:
        return True
    # Whoever writes R7O3 does not also write G5,R1. And a spreadsheet puts no space after a separator.
    is_spreadsheet_style = bool(_CARDS_IN_A_RUN.search(cell)) and f"{cells.separator} " not in line
    if whole is None:
        return (
            is_table_file or is_spreadsheet_style or not all(_CARD.fullmatch(text.strip()) for text in others)
        )
    apart = parse_position(cell)
    joins_seats = (whole.hands, whole.palettes, whole.hidden) != (apart.hands, apart.palettes, apart.hidden)
    if is_table_file and joins_seats and is_spreadsheet_style:
        return True
    if whole != apart and (is_table_file or (joins_seats and is_spreadsheet_style)):
        raise NotationError(
            f"this line can be read both ways, with {quote(others[0])} as a card or as another column: "
            "put the position in double quotes, or add a header row"
        )
    return False


def _position_in(text: str) -> Position | None:
    with suppress(NotationError):
        return parse_position(text.partition("#")[0])
    return None
