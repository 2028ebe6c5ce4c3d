"""Sets of cards and of rules as words.

Cards are laid out as in `solver.game.cards`. A set of rules is either a mask of seven bits or *flags*,
with rule `r` at bit `8 * r`. Flags can be added up, which counts for all seven rules at once.
"""

from typing import Final

import cython

from solver.kernel.core.native import Flag, Int, Word, lowest_bit

FULL_WORD: Final = 0xFFFFFFFFFFFFFFFF
EACH_BYTE: Final = 0x01010101010101  # as cards, the violets; as flags, every rule
EVERY_CARD: Final = 0x7F * EACH_BYTE
ALL_RULES: Final = 0x7F
FLAG_GATHERER: Final = 0x0102040810204080
FLAG_SPREADER: Final = 0x040810204081
GOLDEN_RATIO: Final = 0x9E3779B97F4A7C15
ALTERNATE_BITS: Final = 0x5555555555555555
ALTERNATE_PAIRS: Final = 0x3333333333333333
ALTERNATE_NIBBLES: Final = 0x0F0F0F0F0F0F0F0F


@cython.nogil
def bit(index: Int) -> Word:
    one: Word = 1
    return one << index


@cython.nogil
def byte_at(word: Word, index: Int) -> Int:
    return word >> 8 * index & 0xFF


@cython.nogil
def lowest_byte(word: Word) -> Int:
    """The index of the lowest byte that is not 0."""
    return lowest_bit(word) >> 3


@cython.nogil
def has_bit(word: Word, index: Int) -> Flag:
    return word >> index & 1 != 0


@cython.nogil
def bits_at(word: Word, lowest: Int, count: Int) -> Int:
    return word >> lowest & bit(count) - 1


@cython.nogil
def bytes_reaching(counts: Word, least: Int) -> Word:
    """Flags of the bytes that hold at least `least`."""
    margin: Word = 128 - least
    return (counts + margin * EACH_BYTE) >> 7 & EACH_BYTE


@cython.nogil
def byte_sum(word: Word) -> Int:
    """The sum of seven bytes, which must be below 256."""
    return word * EACH_BYTE >> 48 & 0xFF


@cython.nogil
def count_by_number(cards: Word) -> Word:
    """In each byte, how many of its bits are set."""
    cards -= cards >> 1 & ALTERNATE_BITS
    cards = (cards & ALTERNATE_PAIRS) + (cards >> 2 & ALTERNATE_PAIRS)
    return (cards + (cards >> 4)) & ALTERNATE_NIBBLES


@cython.nogil
def count_cards(cards: Word) -> Int:
    """In the form that compilers know, so that it is one instruction where the processor has that."""
    return (count_by_number(cards) * (EACH_BYTE << 8 | 1) & FULL_WORD) >> 56


@cython.nogil
def count_colours(cards: Word) -> Word:
    """In the byte of each rule, how many of the cards set it."""
    counts: Word = 0
    number: Int
    for number in range(7):
        counts += (cards >> 8 * number & ALL_RULES) * FLAG_SPREADER & EACH_BYTE
    return counts


@cython.nogil
def rule_mask(flags: Word) -> Word:
    return flags * FLAG_GATHERER >> 56 & ALL_RULES


@cython.nogil
def cards_coloured(flags: Word) -> Word:
    """Every card that sets one of these rules."""
    return rule_mask(flags) * EACH_BYTE


@cython.nogil
def colour_mask(cards: Word) -> Word:
    """A mask of the rules that these cards can set."""
    cards |= cards >> 32
    cards |= cards >> 16
    return (cards | cards >> 8) & ALL_RULES


@cython.nogil
def colours_in(cards: Word) -> Word:
    """The same as flags."""
    return colour_mask(cards) * FLAG_SPREADER & EACH_BYTE


@cython.nogil
def scramble(word: Word) -> Word:
    """A hash whose high bits depend on every bit of the word."""
    return (word ^ word >> 29) * GOLDEN_RATIO & FULL_WORD
