"""A range's strategy as the rows of a spreadsheet."""

from analyses.equilibrium.model import Equilibrium
from red7.formats.sheets import BOM, cell_text, sheet_line

_COLUMNS = ("hand", "share", "move", "probability", "chance")


def range_sheet(found: Equilibrium, dialect: str) -> str:
    """A row for each move of each hand."""
    hands = [hand.to_json() for hand in found.range or ()]
    rows = [[cell_text((hand | play)[name]) for name in _COLUMNS] for hand in hands for play in hand["moves"]]
    return BOM + "".join([sheet_line(row, dialect) for row in [_COLUMNS, *rows]])
