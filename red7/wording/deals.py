"""How the cards were dealt, in words."""

from analyses.deals import Dealer


def dealer_words(dealer: Dealer) -> str:
    """Such as `2 players, basic mode, hands of 7, the lowest card starts`."""
    parts = [f"{dealer.players} players", f"{dealer.mode} mode", f"hands of {dealer.hand}"]
    if dealer.variant.uses_deck:
        parts.append(f"{dealer.deck} deck")
    parts.append(
        "the seat after the highest card starts" if dealer.start == "left" else "the lowest card starts"
    )
    if dealer.variant.ones_limited:
        parts.append("ones=limited")
    if dealer.variant.pass_stuck:
        parts.append("pass=stuck")
    return ", ".join(parts)
