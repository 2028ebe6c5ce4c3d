"""Who leads, with which cards and under which rule, as told to the solver of a puzzle."""

from red7.wording.cards import card_list
from solver.game.cards import COLOUR_NAMES, CardSet, Colour, number_of
from solver.game.leading import RULE_NAMES, matching
from solver.position import Position


def rule_words(rule: Colour) -> str:
    """Such as `green (most even cards)`."""
    return f"{COLOUR_NAMES[rule]} ({RULE_NAMES[rule]})"


def whose(seat: int, solver: int) -> str:
    """Both are indices."""
    return "your" if seat == solver else f"seat {seat + 1}'s"


def differ_in_colour_only(first: CardSet, second: CardSet) -> bool:
    """Whether two groups are as large and have the same top number."""
    tops = {number_of(cards.bit_length() - 1) for cards in (first, second)}
    return first.bit_count() == second.bit_count() and len(tops) == 1


def lead_sentences(position: Position, solver: int) -> list[str]:
    """Nothing unless the solver's turn has ended in the lead."""
    if position.paused or position.leader != solver + 1:
        return []
    groups = [matching(palette, position.rule) for palette in position.palettes]
    lead = f"You lead with {card_list(groups[solver])} under {rule_words(position.rule)}"
    for seat, cards in enumerate(groups):
        if seat != solver and differ_in_colour_only(cards, groups[solver]):
            return [f"{lead}: colour breaks the tie with {whose(seat, solver)} {card_list(cards)}."]
    return [lead + "."]
