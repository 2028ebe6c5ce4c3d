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
    byte_sum,
    cards_coloured,
    colours_in,
    count_cards,
    has_bit,
)
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.native import Flag, Int, Real, Word, cards_above, lowest_bit
from solver.kernel.core.strengths import (
    Strengths,
    even_lanes,
    odd_lanes,
    rules_led,
    strength_under,
    stronger_lanes,
)

MOST_HIDDEN: Final = 9  # more count as so many
FIRST_SEVEN: Final = 48
THE_ONES: Final = 0x7F
THE_SEVENS: Final = THE_ONES << FIRST_SEVEN
CARD_SLOTS: Final = 56
PLAY_SLOTS: Final = 7 * CARD_SLOTS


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
    played: Annotated[list[cython.short], PLAY_SLOTS]  # its strength after a play, by rule and card
    canvas_even: Annotated[list[Word], 7]  # and after each 7 that sets the rule with a card of the palette
    canvas_odd: Annotated[list[Word], 7]

    leading: Word  # flags of the rules that it leads already
    takers: Annotated[list[Word], 7]  # by rule, the cards whose play takes it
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
            self.played, self.takers = [0] * PLAY_SLOTS, [0] * 7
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
                self.note_play(card, self.strengths.even, self.strengths.odd)
        return True

    @cython.nogil
    def note_play(self, card: Int, even: Word, odd: Word) -> cython.void:
        rule: Int
        for rule in range(7):
            self.played[CARD_SLOTS * rule + card] = strength_under(even, odd, rule)

    @cython.nogil
    def plays_above(self, rule: Int, strength: Int) -> Word:
        return self.pool & cards_above(self.played, CARD_SLOTS * rule, strength)

    @cython.nogil
    def measure_seven(self, card: Int) -> cython.void:
        colour: Int = card_colour(card)
        play_even: Word = 0
        play_odd: Word = 0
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
                play_even = stronger_lanes(play_even, even)
                play_odd = stronger_lanes(play_odd, odd)
            self.canvas_even[colour] = stronger_lanes(self.canvas_even[colour], even & even_lanes(rule))
            self.canvas_odd[colour] = stronger_lanes(self.canvas_odd[colour], odd & odd_lanes(rule))
        self.note_play(card, play_even, play_odd)

    @cython.nogil
    def face(self, even: Word, odd: Word, robbed_even: Word, robbed_odd: Word) -> cython.void:
        """The strengths to beat, and those that a 1 has to beat once it has taken a card."""
        self.leading = rules_led(self.even, self.odd, even, odd)
        rule: Int
        for rule in range(7):
            self.takers[rule] = self.plays_above(rule, strength_under(even, odd, rule))
        if robbed_even != even or robbed_odd != odd:
            for rule in range(7):
                ones: Word = THE_ONES & self.plays_above(rule, strength_under(robbed_even, robbed_odd, rule))
                self.takers[rule] = self.takers[rule] & ~THE_ONES | ones
        self.canvas_sevens = 0
        sevens: Word = self.pool & THE_SEVENS if self.icons and self.palette else 0
        while sevens:
            card: Int = lowest_bit(sevens)
            sevens &= sevens - 1
            if rules_led(self.canvas_even[card_colour(card)], self.canvas_odd[card_colour(card)], even, odd):
                self.canvas_sevens |= bit(card)

    @cython.nogil
    def reply(self, rule: Int, shown: Word, hidden: Int) -> cython.void:
        self.plain_replies = self.takers[rule]
        singles: Word = self.plain_replies | self.canvas_sevens | cards_coloured(self.leading)
        completing: Word = singles  # with the shown cards, a reply
        self.known_plays = count_cards(shown & self.plain_replies)
        self.known_discards = count_cards(shown & singles & ~self.plain_replies)
        cards: Word = shown
        while cards:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            discards: Word = self.discards_after(card)
            self.known_discards += count_cards(discards & shown & ~bit(card))
            completing |= discards | self.takers[card_colour(card)]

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
        size: Int = count_cards(cards)
        lacks: Real = 1
        rule: Int
        for rule in range(7):
            colour: Word = EACH_BYTE << rule
            taking: Int = count_cards(cards & self.takers[rule] & ~colour)
            setting: Int = byte_sum(cards >> rule & EACH_BYTE)
            either: Real = self.misses(picked, size, taking) + self.misses(picked, size, setting)
            either -= self.misses(picked, size, taking + setting)
            lacks *= either if taking * setting else 1
        return lacks

    @cython.nogil
    def misses(self, picked: Int, size: Int, wanted: Int) -> Real:
        """The chance that cards picked from `size` include none of the wanted ones."""
        return self.ways[50 * picked + size - wanted] / self.ways[50 * picked + size]

    @cython.nogil
    def discards_after(self, card: Int) -> Word:
        """The cards that set a rule which its play takes."""
        discards: Word = 0
        rule: Int
        for rule in range(7):
            discards |= EACH_BYTE << rule if has_bit(self.takers[rule], card) else 0
        return discards
