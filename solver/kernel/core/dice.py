"""Seeded random choices, the same on every machine."""

import cython

from solver.kernel.core.bits import FULL_WORD, GOLDEN_RATIO, count_cards, scramble
from solver.kernel.core.native import Int, Real, Word, lowest_bit


@cython.final
@cython.cclass
class Dice:
    state: Word  # set it to a seed

    @cython.nogil
    def below(self, count: Int) -> Int:
        self.state = (self.state + GOLDEN_RATIO) & FULL_WORD
        return (scramble(scramble(self.state)) >> 32) * count >> 32

    @cython.nogil
    def fraction(self) -> Real:
        return self.below(1 << 24) * 0.5**24

    @cython.nogil
    def card_of(self, cards: Word) -> Int:
        _skipped: Int
        for _skipped in range(self.below(count_cards(cards))):
            cards &= cards - 1
        return lowest_bit(cards)
