"""One card's parts, and what its discard does."""

import cython

from solver.kernel.core.bits import EVERY_CARD, bit
from solver.kernel.core.native import Flag, Int, Word


@cython.nogil
def card_colour(card: Int) -> Int:
    return card & 7


@cython.nogil
def card_row(card: Int) -> Int:
    """Its byte in a set of cards, which is one less than its number."""
    return card >> 3


@cython.nogil
def card_number(card: Int) -> Int:
    return card_row(card) + 1


@cython.nogil
def rule_after(discard: Int, rule: Int) -> Int:
    return rule if discard < 0 else card_colour(discard)


@cython.nogil
def earns_draw(discard: Int, palette_size: Int) -> Flag:
    return card_number(discard) > palette_size


@cython.nogil
def cards_earning_draw(palette_size: Int) -> Word:
    return EVERY_CARD & ~(bit(8 * min(palette_size, 7)) - 1)
