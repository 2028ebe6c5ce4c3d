"""Cards in a sentence. They are written in notation, which each display finds and colours."""

from red7.wording.numbers import listed
from solver.game.cards import CardSet, card_text, cards_in


def card_list(cards: CardSet, hidden: int = 0) -> str:
    """From high to low, then a ? for each hidden card; - if there is none."""
    return " ".join([*map(card_text, cards_in(cards)), *"?" * hidden]) or "-"


def card_names(cards: CardSet) -> str:
    """Such as `R7, O3 and G2`."""
    return listed([*map(card_text, cards_in(cards))])
