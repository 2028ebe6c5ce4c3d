"""A move as one word. Its rank is in the high bits, so the greatest word is the move to try first.

    bits  63-40  39-33   32-26  25..18  17-12    11-6    5-0
          rank   points  fives  flags   discard  target  played

Cards are stored plus one, so that 0 is none. `fives` are the colours of the 5s played before
`played`: their order changes nothing, so the kernel tries only one. `points` is the mover's score
if the round ended after the move.
"""

from typing import Final

import cython

from solver.game.cards import cards_in, set_of
from solver.game.move import Move
from solver.kernel.core.bits import bit
from solver.kernel.core.card_parts import card_number
from solver.kernel.core.native import Flag, Int, Word

PLAYED: Final = 0
TARGET: Final = 6
DISCARD: Final = 12
TO_CANVAS: Final = 1 << 18
DRAWS: Final = 1 << 19
PASSES: Final = 1 << 20  # alone, or with a losing play
PAUSES: Final = 1 << 21  # a 3 draws an unknown card
STAYS_IN: Final = 1 << 22  # set in every other move, so that `stop` is not 0
SETS_RULE: Final = TO_CANVAS | 63 << DISCARD
FIVES: Final = 26
POINTS: Final = 33
RANK: Final = 40
MIDDLE_RANK: Final = 1 << 22
FIVES_SHIFT: Final = 32  # where the 5s lie in a set of cards
NO_CARD: Final = -1


@cython.nogil
def card_field(card: Int, field: Int) -> Word:
    return (card + 1) << field


@cython.nogil
def card_in(move: Word, field: Int) -> Int:
    stored: Int = move >> field & 63
    return stored - 1


@cython.nogil
def card_set_in(move: Word, field: Int) -> Word:
    """Shifted by one and back, so that a field with no card gives the empty set."""
    return bit(card_in(move, field) + 1) >> 1


@cython.nogil
def plays_three(move: Word) -> Flag:
    return card_number(card_in(move, PLAYED)) == 3


@cython.nogil
def fives_in(move: Word) -> Word:
    return (move >> FIVES & 0x7F) << FIVES_SHIFT


@cython.nogil
def opening_of(move: Word) -> Word:
    """The move without its draw, and without a discard from the hand."""
    ending: Word = DRAWS | 63 << DISCARD
    return move & ~ending


@cython.nogil
def with_discard(opening: Word, card: Int) -> Word:
    """A 7 that moves its target to the canvas has already named the discard."""
    return opening if opening & TO_CANVAS else opening | card_field(card, DISCARD)


@cython.nogil
def points_in(move: Word) -> Int:
    return move >> POINTS & 0x7F


@cython.nogil
def ranked(move: Word, rank: Int) -> Word:
    shifted: Word = MIDDLE_RANK + rank
    return move | shifted << RANK


@cython.nogil
def bare_move(move: Word) -> Word:
    """A listed move as `encode_move` would give it."""
    return move & (bit(POINTS) - 1 ^ PAUSES)


@cython.nogil
def cards_spent(move: Word) -> Word:
    """The cards that a move takes from the hand."""
    return fives_in(move) | card_set_in(move, PLAYED) | card_set_in(move, DISCARD)


def encode_move(move: Move) -> Word:
    """A move's code, with no rank and no points."""
    *chain, played = move.plays or (None,)
    fives: Word = set_of(chain)
    code: Word = (PASSES if move.passes else STAYS_IN) | fives >> FIVES_SHIFT << FIVES
    for card, field in ((played, PLAYED), (move.target, TARGET), (move.discard, DISCARD)):
        code |= card_field(NO_CARD if card is None else card, field)
    return code | (TO_CANVAS if move.to_canvas else 0) | (DRAWS if move.draws else 0)


def decode_move(code: Word) -> Move:
    played: Int = card_in(code, PLAYED)
    target: Int = card_in(code, TARGET)
    discard: Int = card_in(code, DISCARD)
    return Move(
        () if played == NO_CARD else (*cards_in(fives_in(code)), played),
        None if target == NO_CARD else target,
        code & TO_CANVAS != 0,
        None if discard == NO_CARD else discard,
        code & DRAWS != 0,
        passes=code & PASSES != 0,
    )
