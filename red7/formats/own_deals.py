"""The deals of a file, for a survey."""

from collections.abc import Callable
from itertools import chain

from analyses.survey.own import OwnDeal, check_deal
from red7.formats.rows import Row, row_blocks
from red7.formats.text import Source, is_stdin
from solver.errors import Red7Error, quote_path
from solver.position import parse_position


def read_deals(
    source: Source, players: int | None, most: int | None, refuse: Callable[[Row, str], None]
) -> list[OwnDeal]:
    """At least one. Without `players`, the first deal sets their number. `refuse` gets each bad line."""
    deals: list[OwnDeal] = []
    for row in chain.from_iterable(row_blocks(source)):
        try:
            position = parse_position(row.position())
            check_deal(position, players)
        except Red7Error as error:
            refuse(row, str(error))
            continue
        players = position.players
        deals.append(OwnDeal(position, row.line, row.columns))
        if len(deals) == most:
            break
    if not deals:
        raise Red7Error(f"{'stdin' if is_stdin(source) else quote_path(source)} holds no deals to survey")
    return deals
