"""How the cards were dealt, in words."""

from dataclasses import replace

from analyses.deals import Dealer
from solver.notation.writing import switch_texts


def dealer_words(dealer: Dealer) -> str:
    """Such as `2 players, basic mode, hands of 7, the lowest card starts`."""
    parts = [f"{dealer.players} players", f"{dealer.mode} mode", f"hands of {dealer.hand}"]
    if dealer.variant.uses_deck:
        parts.append(f"{dealer.deck} deck")
    parts.append(
        "the seat after the highest card starts" if dealer.start == "left" else "the lowest card starts"
    )
    return ", ".join(parts + switch_texts(replace(dealer.variant, start_left=False)))
