"""The frame that the answers of `solve` and `doomed` share."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from red7.terminal.cards import coloured
from red7.terminal.console import Look, rendered
from red7.terminal.table import position_table
from red7.wording.assumptions import assumed_defaults, warnings_for
from red7.wording.numbers import counted
from solver.position import Position

Section = Sequence[RenderableType]


def full_page(
    position: Position, given: frozenset[str], line: str | None, sections: Sequence[Section], look: Look
) -> str:
    """The table and the assumptions, then each section that has anything in it."""
    parts: list[RenderableType] = [] if line is None else [Text(f"Line {line}: {position}", "bold")]
    parts.append(position_table(position))
    if assumed := assumed_defaults(position, given):
        parts.append(Text(assumed, "dim"))
    parts += map(coloured, warnings_for(position, given))
    for section in sections:
        if section:
            parts += ["", *section]
    return rendered(*parts, look=look) + ("" if line is None else "\n")


def one_line(position: Position, given: frozenset[str], line: str, verdict: str) -> str:
    """For `--quick` in a batch: never wrapped, so that it suits grep."""
    return " ".join([f"{line}: {position} =>", verdict, *warnings_for(position, given)]) + "\n"


def effort(nodes: int, seconds: float) -> str:
    return f"{counted(nodes, 'node')}, {seconds:.3f} s"
