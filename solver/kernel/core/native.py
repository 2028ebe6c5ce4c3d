"""The interpreted form of the C types and instructions in `native.pxi` and `native.h`."""

import math
from typing import Any, TypeAlias

# Any, because `Word[4]` is a C array and `Word[::1]` a view of a buffer.
Word: TypeAlias = Any  # 64 bits, unsigned
Int: TypeAlias = Any  # 64 bits, signed
Wide: TypeAlias = Any  # WIDE_BITS bits, signed
Flag: TypeAlias = Any  # a C int that is 0 or 1
Real: TypeAlias = Any  # a C double

WIDE_BITS = 128


def lowest_bit(word: Word) -> Int:
    """The index of the lowest bit of a word that is not 0."""
    return (word & -word).bit_length() - 1


def highest_bit(word: Word) -> Int:
    """The index of the highest bit of a word that is not 0."""
    return word.bit_length() - 1


def low_half(number: Wide) -> Word:
    return number & 0xFFFFFFFFFFFFFFFF


def high_half(number: Wide) -> Word:
    return low_half(number >> 64)


def join_halves(high: Word, low: Word) -> Wide:
    return (high << 64 | low) - (high >> 63 << 128)


def exponential(power: Real) -> Real:
    return math.exp(power)
