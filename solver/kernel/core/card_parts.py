"""A card's colour and number, in the layout of `solver.game.cards`."""

import cython

from solver.kernel.core.native import Int


@cython.cfunc
@cython.nogil
def card_colour(card: Int) -> Int:
    return card & 7


@cython.cfunc
@cython.nogil
def card_row(card: Int) -> Int:
    """Its number less one: the byte that holds it in a set of cards."""
    return card >> 3
