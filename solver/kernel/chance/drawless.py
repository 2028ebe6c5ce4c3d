"""Bounds on a plain duel that follow no draw, so that they hold whichever cards are unseen.

One side is *hopeful*: a draw wins it the round at its present score, which is the most that a draw can
do, since the other seat may pass. The other side never draws. The value of that game is at least the
hopeful side's true value.
"""

from __future__ import annotations

import cython

from solver.kernel.chance.plain_turns import LONGEST_PLAIN_LINE, PlainTurns
from solver.kernel.chance.stakes import prize, swap_stakes
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.strengths import Strengths


@cython.final
@cython.cclass
class DrawlessSearch:
    strengths: Strengths
    meter: Meter
    turns: PlainTurns  # for the first turn of a search

    def __init__(self, strengths: Strengths, meter: Meter) -> None:
        self.strengths = strengths
        self.meter = meter
        self.turns = PlainTurns(strengths, LONGEST_PLAIN_LINE)

    @cython.nogil
    def low(self, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stakes: Int) -> Int:
        """The mover's value against a hopeful rival."""
        passing: Int = -prize(self.strengths.score(rival, rule), swap_stakes(stakes))
        return self.value(
            self.turns, palette, hand, rival, rival_hand, rule, stakes, False, passing, MOST_POINTS
        )

    @cython.nogil
    def value(
        self,
        turn: PlainTurns,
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
        turn.begin(palette, hand, rival, rule)
        if is_hopeful:  # draws need no search, and often leave nothing to search for
            alpha = max(alpha, min(beta, turn.best_draw(stakes)))
        while alpha < beta and turn.next_turn():
            gain: Int = min(beta, turn.gain(stakes))
            if gain > alpha and not (is_hopeful and turn.may_draw):
                gain = self.value_after(turn, rival, rival_hand, stakes, is_hopeful, alpha, gain)
            alpha = max(alpha, gain)
        return alpha

    @cython.nogil
    def value_after(
        self, turn: PlainTurns, rival: Word, its_hand: Word, stakes: Int, hopes: Flag, alpha: Int, beta: Int
    ) -> Int:
        """The same, once the mover has taken this turn and has not drawn."""
        swapped: Int = swap_stakes(stakes)
        return -self.value(
            turn.later, rival, its_hand, turn.palette, turn.hand, turn.rule, swapped, not hopes, -beta, -alpha
        )
