"""A palette that tells, for all 49 cards at once, which would take it past a given strength."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import (
    EVERY_CARD,
    bit,
    byte_at,
    bytes_reaching,
    cards_coloured,
    colours_in,
    count_by_number,
    count_colours,
    has_bit,
    rule_mask,
)
from solver.kernel.core.card_parts import card_colour, card_row
from solver.kernel.core.native import Buffer, Int, Word
from solver.kernel.core.storage import zeroed_words
from solver.kernel.core.strengths import (
    CARDS_BELOW_FOUR,
    EVEN_CARDS,
    Strengths,
    matching_count,
    rules_led,
    strength_under,
    top_matching_card,
)

RUN_IS_KNOWN: Final = 1 << 63


@cython.nogil
def cards_making_run(numbers: Int, length: Int, top: Int) -> Word:
    """The cards that, added to these numbers, are in a longer run or in one as long that reaches `top`."""
    cards: Word = 0
    number: Int
    for number in range(7):
        low: Int = number
        high: Int = number
        while has_bit(numbers, high + 1):
            high += 1
        while low and has_bit(numbers, low - 1):
            low -= 1
        if 8 * (high - low + 1) + high >= 8 * length + top:
            cards |= 0x7F * bit(8 * number)
    return cards


@cython.final
@cython.cclass
class FoePalette:
    strengths: Strengths
    runs: Buffer[Word]  # `cards_making_run` by its arguments, filled as they are asked for
    larger: FoePalette  # where `play` puts this palette with one more card
    cards: Word
    even: Word
    odd: Word
    by_number: Word  # counts, a byte each
    by_colour: Word
    numbers: Int  # a bit for each that it has

    def __init__(self, strengths: Strengths, most_plays: int) -> None:
        self.strengths = strengths
        if most_plays:
            self.larger = FoePalette(strengths, most_plays - 1)
            self.runs = self.larger.runs
        else:
            self.runs = zeroed_words(128 * 8 * 8)

    @cython.nogil
    def load(self, cards: Word) -> cython.void:
        self.measure(cards)
        self.by_number = count_by_number(cards)
        self.by_colour = count_colours(cards)
        self.numbers = rule_mask(bytes_reaching(self.by_number, 1))

    @cython.nogil
    def play(self, card: Int) -> cython.void:
        self.larger.measure(self.cards | bit(card))
        self.larger.by_number = self.by_number + bit(card & ~7)
        self.larger.by_colour = self.by_colour + bit(8 * card_colour(card))
        self.larger.numbers = self.numbers | 1 << card_row(card)

    @cython.nogil
    def measure(self, cards: Word) -> cython.void:
        self.strengths.measure(cards)
        self.cards = cards
        self.even = self.strengths.even
        self.odd = self.strengths.odd

    @cython.nogil
    def rules_leading(self, even: Word, odd: Word) -> Word:
        """A mask of the rules under which it leads these strengths."""
        return rule_mask(rules_led(self.even, self.odd, even, odd))

    @cython.nogil
    def rules_trailing(self, even: Word, odd: Word) -> Word:
        return rule_mask(rules_led(even, odd, self.even, self.odd))

    @cython.nogil
    def overtakers(self, rule: Int, even: Word, odd: Word) -> Word:
        """The cards with which it would lead these strengths. Its own cards' bits mean nothing.

        A card overtakes if its group then has more than `count` cards, or as many and a `higher` one.
        """
        own: Int = strength_under(self.even, self.odd, rule)
        rival: Int = strength_under(even, odd, rule)
        if own > rival:
            return EVERY_CARD
        count: Int = matching_count(rival)
        higher: Word = EVERY_CARD & ~(bit(top_matching_card(rival) + 1) - 1)
        held: Word = self.cards & higher
        if rule == 6:
            return higher if count else EVERY_CARD
        if rule == 5:
            higher |= 0x7F * bytes_reaching(held, 1)
            higher &= 0x7F * bytes_reaching(self.by_number, count - 1)
            return higher | 0x7F * bytes_reaching(self.by_number, count)
        if rule == 4:
            higher |= cards_coloured(colours_in(held))
            higher &= cards_coloured(bytes_reaching(self.by_colour, count - 1))
            return higher | cards_coloured(bytes_reaching(self.by_colour, count))
        if rule == 1:
            top: Int = card_row(top_matching_card(rival))
            if byte_at(held, top):
                return self.run_makers(count, top)
            return self.run_makers(count, top + 1) | self.run_makers(count, top) & higher
        behind: Int = count - matching_count(own)
        if behind > 1:
            return 0
        if rule == 2:
            new: Word = EVERY_CARD & ~cards_coloured(colours_in(self.cards))
            return new | higher if not behind else new if held else new & higher
        matching: Word = EVEN_CARDS if rule == 3 else CARDS_BELOW_FOUR
        return matching if not behind or held & matching else matching & higher

    @cython.nogil
    def run_makers(self, length: Int, top: Int) -> Word:
        at: Int = self.numbers << 6 | length << 3 | top
        if not self.runs[at]:
            self.runs[at] = cards_making_run(self.numbers, length, top) | RUN_IS_KNOWN
        return self.runs[at] & EVERY_CARD
