"""A basic deal with hands of up to seven, renumbered so that a whole position is two small words.

Without draws or icons, a palette is its first cards plus a subset of the first hand. Each seat has
a byte in `hands` and in `played`, with a bit for each card of that hand, so the strengths of every
palette that can arise fit in a small table. In `played`, a seat that is out has the byte OUT.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import bit, count_cards, rule_mask
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, rules_led
from solver.kernel.core.table import Table

OUT: Final = 0x80
LARGEST_BASIC_HAND: Final = 7
NO_PALETTE: Final = 1 << 63


@cython.final
@cython.cclass
class BasicDeal:
    strengths: Strengths
    first_hands: Word[4]
    first_palettes: Word[4]
    cards: Int[32]  # by 8 * seat + bit
    # By 256 * seat + a byte:
    even: Word[1024]  # of `played`: strengths
    odd: Word[1024]
    coloured: Int[1024]  # of rules: the cards that set them
    players: Int
    hands: Word
    played: Word

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        if not cython.compiled:
            self.first_hands, self.first_palettes, self.cards = [0] * 4, [0] * 4, [0] * 32
            self.even, self.odd, self.coloured = [0] * 1024, [0] * 1024, [0] * 1024

    @cython.cfunc
    def forget(self) -> cython.void:
        seat: Int
        for seat in range(4):
            self.first_hands[seat] = 0
            self.first_palettes[seat] = NO_PALETTE

    @cython.cfunc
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

    @cython.cfunc
    @cython.nogil
    def to_bits(self, seat: Int, cards: Word) -> Word:
        bits: Word = 0
        while cards:
            bits |= bit(8 * seat + count_cards(self.first_hands[seat] & bit(lowest_bit(cards)) - 1))
            cards &= cards - 1
        return bits

    @cython.cfunc
    @cython.nogil
    def to_cards(self, bits: Word) -> Word:
        cards: Word = 0
        while bits:
            cards |= bit(self.cards[lowest_bit(bits)])
            bits &= bits - 1
        return cards

    @cython.cfunc
    @cython.nogil
    def renumber(self, seat: Int, hand: Word, palette: Word) -> cython.void:
        self.first_hands[seat] = hand
        self.first_palettes[seat] = palette
        first: Int = 256 * seat
        size: Int = count_cards(hand)
        index: Int
        for index in range(7):
            self.coloured[first + (1 << index)] = 0
        for index in range(size):
            card: Int = lowest_bit(hand)
            hand &= hand - 1
            self.cards[8 * seat + index] = card
            self.coloured[first + (1 << (card & 7))] |= 1 << index
        subset: Int
        for subset in range(1, 128):
            self.coloured[first + subset] = (
                self.coloured[first + (subset & subset - 1)] | self.coloured[first + (subset & -subset)]
            )
        for index in range(1 << size):  # in Gray code order: each palette is one card from the last
            if index:
                palette ^= bit(self.cards[8 * seat + lowest_bit(index)])
            self.strengths.measure(palette)
            self.even[first + (index ^ index >> 1)] = self.strengths.even
            self.odd[first + (index ^ index >> 1)] = self.strengths.odd

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def rules_led_by(self, palette: Int, rival_even: Word, rival_odd: Word) -> Word:
        """Flags of the rules that a palette, given as an index of `even` and `odd`, leads."""
        return rules_led(self.even[palette], self.odd[palette], rival_even, rival_odd)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def cards_setting(self, seat: Int, flags: Word) -> Int:
        return self.coloured[256 * seat + rule_mask(flags)]
