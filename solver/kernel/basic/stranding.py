"""Finds a move of a `BasicDeal` that leaves another seat with no reply, without listing either's moves."""

from __future__ import annotations

import cython

from solver.kernel.basic.deal import BasicDeal
from solver.kernel.core.bits import EACH_BYTE, byte_at, lowest_byte
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.native import (
    Int,
    Lanes,
    Word,
    each_lane,
    lane_bits,
    lanes_above,
    lanes_masked,
    lanes_max,
    lowest_bit,
)
from solver.kernel.core.slot_moves import NO_SLOT, slot_move


@cython.nogil
def stranding_move(deal: BasicDeal, hands: Word, played: Word, mover: Int, replier: Int, rule: Int) -> Int:
    """A move without its rank, or -1. The seats that move before the replier are taken to pass."""
    none: Lanes = each_lane(0)
    their_hand: Int = 256 * replier + byte_at(hands, replier)
    theirs: Int = 256 * replier + byte_at(played, replier)
    staying: Lanes = deal.strongest_between(played, replier, mover)
    to_beat: Lanes = lanes_max(staying, deal.strongest_between(played, mover, replier))
    after_discard: Lanes = none  # the replier's best under each rule that it can then set
    slot: Int
    card: Int
    strengths: Lanes
    for slot in range(8):  # an empty slot stands for no play, so that nothing branches
        card = their_hand & 1 << slot
        strengths = deal.palettes[theirs | card]
        to_beat = lanes_max(to_beat, strengths)
        settable: Lanes = lanes_above(deal.setters[their_hand ^ card], none)
        after_discard = lanes_max(after_discard, lanes_masked(strengths, settable))
    after_discard = lanes_masked(after_discard, lanes_above(after_discard, staying))

    hand: Int = 256 * mover + byte_at(hands, mover)
    own: Int = 256 * mover + byte_at(played, mover)
    endings: Word = 0  # for each slot, a mask of the rules under which its play strands
    for slot in range(8):
        card = hand & 1 << slot
        strengths = deal.palettes[own | card]
        won_and_lost: Word = lane_bits(lanes_above(strengths, to_beat), lanes_above(after_discard, strengths))
        rules: Word = deal.colours[hand ^ card] | card >> slot << rule
        endings |= (won_and_lost & rules if won_and_lost < 256 else 0) << 8 * slot
    if not endings:
        return -1
    alone: Word = endings & deal.slots_of[hand & 0x7F] & EACH_BYTE << rule
    if alone:
        return slot_move(0, rule, lowest_byte(alone), NO_SLOT)
    play: Int = NO_SLOT if byte_at(endings, NO_SLOT) else lowest_byte(endings)
    discard: Int = lowest_bit(deal.coloured[256 * mover + byte_at(endings, play)] & hand & ~(1 << play))
    return slot_move(0, card_colour(deal.cards[8 * mover + discard]), play, discard)
