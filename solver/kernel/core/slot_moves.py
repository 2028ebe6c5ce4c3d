"""A move of a hand that is renumbered into a byte, as in the basic search and the family search.

A card's *slot* is its bit there. A move is its rank, then three bits each for the rule that follows, the
slot played and the slot discarded.
"""

from typing import Final

import cython

from solver.kernel.core.bits import bit
from solver.kernel.core.native import Int, Word

NO_SLOT: Final = 7


@cython.nogil
def slot_move(rank: Int, rule: Int, play: Int, discard: Int) -> Int:
    return rank << 9 | rule << 6 | play << 3 | discard


@cython.nogil
def rule_left_by(move: Int) -> Int:
    return move >> 6 & 7


@cython.nogil
def played_slot(move: Int) -> Int:
    return move >> 3 & 7


@cython.nogil
def discarded_slot(move: Int) -> Int:
    return move & 7


@cython.nogil
def slot_bit(slot: Int) -> Word:
    """0 for NO_SLOT."""
    return bit(slot) & 0x7F


@cython.nogil
def slots_spent(move: Int) -> Word:
    return slot_bit(played_slot(move)) | slot_bit(discarded_slot(move))
