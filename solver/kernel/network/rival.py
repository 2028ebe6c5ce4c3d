"""How likely one rival is to have a reply, from the cards that it may hold.

The figures are inputs of the network, which learns how far to trust them. They take the rules to be
independent of each other, and of the icons they know only the 1 and the 7.
"""

from __future__ import annotations

from math import comb
from typing import Annotated, Final

import cython

from solver.kernel.core.bits import (
    EACH_BYTE,
    bit,
    byte_at,
    cards_coloured,
    colours_in,
    count_by_number,
    count_cards,
    count_colours,
)
from solver.kernel.core.card_parts import card_colour, card_row
from solver.kernel.core.native import Flag, Int, Real, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, even_lanes, odd_lanes, rules_led, stronger_lanes

MOST_HIDDEN: Final = 9  # more count as so many
FIRST_SEVEN: Final = 48


@cython.final
@cython.cclass
class Rival:
    """Call `hold`, then `face` for each palette that it must beat, then `reply` for each rule."""

    strengths: Strengths
    ways: Annotated[list[Real], 500]  # to pick cards, by 50 * picked + those to pick from

    palette: Word
    pool: Word  # the cards that it may hold
    icons: Flag
    sevens_canvas: Flag
    even: Word
    odd: Word
    points: Word
    play_even: Annotated[list[Word], 55]  # its strengths after it plays each card
    play_odd: Annotated[list[Word], 55]
    canvas_even: Annotated[list[Word], 7]  # and after each 7 that sets the rule with a card of the palette
    canvas_odd: Annotated[list[Word], 7]

    leading: Word  # flags of the rules that it leads already
    takers: Annotated[list[Word], 7]  # for each number, a byte a rule: the colours whose play takes that rule
    taker_counts: Word
    canvas_sevens: Word  # that take the lead by setting the rule

    plain_replies: Word  # cards of the pool
    known_plays: Int  # the replies among its shown cards, without a discard and with one
    known_discards: Int
    lacks_play: Real  # the chance that it has no reply without a discard
    lacks_single: Real  # none with one card
    lacks_any: Real

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        self.ways = [float(comb(cards, picked)) for picked in range(MOST_HIDDEN + 1) for cards in range(50)]
        self.palette = bit(63)
        self.pool = 0
        self.icons = self.sevens_canvas = False
        if not cython.compiled:
            self.play_even, self.play_odd, self.takers = [0] * 55, [0] * 55, [0] * 7
            self.canvas_even, self.canvas_odd = [0] * 7, [0] * 7

    @cython.nogil
    def hold(self, palette: Word, pool: Word, icons: Flag, sevens_canvas: Flag) -> Flag:
        """True if anything has changed."""
        same_rules: Flag = icons == self.icons and sevens_canvas == self.sevens_canvas
        if palette == self.palette and pool == self.pool and same_rules:
            return False
        self.palette = palette
        self.pool = pool
        self.icons = icons
        self.sevens_canvas = sevens_canvas
        self.strengths.measure(palette)
        self.even = self.strengths.even
        self.odd = self.strengths.odd
        self.points = self.strengths.points
        while pool:
            card: Int = lowest_bit(pool)
            pool &= pool - 1
            if icons and palette and card >= FIRST_SEVEN:
                self.measure_seven(card)
            else:
                self.strengths.measure(palette | bit(card))
                self.play_even[card] = self.strengths.even
                self.play_odd[card] = self.strengths.odd
        return True

    @cython.nogil
    def measure_seven(self, card: Int) -> cython.void:
        colour: Int = card_colour(card)
        self.play_even[card] = self.play_odd[card] = 0
        self.canvas_even[colour] = self.canvas_odd[colour] = 0
        targets: Word = self.palette
        while targets:
            target: Word = bit(lowest_bit(targets))
            targets ^= target
            self.strengths.measure(self.palette ^ target | bit(card))
            even: Word = self.strengths.even
            odd: Word = self.strengths.odd
            rule: Word = colours_in(target)
            if not self.sevens_canvas:
                self.play_even[card] = stronger_lanes(self.play_even[card], even)
                self.play_odd[card] = stronger_lanes(self.play_odd[card], odd)
            self.canvas_even[colour] = stronger_lanes(self.canvas_even[colour], even & even_lanes(rule))
            self.canvas_odd[colour] = stronger_lanes(self.canvas_odd[colour], odd & odd_lanes(rule))

    @cython.nogil
    def face(self, even: Word, odd: Word, robbed_even: Word, robbed_odd: Word) -> cython.void:
        """The strengths to beat, and those that a 1 has to beat once it has taken a card."""
        self.leading = rules_led(self.even, self.odd, even, odd)
        self.taker_counts = self.canvas_sevens = 0
        number: Int
        for number in range(7):
            self.takers[number] = 0
        cards: Word = self.pool
        while cards:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            led: Word = rules_led(
                self.play_even[card],
                self.play_odd[card],
                robbed_even if card < 8 else even,
                robbed_odd if card < 8 else odd,
            )
            self.takers[card_row(card)] |= led << card_colour(card)
            self.taker_counts += led
            is_acting_seven: Flag = self.icons and card >= FIRST_SEVEN and self.palette != 0
            if is_acting_seven and rules_led(
                self.canvas_even[card_colour(card)], self.canvas_odd[card_colour(card)], even, odd
            ):
                self.canvas_sevens |= bit(card)

    @cython.nogil
    def reply(self, rule: Int, shown: Word, hidden: Int) -> cython.void:
        self.plain_replies = self.takers_of(rule)
        singles: Word = self.plain_replies | self.canvas_sevens | cards_coloured(self.leading)
        completing: Word = singles  # with the shown cards, a reply
        self.known_plays = count_cards(shown & self.plain_replies)
        self.known_discards = count_cards(shown & singles & ~self.plain_replies)
        cards: Word = shown
        while cards:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            discards: Word = cards_coloured(self.takers[card_row(card)] >> card_colour(card) & EACH_BYTE)
            self.known_discards += count_cards(discards & shown & ~bit(card))
            completing |= discards | self.takers_of(card_colour(card))

        unseen: Word = self.pool & ~shown
        size: Int = count_cards(unseen)
        picked: Int = min(hidden, size, MOST_HIDDEN)
        self.lacks_play = (
            0 if self.known_plays else self.misses(picked, size, count_cards(unseen & self.plain_replies))
        )
        self.lacks_single = 0 if shown & singles else self.misses(picked, size, count_cards(unseen & singles))
        self.lacks_any = 0
        if not (self.known_plays or self.known_discards):
            self.lacks_any = self.misses(picked, size, count_cards(unseen & completing))
        if self.lacks_any > 0 and picked > 1:
            self.lacks_any *= self.lacks_pair(picked, unseen & ~completing)

    @cython.nogil
    def lacks_pair(self, picked: Int, cards: Word) -> Real:
        """The chance that no card picked takes a rule whose colour another has."""
        own_colours: Word = 0x40201008040201
        takers: Word = 0
        number: Int
        for number in range(7):
            colours: Word = byte_at(cards, number)
            takers += count_by_number(self.takers[number] & colours * EACH_BYTE & ~own_colours)
        setters: Word = count_colours(cards)
        size: Int = count_cards(cards)
        lacks: Real = 1
        rule: Int
        for rule in range(7):
            taking: Int = byte_at(takers, rule)
            setting: Int = byte_at(setters, rule)
            if taking and setting:
                either: Real = self.misses(picked, size, taking) + self.misses(picked, size, setting)
                lacks *= either - self.misses(picked, size, taking + setting)
        return lacks

    @cython.nogil
    def misses(self, picked: Int, size: Int, wanted: Int) -> Real:
        """The chance that cards picked from `size` include none of the wanted ones."""
        return self.ways[50 * picked + size - wanted] / self.ways[50 * picked + size]

    @cython.nogil
    def takers_of(self, rule: Int) -> Word:
        cards: Word = 0
        number: Int
        for number in range(7):
            colours: Word = byte_at(self.takers[number], rule)
            cards |= colours << 8 * number
        return cards
