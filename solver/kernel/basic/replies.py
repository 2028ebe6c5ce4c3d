"""Counts the moves with which a seat of a `BasicDeal` would beat a palette, under all rules at once."""

from __future__ import annotations

from typing import Annotated

import cython

from solver.kernel.basic.deal import OUT, BasicDeal
from solver.kernel.core.bits import byte_at, byte_sum
from solver.kernel.core.native import (
    Int,
    Lanes,
    Word,
    each_lane,
    lane_bytes,
    lanes_above,
    lanes_added,
    lanes_counted,
    lanes_masked,
)
from solver.kernel.core.slot_moves import NO_SLOT


@cython.final
@cython.cclass
class BasicReplies:
    """Call `prepare` for a seat, then `count` for each palette."""

    # By the slot of the card that the seat plays:
    strengths: Annotated[list[Lanes], 8]
    setters: Annotated[list[Lanes], 8]
    plain: Word  # a count for each rule
    discarding: Int

    def __init__(self) -> None:
        if not cython.compiled:
            self.strengths, self.setters = [0] * 8, [0] * 8

    @cython.nogil
    def prepare(self, deal: BasicDeal, hands: Word, played: Word, seat: Int) -> cython.void:
        hand: Int = 256 * seat + byte_at(hands, seat)
        palette: Int = 256 * seat + byte_at(played, seat)
        slot: Int
        for slot in range(NO_SLOT):
            card: Int = hand & 1 << slot
            self.strengths[slot] = deal.palettes[palette | card | OUT * (card == 0)]
            self.setters[slot] = deal.setters[hand ^ card]
        self.strengths[NO_SLOT] = deal.palettes[palette]
        self.setters[NO_SLOT] = deal.setters[hand]

    @cython.nogil
    def count(self, to_beat: Lanes) -> cython.void:
        discarding: Lanes = lanes_masked(self.setters[NO_SLOT], lanes_above(self.strengths[NO_SLOT], to_beat))
        plain: Lanes = each_lane(0)
        slot: Int
        for slot in range(NO_SLOT):
            led: Lanes = lanes_above(self.strengths[slot], to_beat)
            discarding = lanes_added(discarding, lanes_masked(self.setters[slot], led))
            plain = lanes_counted(plain, led)
        self.plain = lane_bytes(plain)
        self.discarding = byte_sum(lane_bytes(discarding))
