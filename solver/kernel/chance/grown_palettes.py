"""A palette with each card added in turn, as rows that have a lane for each card."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.chance.stakes import prize
from solver.kernel.core.bits import EVERY_CARD, GOLDEN_RATIO, bit, byte_at
from solver.kernel.core.native import Buffer, Int, Word, lowest_bit
from solver.kernel.core.storage import zeroed_words
from solver.kernel.core.strengths import Strengths, strength_under

CARD_LANES: Final = 56
GREATEST_LANE: Final = 55  # no card's: it has the greatest strength of its row
LANES_A_RULE: Final = 2 * CARD_LANES  # the strengths under one rule, and then the prizes
GROWN_BITS: Final = 11


@cython.final
@cython.cclass
class GrownPalettes:
    """A cache. The lanes of the palette's own cards hold nothing of use."""

    strengths: Strengths
    keys: Buffer[Word]
    lanes: Buffer[cython.short]

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        self.keys = zeroed_words(1 << GROWN_BITS)
        self.lanes = zeroed_words(7 * LANES_A_RULE << GROWN_BITS - 2).cast("B").cast("h")

    @cython.nogil
    def rows_of(self, palette: Word, rule: Int, stakes: Int) -> Int:
        """Where the two rows begin in `lanes`, until the next call."""
        stake: Word = stakes & 0xFF
        key: Word = palette | stake << 56 | bit(63)
        slot: Int = key * GOLDEN_RATIO >> 64 - GROWN_BITS & (1 << GROWN_BITS) - 1
        if self.keys[slot] != key:
            self.keys[slot] = key
            self.fill(7 * LANES_A_RULE * slot, palette, stakes)
        return (7 * slot + rule) * LANES_A_RULE

    @cython.nogil
    def fill(self, start: Int, palette: Word, stakes: Int) -> cython.void:
        rule: Int
        for rule in range(7):
            self.lanes[start + rule * LANES_A_RULE + GREATEST_LANE] = 0
        cards: Word = EVERY_CARD & ~palette
        while cards:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            self.strengths.measure(palette | bit(card))
            for rule in range(7):
                row: Int = start + rule * LANES_A_RULE
                strength: Int = strength_under(self.strengths.even, self.strengths.odd, rule)
                self.lanes[row + card] = strength
                self.lanes[row + GREATEST_LANE] = max(strength, self.lanes[row + GREATEST_LANE])
                self.lanes[row + CARD_LANES + card] = prize(byte_at(self.strengths.points, rule), stakes)
