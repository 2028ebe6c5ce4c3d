"""How the cards were dealt, and how fairly, in words."""

from dataclasses import replace

from analyses.deals import Dealer
from analyses.fairness.band import Band
from analyses.fairness.rates import WinRate
from red7.wording.numbers import percent, span
from solver.notation.writing import switch_texts


def dealer_words(dealer: Dealer, with_switches: bool = True) -> str:
    """Such as `2 players, basic mode, hands of 7, the lowest card starts`."""
    parts = [f"{dealer.players} players", f"{dealer.variant.mode} mode", f"hands of {dealer.hand}"]
    if dealer.variant.uses_deck:
        parts.append(f"{dealer.deck} deck")
    parts.append(
        "the seat after the highest card starts" if dealer.variant.start_left else "the lowest card starts"
    )
    return ", ".join(parts + switch_texts(replace(dealer.variant, start_left=False)) * with_switches)


def rate_words(rate: WinRate) -> str:
    return f"{percent(rate.rate)} (95% interval {span(rate.interval, 'win')})"


def band_words(band: Band) -> str:
    low, high = band.limits
    return f"each seat wins an estimated {low:.0%} to {high:.0%} of the engine's rounds"
