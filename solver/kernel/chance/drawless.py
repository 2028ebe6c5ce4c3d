"""Bounds on a plain duel that follow no draw, so that they hold whichever cards are unseen.

One side is *hopeful*: a draw wins it the round at its present score, which is the most that a draw can
do, since the other seat may pass. The other side never draws. The value of that game is at least the
hopeful side's true value.
"""

from __future__ import annotations

import cython

from solver.kernel.chance.stakes import prize, swap_stakes
from solver.kernel.core.bits import bit, byte_at, cards_coloured
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, rules_led


@cython.nogil
def earns_draw(card: Int, palette_size: Int) -> Flag:
    return card >> 3 >= palette_size


@cython.final
@cython.cclass
class DrawlessSearch:
    strengths: Strengths
    meter: Meter

    def __init__(self, strengths: Strengths, meter: Meter) -> None:
        self.strengths = strengths
        self.meter = meter

    @cython.nogil
    def value(
        self,
        palette: Word,
        hand: Word,
        rival: Word,
        rival_hand: Word,
        rule: Int,
        stakes: Int,
        is_hopeful: Flag,
        alpha: Int,
        beta: Int,
    ) -> Int:
        """The mover's value, clamped to the window. `alpha` is at least what a pass gives it."""
        if not hand or alpha >= beta or not self.meter.enter():
            return alpha
        self.strengths.measure(rival)
        rival_even: Word = self.strengths.even
        rival_odd: Word = self.strengths.odd
        swapped: Int = swap_stakes(stakes)
        unplayed: Word = hand
        while True:  # each card is played in turn, and then none
            played: Word = bit(lowest_bit(unplayed)) if unplayed else 0
            unplayed ^= played
            self.strengths.measure(palette | played)
            points: Word = self.strengths.points
            led: Word = rules_led(self.strengths.even, self.strengths.odd, rival_even, rival_odd)
            stops: Flag = played != 0 and byte_at(led, rule) != 0
            discards: Word = (hand ^ played) & cards_coloured(led)
            while stops or discards:
                kept: Word = hand ^ played
                new_rule: Int = rule
                draws: Flag = False
                if stops:
                    stops = False
                else:
                    card: Int = lowest_bit(discards)
                    discards &= discards - 1
                    kept ^= bit(card)
                    new_rule = card & 7
                    draws = is_hopeful and earns_draw(card, byte_at(points, 7))
                gain: Int = min(beta, prize(byte_at(points, new_rule), stakes))
                if gain > alpha and not draws:
                    gain = -self.value(
                        rival,
                        rival_hand,
                        palette | played,
                        kept,
                        new_rule,
                        swapped,
                        not is_hopeful,
                        -gain,
                        -alpha,
                    )
                if gain >= beta:
                    return beta
                alpha = max(alpha, gain)
            if not played:
                return alpha
