"""A list of moves, with columns of figures."""

from collections.abc import Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from red7.terminal.cards import move_label
from red7.terminal.layout import Columns
from solver.game.move import Move

MOST_MOVES_SHOWN = 50


def move_table(
    moves: Sequence[Move], marks: Sequence[str], columns: Mapping[str, Sequence[str]], all_moves: bool
) -> list[RenderableType]:
    """Each column has a cell for each move. One with nothing in it is left out."""
    shown = len(moves) if all_moves else min(len(moves), MOST_MOVES_SHOWN)
    filled = {title: cells for title, cells in columns.items() if any(cells[:shown])}
    rows: list[list[Text | str]] = [
        [mark, move_label(move), *cells, move.in_words()]
        for move, mark, *cells in zip(moves[:shown], marks, *filled.values(), strict=False)
    ]
    parts: list[RenderableType] = [Columns(rows, ["", "move", *filled, "in words"])]
    if left_out := len(moves) - shown:
        parts.append(Text(f"  and {left_out:,} more, which --all lists"))
    return parts
