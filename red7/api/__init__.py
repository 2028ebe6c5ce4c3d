"""The public functions, one for each command."""

from solver.position import Position, parse_position


def as_position(position: Position | str) -> Position:
    """Every public function takes a position or its text."""
    return position if isinstance(position, Position) else parse_position(position)
