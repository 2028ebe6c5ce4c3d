"""A basic deal with hands of up to seven, renumbered so that a whole position is two small words.

Without draws or icons, a palette is its first cards plus a subset of the first hand. Each seat has
a byte in `hands` and in `played`, with a bit for each card of that hand, so the strengths of every
palette that can arise fit in a small table. In `played`, a seat that is out has the byte OUT.
"""

from __future__ import annotations

from functools import cache
from typing import Annotated, Final

import cython

from solver.kernel.core.bits import EACH_BYTE, bit, bits_at, byte_at, count_cards
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.native import (
    Flag,
    Int,
    Lanes,
    Word,
    each_lane,
    interleaved,
    lane_bits,
    lanes_above,
    lanes_added,
    lanes_max,
    lowest_bit,
)
from solver.kernel.core.strengths import (
    CARDS_BELOW_FOUR,
    EVEN_CARDS,
    Strengths,
    lane_start,
    longest_run,
    top_of_each_colour,
    weigh,
)
from solver.kernel.core.table import Table

OUT: Final = 0x80
NO_PALETTE: Final = 1 << 63


@cython.nogil
def seat_beside(played: Word, seat: Int, step: Int) -> Int:
    """The nearest seat that is in: after it if `step` is 1, before it if -1."""
    seat = (seat + step) & 3
    while byte_at(played, seat) & OUT:
        seat = (seat + step) & 3
    return seat


@cache
def bytes_for_bits() -> list[int]:
    return [sum(255 << 8 * at for at in range(7) if cards >> at & 1) for cards in range(128)]


