"""Who leads: the cards that match each rule, and how they compare."""

from collections.abc import Sequence
from functools import lru_cache

from solver.game.cards import (
    BLUE,
    COLOURS,
    GREEN,
    INDIGO,
    NUMBERS,
    ORANGE,
    RED,
    VIOLET,
    YELLOW,
    CardSet,
    Colour,
    cards_in,
    highest,
    number_of,
    of_colour,
    of_number,
)

RULE_NAMES = {
    RED: "highest card",
    ORANGE: "most of one number",
    YELLOW: "most of one colour",
    GREEN: "most even cards",
    BLUE: "most different colours",
    INDIGO: "most cards in a row",
    VIOLET: "most cards below 4",
}
_BY_NUMBER = [of_number(number) for number in NUMBERS]
_BY_COLOUR = [of_colour(colour) for colour in COLOURS]


def matching(palette: CardSet, rule: Colour) -> CardSet:
    """The cards of a palette that count under a rule."""
    if rule == RED:
        return highest(palette)
    if rule == ORANGE:
        return _largest_group(palette, _BY_NUMBER)
    if rule == YELLOW:
        return _largest_group(palette, _BY_COLOUR)
    if rule == GREEN:
        return palette & (of_number(2) | of_number(4) | of_number(6))
    if rule == BLUE:
        return sum([highest(palette & cards) for cards in _BY_COLOUR if palette & cards])
    if rule == INDIGO:
        return max(_runs(palette), key=_weight)
    return palette & (of_number(1) | of_number(2) | of_number(3))


@lru_cache(maxsize=1 << 12)  # a hundred rounds fill it, so longer runs take no more memory
def strength(palette: CardSet, rule: Colour) -> int:
    """The greater strength leads; 0 means no matching card, which never leads."""
    return _weight(matching(palette, rule))


def leader_of(palettes: Sequence[CardSet], rule: Colour) -> int | None:
    """The index of the leading palette."""
    strengths = [strength(palette, rule) for palette in palettes]
    best = max(strengths)
    return strengths.index(best) if best else None


def rules_led_by(palettes: Sequence[CardSet], seat: int) -> list[Colour]:
    return [rule for rule in COLOURS if leader_of(palettes, rule) == seat]


def points(palette: CardSet, rule: Colour) -> int:
    """What a palette scores if it wins the round under this rule."""
    return sum(number_of(card) for card in cards_in(matching(palette, rule)))


def _weight(cards: CardSet) -> int:
    """More cards weigh more; the highest card breaks ties."""
    return 64 * cards.bit_count() + cards.bit_length()


def _largest_group(palette: CardSet, groups: list[CardSet]) -> CardSet:
    return max([palette & cards for cards in groups if palette & cards], key=_weight, default=0)


def _runs(palette: CardSet) -> list[CardSet]:
    """No run, and the run that ends at each of its numbers."""
    runs, run = [0], 0
    for cards in _BY_NUMBER:
        if run := palette & cards and run | highest(palette & cards):
            runs.append(run)
    return runs
