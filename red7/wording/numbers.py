"""Numbers and lists as a reader wants them."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor, log10

from analyses.solve.tolerances import are_close
from solver.game.variant import Objective

_LONGEST_FRACTION = 15  # characters; JSON always has the whole fraction
_MOST_DIGITS = 12


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def percent(share: float | Fraction) -> str:
    """Never rounds to 0% or 100%, which would read as certainty."""
    if share in (0, 1):
        return f"{share * 100}%" if isinstance(share, Fraction) else f"{share:.0%}"
    if share < 0.0005:
        return "<0.1%"
    return ">99.9%" if share >= 0.9995 else f"{float(share):.1%}"


def approximate(value: float | Fraction, objective: Objective) -> str:
    return percent(value) if objective == "win" else f"{float(value):+.2f}"


def about(value: float, objective: Objective) -> str:
    """An estimate in a sentence: `about 62.0%` or `under 0.1%`."""
    text = approximate(value, objective)
    return text.replace("<", "under ").replace(">", "over ") if text[0] in "<>" else f"about {text}"


def roughly(value: float, objective: Objective) -> str:
    """An estimate in a table: `~62.0%`, `~ -7.78` or `under 0.1%`. The ~ never touches another sign."""
    return about(value, objective).replace("about ", "~" if objective == "win" else "~ ")


def span(limits: tuple[float, float], objective: Objective) -> str:
    return " to ".join(approximate(limit, objective) for limit in limits)


def exactly(value: Fraction, objective: Objective) -> str:
    """Such as `7/33 (21.2%)`, `+10` or `-7/2 (-3.50)`."""
    sign = "+" if value > 0 and objective != "win" else ""
    if value.denominator == 1:
        return percent(value) if objective == "win" else f"{sign}{value}"
    if len(str(value)) > _LONGEST_FRACTION:
        return approximate(value, objective)
    return f"{sign}{value} ({approximate(value, objective)})"


def bounds_words(bounds: tuple[Fraction, Fraction], objective: Objective, joint: str = "to") -> str:
    """With enough digits to tell them apart, each rounded outwards so that it stays a bound."""
    low, high = (exactly(bound, objective) for bound in bounds)
    if are_close(*bounds, objective) or approximate(bounds[0], objective) == approximate(
        bounds[1], objective
    ):
        scale, sign, unit = (100, "", "%") if objective == "win" else (1, "+", "")
        digits = min(max(3, 1 - floor(log10(scale * (bounds[1] - bounds[0])))), _MOST_DIGITS)
        low, high = (
            f"{Decimal(outwards(bound * scale * 10**digits)).scaleb(-digits):{sign}f}{unit}"
            for outwards, bound in zip((floor, ceil), bounds, strict=True)
        )
    return f"{low} {joint} {high}"


def close_value(bounds: tuple[Fraction, Fraction], objective: Objective) -> str:
    """Such as `+2.67`, which is off by at most one in its last digit. Empty unless the bounds are close."""
    return approximate((bounds[0] + bounds[1]) / 2, objective) if are_close(*bounds, objective) else ""