@cython.final
@cython.cclass
class BasicDeal:
    strengths: Strengths
    first_hands: Annotated[list[Word], 4]
    first_palettes: Annotated[list[Word], 4]
    cards: Annotated[list[Int], 32]  # by 8 * seat + bit
    # By 256 * seat + a byte:
    palettes: Annotated[list[Lanes], 1024]  # of `played`: the strength under each rule
    setters: Annotated[list[Lanes], 1024]  # of `hands`: how many of the cards set each rule
    colours: Annotated[list[cython.uchar], 1024]  # of `hands`: a mask of the rules that the cards set
    coloured: Annotated[list[cython.uchar], 1024]  # of rules: the cards that set them
    # By a byte of the seat last renumbered:
    subsets: Annotated[list[Word], 128]  # the palette
    gains: Annotated[list[Lanes], 128]  # its strengths from the card being added and those that match it
    one_under: Annotated[list[Lanes], 8]  # by rule: 1 in its lane
    slots_of: Annotated[list[Word], 128]  # by a byte of cards: a full byte for each
    players: Int
    hands: Word
    played: Word

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        if not cython.compiled:
            self.first_hands, self.first_palettes, self.cards = [0] * 4, [0] * 4, [0] * 32
            self.palettes, self.setters, self.colours, self.coloured = ([0] * 1024 for _ in range(4))
            self.subsets, self.gains, self.one_under = [0] * 128, [0] * 128, [0] * 8
        self.slots_of = bytes_for_bits()
        rule: Int
        for rule in range(8):
            lane: Word = bit(lane_start(rule))
            self.one_under[rule] = interleaved(0, lane) if rule & 1 else interleaved(lane, 0)

    @cython.cfunc
    def forget(self) -> cython.void:
        seat: Int
        for seat in range(4):
            self.first_hands[seat] = 0
            self.first_palettes[seat] = NO_PALETTE

    @cython.nogil
    def load(self, table: Table) -> Flag:
        """Set `hands` and `played`. True if cards were renumbered, so that the memo no longer applies."""
        renumbered: Flag = False
        self.players = table.setting.players
        self.hands = 0
        self.played = 0
        seat: Int
        for seat in range(4):
            if not table.is_in(seat):
                self.played |= OUT * bit(8 * seat)
                continue
            hand: Word = table.hands[seat]
            added: Word = table.palettes[seat] ^ self.first_palettes[seat]
            if (hand | added) & ~self.first_hands[seat]:
                self.renumber(seat, hand, table.palettes[seat])
                renumbered = True
                added = 0
            self.hands |= self.to_bits(seat, hand)
            self.played |= self.to_bits(seat, added)
        return renumbered

    @cython.nogil
    def to_bits(self, seat: Int, cards: Word) -> Word:
        bits: Word = 0
        while cards:
            bits |= bit(8 * seat + count_cards(self.first_hands[seat] & bit(lowest_bit(cards)) - 1))
            cards &= cards - 1
        return bits

    @cython.nogil
    def to_cards(self, bits: Word) -> Word:
        cards: Word = 0
        while bits:
            cards |= bit(self.cards[lowest_bit(bits)])
            bits &= bits - 1
        return cards

    @cython.nogil
    def renumber(self, seat: Int, hand: Word, palette: Word) -> cython.void:
        self.first_hands[seat] = hand
        self.first_palettes[seat] = palette
        first: Int = 256 * seat
        size: Int = count_cards(hand)
        index: Int
        for index in range(7):
            self.coloured[first + (1 << index)] = 0
        self.strengths.measure(palette)
        self.palettes[first] = interleaved(self.strengths.even, self.strengths.odd)
        self.subsets[0] = palette
        for index in range(size):
            card: Int = lowest_bit(hand)
            hand &= hand - 1
            self.cards[8 * seat + index] = card
            self.coloured[first + (1 << card_colour(card))] |= 1 << index
            self.add_card(seat, index)
        subset: Int
        for index in range(7):
            setting: cython.uchar = self.coloured[first + (1 << index)]
            for subset in range(first, first + (1 << index)):
                self.coloured[subset + (1 << index)] = self.coloured[subset] | setting

    @cython.nogil
    def add_card(self, seat: Int, index: Int) -> cython.void:
        """Double the tables. The card is above the hand's earlier ones, so those add only to its count."""
        first: Int = 256 * seat
        card: Int = self.cards[8 * seat + index]
        palette: Word = self.subsets[0] | bit(card)
        colour: Word = EACH_BYTE << card_colour(card)
        number: Word = 0x7F * bit(card & 56)
        even: Word = EVEN_CARDS if bit(card) & EVEN_CARDS else 0
        low: Word = CARDS_BELOW_FOUR if bit(card) & CARDS_BELOW_FOUR else 0
        self.gains[0] = interleaved(
            weigh(palette & low) | weigh(palette & colour) << 32 | weigh(bit(card)) << 48,
            weigh(palette & even) << 16 | weigh(palette & number) << 32,
        )
        lower: Int
        subset: Int
        for lower in range(index):
            other: Int = self.cards[8 * seat + lower]
            step: Lanes = interleaved(
                bits_at(low, other, 1) << 6 | bits_at(colour, other, 1) << 38,
                bits_at(even, other, 1) << 22 | bits_at(number, other, 1) << 38,
            )
            for subset in range(1 << lower):
                self.gains[subset + (1 << lower)] = lanes_added(self.gains[subset], step)
        added: Int = 1 << index
        for subset in range(added):
            palette = self.subsets[subset] | bit(card)
            self.subsets[added + subset] = palette
            rest: Lanes = interleaved(weigh(top_of_each_colour(palette)) << 16, weigh(longest_run(palette)))
            self.palettes[first + added + subset] = lanes_max(
                self.palettes[first + subset], lanes_added(self.gains[subset], rest)
            )
            setters: Lanes = lanes_added(self.setters[first + subset], self.one_under[card_colour(card)])
            self.setters[first + added + subset] = setters
            self.colours[first + added + subset] = self.colours[first + subset] | 1 << card_colour(card)

    @cython.nogil
    def rules_led_by(self, palette: Int, rival: Lanes) -> Word:
        """A mask of the rules that a palette, given as an index of `palettes`, leads."""
        return lane_bits(lanes_above(self.palettes[palette], rival), each_lane(0))

    @cython.nogil
    def strongest_between(self, played: Word, first: Int, last: Int) -> Lanes:
        """Under each rule, of the seats that move after one seat and before another."""
        strongest: Lanes = each_lane(0)
        step: Int
        if self.players > 2:
            for step in range(1, 3):
                seat: Int = (first + step) & 3
                cards: Int = byte_at(played, seat) if step < (last - first) & 3 else OUT
                strongest = lanes_max(strongest, self.palettes[256 * seat + cards])
        return strongest
