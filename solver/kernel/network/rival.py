"""How likely one rival is to have a reply, from the cards that it may hold.

The figures are inputs of the network, which learns how far to trust them. They take the rules to be
independent of each other, and of the icons they know only the 1 and the 7.
"""

from __future__ import annotations

from math import comb
from typing import Annotated, Final

import cython

from solver.kernel.core.bits import EACH_BYTE, bit, cards_coloured, count_cards, has_bit
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.native import Flag, Int, Real, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, rules_led, strength_under
from solver.kernel.network.plays import Plays

MOST_HIDDEN: Final = 9  # more count as so many
THE_ONES: Final = 0x7F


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
    plays: Plays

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
        self.strengths, self.plays = strengths, Plays(strengths)
        self.ways = [float(comb(cards, picked)) for picked in range(MOST_HIDDEN + 1) for cards in range(50)]
        self.palette = bit(63)
        self.pool = 0
        self.icons = self.sevens_canvas = False
        if not cython.compiled:
            self.takers = [0] * 7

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
        self.plays.fill(palette, icons, sevens_canvas)
        return True

    @cython.nogil
    def plays_reaching(self, rule: Int, strength: Int) -> Word:
        return self.pool & ~self.plays.cards_below(rule, strength)

    @cython.nogil
    def face(self, even: Word, odd: Word, robbed_even: Word, robbed_odd: Word) -> cython.void:
        """The strengths to beat, and those that a 1 has to beat once it has taken a card."""
        self.leading = rules_led(self.even, self.odd, even, odd)
        rule: Int
        for rule in range(7):
            self.takers[rule] = self.plays_reaching(rule, strength_under(even, odd, rule) + 1)
        if robbed_even != even or robbed_odd != odd:
            for rule in range(7):
                robbed: Int = strength_under(robbed_even, robbed_odd, rule)
                ones: Word = THE_ONES & self.plays_reaching(rule, robbed + 1)
                self.takers[rule] = self.takers[rule] & ~THE_ONES | ones
        self.canvas_sevens = self.pool & self.plays.canvas_sevens(even, odd) if self.icons else 0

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
        every: Int = 50 * picked + count_cards(cards)
        lacking: Real = 1
        ways: Real = 1
        rule: Int
        for rule in range(7):
            colour: Word = EACH_BYTE << rule
            taking: Int = count_cards(cards & self.takers[rule] & ~colour)
            setting: Int = count_cards(cards & colour)
            either: Real = self.ways[every - taking] + self.ways[every - setting]
            lacking *= either - self.ways[every - taking - setting]
            ways *= self.ways[every]
        return lacking / ways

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
