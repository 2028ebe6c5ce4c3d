"""How strong a palette is under all seven rules, and how palettes compare.

A strength is `64 * matching cards + highest matching card`, or 0 with no matching card. It has a
lane of 16 bits in one of two words: `even` for rules 0, 2, 4 and 6, `odd` for rules 1, 3 and 5.
The top bit of each lane stays clear, so that one subtraction compares every lane of a word.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import (
    EACH_BYTE,
    GOLDEN_RATIO,
    bit,
    bits_at,
    byte_at,
    byte_sum,
    bytes_reaching,
    count_by_number,
    count_cards,
)
from solver.kernel.core.native import (
    Buffer,
    Int,
    Lanes,
    Word,
    each_lane,
    highest_bit,
    interleaved,
    lane_bytes,
    lanes_above,
    lanes_counted,
)
from solver.kernel.core.storage import zeroed_words

LANE_TOPS: Final = 0x8000800080008000
LANE_FILL: Final = 0x7FFF7FFF7FFF7FFF
ONE_MORE_CARD: Final = 0x0040004000400040  # added to strengths
EVEN_CARDS: Final = 0x7F007F007F00
CARDS_BELOW_FOUR: Final = 0x7F7F7F
BYTE_INDICES: Final = 0x06050403020100
NUMBERS_REVERSED: Final = 0x01020304050607
CACHE_BITS: Final = 13


@cython.nogil
def lane_start(rule: Int) -> Int:
    """The lowest bit of a rule's lane, in `even` or `odd`."""
    return 16 * (rule >> 1)


@cython.nogil
def strength_under(even: Word, odd: Word, rule: Int) -> Int:
    return bits_at(odd if rule & 1 else even, lane_start(rule), 16)


@cython.nogil
def matching_count(strength: Int) -> Int:
    return strength >> 6


@cython.nogil
def top_matching_card(strength: Int) -> Int:
    return strength & 63


@cython.nogil
def rules_led(even: Word, odd: Word, rival_even: Word, rival_odd: Word) -> Word:
    """Flags of the rules under which the first strengths are the greater."""
    even_tops: Word = (even + (LANE_FILL - rival_even)) & LANE_TOPS
    odd_tops: Word = (odd + (LANE_FILL - rival_odd)) & LANE_TOPS
    return even_tops >> 15 | odd_tops >> 7


@cython.nogil
def flags_above(first: Lanes, second: Lanes) -> Word:
    """`rules_led`, for strengths that have a lane for each rule."""
    return lane_bytes(lanes_counted(each_lane(0), lanes_above(first, second)))


@cython.nogil
def stronger_lanes(first: Word, second: Word) -> Word:
    """The greater strength of each lane."""
    tops: Word = (first + (LANE_FILL - second)) & LANE_TOPS
    from_first: Word = tops - (tops >> 15)
    return first & from_first | second & ~from_first


@cython.nogil
def even_lanes(rules: Word) -> Word:
    """A mask of the lanes in `even` of the flagged rules."""
    return (rules & LANE_TOPS >> 15) * 0xFFFF


@cython.nogil
def odd_lanes(rules: Word) -> Word:
    return even_lanes(rules >> 8)


@cython.nogil
def weigh(matching: Word) -> Word:
    return 64 * count_cards(matching) + highest_bit(matching) if matching else 0


@cython.nogil
def sum_of_numbers(cards: Word) -> Word:
    return count_by_number(cards) * NUMBERS_REVERSED >> 48 & 0xFF


@cython.nogil
def largest_of_one_number(palette: Word) -> Word:
    """This and the next three take a palette that is not empty, and give its matching cards."""
    counts: Word = count_by_number(palette) << 3 | BYTE_INDICES
    best: Int = 0
    index: Int
    for index in range(7):
        best = max(best, byte_at(counts, index))
    return palette & 0x7F * bit(8 * (best & 7))


@cython.nogil
def largest_of_one_colour(palette: Word) -> Word:
    best: Int = 0
    colour: Int
    for colour in range(7):
        cards: Word = palette >> colour & EACH_BYTE
        best = max(best, 64 * byte_sum(cards) + highest_bit(cards | 1) + colour)
    return palette & EACH_BYTE << (best & 7)


@cython.nogil
def top_of_each_colour(palette: Word) -> Word:
    below_another: Word = palette >> 8
    below_another |= below_another >> 8
    below_another |= below_another >> 16
    return palette & ~(below_another | below_another >> 32)


@cython.nogil
def longest_run(palette: Word) -> Word:
    """The run's top card, and a violet of each lower number: the same strength and points."""
    ends: Word = bytes_reaching(palette, 1)  # of runs of one card, then two, and so on
    lower: Int = 0
    while ends & ends << 8:
        ends &= ends << 8
        lower += 8
    top: Int = highest_bit(ends)
    return bit(highest_bit(palette & 0x7F * bit(top))) | (bit(top) - bit(top - lower)) & EACH_BYTE


@cython.final
@cython.cclass
class Strengths:
    """A cache of palettes. `measure` leaves its answer in `even`, `odd` and `points`."""

    even: Word
    odd: Word
    points: Word  # a byte a rule; the last byte is the number of cards
    slots: Buffer[Word]  # palette, even, odd, points

    def __init__(self) -> None:
        self.slots = zeroed_words(4 << CACHE_BITS)  # zeros are right for the empty palette

    @cython.nogil
    def measure(self, palette: Word) -> cython.void:
        at: Int = 4 * (palette * GOLDEN_RATIO >> 64 - CACHE_BITS & (1 << CACHE_BITS) - 1)
        if self.slots[at] != palette:
            self.fill(at, palette)
        self.even = self.slots[at + 1]
        self.odd = self.slots[at + 2]
        self.points = self.slots[at + 3]

    @cython.nogil
    def lanes(self) -> Lanes:
        """The strengths last measured, with a lane for each rule."""
        return interleaved(self.even, self.odd)

    @cython.nogil
    def score(self, palette: Word, rule: Int) -> Int:
        self.measure(palette)
        return byte_at(self.points, rule)

    @cython.nogil
    def fill(self, at: Int, palette: Word) -> cython.void:
        self.slots[at] = palette
        self.even = self.odd = 0
        self.points = count_cards(palette) * bit(56)
        if palette:
            self.add_rule(0, palette & CARDS_BELOW_FOUR)
            self.add_rule(1, longest_run(palette))
            self.add_rule(2, top_of_each_colour(palette))
            self.add_rule(3, palette & EVEN_CARDS)
            self.add_rule(4, largest_of_one_colour(palette))
            self.add_rule(5, largest_of_one_number(palette))
            self.add_rule(6, bit(highest_bit(palette)))
        self.slots[at + 1] = self.even
        self.slots[at + 2] = self.odd
        self.slots[at + 3] = self.points

    @cython.nogil
    def add_rule(self, rule: Int, matching: Word) -> cython.void:
        if rule & 1:
            self.odd |= weigh(matching) << lane_start(rule)
        else:
            self.even |= weigh(matching) << lane_start(rule)
        self.points |= sum_of_numbers(matching) << 8 * rule
