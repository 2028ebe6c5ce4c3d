"""The public functions, one for each command."""

from solver.notation.positions import parse_position
from solver.position import Position


def as_position(position: Position | str) -> Position:
    """Every public function takes a position or its text."""
    return position if isinstance(position, Position) else parse_position(position)
