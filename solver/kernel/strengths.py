"""How strong a palette is under all seven rules, and how palettes compare.

A strength is `64 * matching cards + highest matching card`, or 0 with no matching card. It has a
lane of 16 bits in one of two words: `even` for rules 0, 2, 4 and 6, `odd` for rules 1, 3 and 5.
The top bit of each lane stays clear, so that one subtraction compares every lane of a word.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.bits import EACH_BYTE, GOLDEN_RATIO, bit, byte_at, count_cards
from solver.kernel.native import Int, Word, highest_bit, lowest_bit
from solver.kernel.storage import zeroed_words

LANE_TOPS: Final = 0x8000800080008000
LANE_FILL: Final = 0x7FFF7FFF7FFF7FFF
EVEN_CARDS: Final = 0x7F007F007F00
CARDS_BELOW_FOUR: Final = 0x7F7F7F
MOST_POINTS: Final = 84  # every even card
CACHE_BITS: Final = 13


@cython.cfunc
@cython.nogil
def rules_led(even: Word, odd: Word, rival_even: Word, rival_odd: Word) -> Word:
    """Flags of the rules under which the first strengths are the greater."""
    even_lanes: Word = (even + (LANE_FILL - rival_even)) & LANE_TOPS
    odd_lanes: Word = (odd + (LANE_FILL - rival_odd)) & LANE_TOPS
    return even_lanes >> 15 | odd_lanes >> 7


@cython.cfunc
@cython.nogil
def stronger_lanes(first: Word, second: Word) -> Word:
    """The greater strength of each lane."""
    tops: Word = (first + (LANE_FILL - second)) & LANE_TOPS
    from_first: Word = tops - (tops >> 15)
    return first & from_first | second & ~from_first


@cython.cfunc
@cython.nogil
def rules_scoring(points: Word, least: Int) -> Word:
    """Flags of the rules under which a palette with these points scores at least `least`."""
    margin: Word = 128 - least
    return (points + margin * EACH_BYTE) >> 7 & EACH_BYTE


@cython.cfunc
@cython.nogil
def weigh(matching: Word) -> Word:
    return 64 * count_cards(matching) + highest_bit(matching) if matching else 0


@cython.cfunc
@cython.nogil
def weightier(first: Word, second: Word) -> Word:
    return first if weigh(first) > weigh(second) else second


@cython.cfunc
@cython.nogil
def top_card(cards: Word) -> Word:
    return bit(highest_bit(cards)) if cards else 0


@cython.cfunc
@cython.nogil
def matching_cards(palette: Word, rule: Int) -> Word:
    if rule == 6:
        return top_card(palette)
    if rule == 3:
        return palette & EVEN_CARDS
    if rule == 0:
        return palette & CARDS_BELOW_FOUR
    best: Word = 0
    run: Word = 0
    index: Int
    for index in range(7):
        of_number: Word = palette & 0x7F * bit(8 * index)
        of_colour: Word = palette & EACH_BYTE << index
        if rule == 5:
            best = weightier(best, of_number)
        elif rule == 4:
            best = weightier(best, of_colour)
        elif rule == 2:
            best |= top_card(of_colour)
        else:
            run = run | top_card(of_number) if of_number else 0
            best = weightier(best, run)
    return best


@cython.cfunc
@cython.nogil
def sum_of_numbers(cards: Word) -> Word:
    total: Word = 0
    while cards:
        total += (lowest_bit(cards) >> 3) + 1
        cards &= cards - 1
    return total


@cython.final
@cython.cclass
class Strengths:
    """A cache of palettes. `measure` leaves its answer in `even`, `odd` and `points`."""

    even: Word
    odd: Word
    points: Word  # a byte a rule; the last byte is the number of cards
    slots: Word[::1]  # palette, even, odd, points

    def __init__(self) -> None:
        self.slots = zeroed_words(4 << CACHE_BITS)  # zeros are right for the empty palette

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def measure(self, palette: Word) -> cython.void:
        at: Int = 4 * (palette * GOLDEN_RATIO >> 64 - CACHE_BITS & (1 << CACHE_BITS) - 1)
        if self.slots[at] != palette:
            self.fill(at, palette)
        self.even = self.slots[at + 1]
        self.odd = self.slots[at + 2]
        self.points = self.slots[at + 3]

    @cython.cfunc
    @cython.nogil
    def score(self, palette: Word, rule: Int) -> Int:
        self.measure(palette)
        return byte_at(self.points, rule)

    @cython.cfunc
    @cython.nogil
    def fill(self, at: Int, palette: Word) -> cython.void:
        self.slots[at] = palette
        self.slots[at + 1] = 0
        self.slots[at + 2] = 0
        self.slots[at + 3] = count_cards(palette) * bit(56)
        rule: Int
        for rule in range(7):
            matching: Word = matching_cards(palette, rule)
            self.slots[at + 1 + (rule & 1)] |= weigh(matching) << 16 * (rule >> 1)
            self.slots[at + 3] |= sum_of_numbers(matching) << 8 * rule
