"""Lists and ranks the moves of a `BasicDeal`.

A move is its rank, then three bits each for the rule that follows, the card played and the card
discarded.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

import cython

from solver.kernel.basic.deal import BasicDeal
from solver.kernel.core.bits import bit, byte_at, rule_mask
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import stronger_lanes
from solver.kernel.moves.weights import (
    FOR_DISCARD,
    FOR_DISCARD_NUMBER,
    FOR_LASTING_CARDS,
    FOR_LEADING_CARDS,
    FOR_PLAIN_REPLIES,
    FOR_PLAY,
    FOR_REPLIES,
    ORDERING_FEATURES,
    ORDERING_WEIGHTS,
    scaled_logs,
    weights_by_feature,
)

NO_BIT: Final = 7  # for the card played or discarded
BASE_RANK: Final = 1 << 16  # more than any weights can add or take away
STRANDS: Final = 1 << 26  # the move leaves the replier with none
MOVES_PER_DEPTH: Final = 64


@cython.final
@cython.cclass
class BasicMoves:
    deal: BasicDeal
    stack: Int[2304]  # MOVES_PER_DEPTH for each of 28 cards, 3 passes and a few to spare
    plain_rules: Word  # a mask of the rules under which the last position listed has a play alone
    weights: Int[ORDERING_FEATURES]
    logs: Int[72]
    sizes: Int[128]  # of a byte of cards
    log_sizes: Int[128]

    def __init__(self, deal: BasicDeal) -> None:
        self.deal = deal
        logs = scaled_logs(72)
        self.logs = logs
        self.sizes = [cards.bit_count() for cards in range(128)]
        self.log_sizes = [logs[size] for size in self.sizes]
        if not cython.compiled:
            self.stack = [0] * 2304
        self.adopt(ORDERING_WEIGHTS["basic"])

    def adopt(self, weights: Mapping[int, int]) -> None:
        self.weights = weights_by_feature(weights)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def list_moves(
        self,
        start: Int,
        hands: Word,
        played: Word,
        mover: Int,
        replier: Int,
        rule: Int,
        may_discard: Flag,
        decisive: Int,
    ) -> Int:
        """Push the moves from `stack[start]` on, and return their end. None is worse than a play alone.

        A move that has the bit `decisive` is listed alone, and `plain_rules` is then incomplete.
        """
        end: Int = start
        hand: Int = byte_at(hands, mover)
        own: Int = 256 * mover + byte_at(played, mover)
        their_hand: Int = byte_at(hands, replier)
        theirs: Int = 256 * replier + byte_at(played, replier)
        rival_even: Word = self.deal.even[theirs]
        rival_odd: Word = self.deal.odd[theirs]
        seat: Int
        for seat in range(self.deal.players if self.deal.players > 2 else 0):
            if seat != mover:
                rival_even = stronger_lanes(rival_even, self.deal.even[256 * seat + byte_at(played, seat)])
                rival_odd = stronger_lanes(rival_odd, self.deal.odd[256 * seat + byte_at(played, seat)])
        full: Int = theirs | their_hand
        lasting: Int = self.deal.cards_setting(
            mover, self.deal.rules_led_by(own | hand, self.deal.even[full], self.deal.odd[full])
        )
        self.plain_rules = 0
        plays: Int = hand | 1 << NO_BIT
        while plays:
            play: Int = lowest_bit(plays)
            plays &= plays - 1
            card: Int = 1 << play & 0x7F
            led: Word = rule_mask(self.deal.rules_led_by(own | card, rival_even, rival_odd))
            self.plain_rules |= led if card else 0
            stops: Word = led & bit(rule) if card else 0
            kept: Int = hand ^ card
            leading: Int = self.deal.coloured[256 * mover + led] & kept
            discards: Int = leading & ~self.deal.coloured[256 * mover + stops] if may_discard else 0
            if not (stops or discards):
                continue

            even: Word = self.deal.even[own | card]
            odd: Word = self.deal.odd[own | card]
            flags: Word = self.deal.rules_led_by(theirs, even, odd)
            replies: Int = self.sizes[self.deal.cards_setting(replier, flags) & their_hand]
            plain: Word = 0
            rest: Int = their_hand
            while rest:
                other: Int = rest & -rest
                rest ^= other
                flags = self.deal.rules_led_by(theirs | other, even, odd)
                plain += flags
                replies += self.sizes[self.deal.cards_setting(replier, flags) & (their_hand ^ other)]

            rank: Int = BASE_RANK + (self.weights[FOR_PLAY] if card else 0)
            worth: Int
            move: Int
            if stops:
                worth = self.worth(byte_at(plain, rule), replies, leading, lasting & kept)
                move = (rank + worth) << 9 | rule << 6 | play << 3 | NO_BIT
                if move & decisive:
                    self.stack[start] = move
                    return start + 1
                self.stack[end] = move
                end += 1
            while discards:
                discard: Int = lowest_bit(discards)
                discards &= discards - 1
                spent: Int = self.deal.cards[8 * mover + discard]
                left: Int = kept ^ 1 << discard
                worth = self.worth(byte_at(plain, spent & 7), replies, leading & left, lasting & left)
                worth += self.weights[FOR_DISCARD] + self.weights[FOR_DISCARD_NUMBER] * (spent >> 3)
                move = (rank + worth) << 9 | (spent & 7) << 6 | play << 3 | discard
                if move & decisive:
                    self.stack[start] = move
                    return start + 1
                self.stack[end] = move
                end += 1
        return end

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def worth(self, plain_replies: Int, discard_replies: Int, leading: Int, lasting: Int) -> Int:
        """The last two are kept cards that set a rule: one led now, and one led with all cards played."""
        if plain_replies + discard_replies == 0:
            return STRANDS >> 9
        return (
            self.weights[FOR_REPLIES] * self.logs[plain_replies + discard_replies]
            + self.weights[FOR_PLAIN_REPLIES] * self.logs[plain_replies]
            + self.weights[FOR_LEADING_CARDS] * self.log_sizes[leading]
            + self.weights[FOR_LASTING_CARDS] * self.log_sizes[lasting]
        )

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def take_best(self, start: Int, end: Int) -> Int:
        """Remove the highest-ranked move of `stack[start:end]`; the rest then end one sooner."""
        best: Int = self.stack[end - 1]
        index: Int
        for index in range(start, end - 1):
            other: Int = self.stack[index]
            self.stack[index] = min(other, best)
            best = max(other, best)
        return best
