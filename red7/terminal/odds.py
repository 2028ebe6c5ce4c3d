"""The answer of `odds`."""

from decimal import Decimal

from rich.console import RenderableType

from analyses.odds.odds import Odds
from red7.terminal.layout import Columns
from red7.terminal.table import position_table
from red7.wording.deals import dealer_words


def odds_report(odds: Odds) -> list[RenderableType]:
    parts: list[RenderableType] = []
    if odds.dealer is not None:
        parts += [
            f"All deals: {dealer_words(odds.dealer)}.",
            "The chance that the starter has no legal first move:",
        ]
    if odds.position is not None:
        parts += [
            position_table(odds.position),
            f"The chance that seat {odds.position.turn} has no legal move:",
        ]
    rows = [["exactly", str(odds.stuck)], ["percentage", f"{_digits(float(100 * odds.stuck))}%"]]
    rows.append(["odds", "never" if odds.one_in is None else f"1 in {_digits(odds.one_in)}"])
    return [*parts, Columns(rows)]


def _digits(number: float) -> str:
    """Four significant digits or the whole part, with no exponent."""
    if number >= 1000:
        return f"{number:,.0f}"
    return format(Decimal(f"{number:.4g}"), "f")
