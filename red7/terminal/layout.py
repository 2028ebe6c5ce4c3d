"""Columns that stay readable at any width."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions
from rich.text import Text

_GAP = 2
_NARROWEST_LAST_COLUMN = 16


@dataclass(frozen=True)
class Columns:
    """Aligned rows whose last cell wraps, or moves below its row. Narrower still, rows flow as paragraphs.

    Unlike rich's tables, this never cuts or folds a move in two, and is quick for thousands of rows.
    """

    rows: Sequence[Sequence[Text | str]]
    heading: Sequence[str] = ()
    indent: int = 2

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        rows = [[Text(cell) if isinstance(cell, str) else cell for cell in row] for row in self.rows]
        if self.heading:
            rows.insert(0, [Text(title, "dim") for title in self.heading])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        margin = self.indent + sum(width + _GAP for width in widths[:-1] if width)
        fits = margin + min(widths[-1] if widths else 0, _NARROWEST_LAST_COLUMN) <= options.max_width
        for row in rows:
            lead = Text(" " * self.indent)
            for cell, width in zip(row[:-1], widths, strict=False):
                if width:
                    lead.append_text(cell).append(" " * (width + _GAP - len(cell)))
            if fits or margin + len(row[-1]) <= options.max_width:
                yield from _hanging(console, lead, row[-1], margin, options.max_width)
            elif margin - _GAP <= options.max_width:
                lead.rstrip()
                if lead:
                    yield lead
                if row[-1]:
                    below = self.indent + 2 * _GAP
                    yield from _hanging(console, Text(" " * below), row[-1], below, options.max_width)
            else:
                flowing = Text(" " * _GAP).join(cell for cell in row if cell)
                yield from _hanging(console, Text(), flowing, _GAP, options.max_width)


def _hanging(console: Console, lead: Text, body: Text, margin: int, width: int) -> Iterable[Text]:
    if len(lead) + len(body) <= width:
        return [Text.assemble(lead, body)]
    first, *rest = body.wrap(console, width - margin)
    return [Text.assemble(lead, first), *(Text.assemble(" " * margin, line) for line in rest)]
