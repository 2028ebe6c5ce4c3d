"""Weighs hidden hands by how likely each makes a move that was played, and picks worlds by weight."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import FULL_WORD, GOLDEN_RATIO, bit, scramble
from solver.kernel.core.dice import Dice
from solver.kernel.core.move_codes import cards_spent
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word, exponential
from solver.kernel.core.setting import Setting
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.network.chooser import Chooser

MOST_TRIES: Final = 1000  # for a world: with three hands from few cards, most clash


@cython.final
@cython.cclass
class Reader:
    chooser: Chooser
    dice: Dice
    world: Table

    def __init__(self, setting: Setting, chooser: Chooser) -> None:
        self.chooser = chooser
        self.dice = Dice()
        self.world = Table(setting)

    @cython.nogil
    def pick(
        self,
        worlds: Buffer[Word],
        first: Int,
        hands: Buffer[Word],
        levels: Buffer[Real],
        ends: Buffer[Word],
        seed: Word,
    ) -> cython.void:
        """Fill worlds from number `first` on. A world stays empty if no hands fit together.

        Seat `s` has `hands[ends[s] : ends[s + 1]]`, whose `levels` add up their weights to 1. The first
        hand of each world is picked a golden section further on, so any run of worlds is spread evenly.
        """
        index: Int
        seat: Int
        _try: Int
        for index in range(len(worlds) // 4):
            number: Word = first + index
            point: Word = (scramble(scramble(seed)) + number * GOLDEN_RATIO) & FULL_WORD
            level: Real = (point >> 40) * 0.5**24
            self.dice.state = scramble(scramble(seed) ^ point)
            for _try in range(MOST_TRIES):
                held: Word = 0
                clashes: Word = 0
                for seat in range(4):
                    if ends[seat] < ends[seat + 1] and not clashes:
                        worlds[4 * index + seat] = hands[
                            place_of(level, levels, ends[seat], ends[seat + 1] - 1)
                        ]
                        clashes = held & worlds[4 * index + seat]
                        held |= worlds[4 * index + seat]
                        level = self.dice.fraction()
                if not clashes:
                    break
                for seat in range(4):
                    worlds[4 * index + seat] = 0

    @cython.nogil
    def weigh(
        self,
        before: Table,
        secret: Word,
        move: Word,
        hides_draw: Flag,
        care: Real,
        slips: Real,
        hands: Buffer[Word],
        weights: Buffer[Real],
    ) -> cython.void:
        """Take each hidden hand back over its seat's move, and scale its weight by the move's chance."""
        seat: Int = before.mover
        self.world.follow(before, move)
        drew_hidden: Flag = hides_draw and self.world.drawer != NOBODY
        index: Int
        for index in range(len(hands)):
            if drew_hidden:  # any of its hidden cards is as likely to be the one drawn
                hands[index] ^= bit(self.dice.card_of(hands[index]))
            hands[index] |= cards_spent(move) & before.unseen
            if weights[index] > 0 and not self.chooser.meter.halted:
                self.world.copy(before)
                self.world.paused = before.paused
                self.world.hands[seat] = before.hands[seat] | hands[index]
                self.world.hidden[seat] = 0
                self.chooser.look(self.world, secret)
                weights[index] *= self.chance_of(move, care, slips)

    @cython.nogil
    def chance_of(self, played: Word, care: Real, slips: Real) -> Real:
        """A move's odds grow by a factor of e for each 1 / `care` of worth. In `slips` any will do."""
        worth: Real = self.chooser.assess(played, False)
        total: Real = 1
        count: Int = 1
        move: Word = self.chooser.first_move()
        while move:
            if move != played:
                total += exponential(min(care * (self.chooser.assess(move, False) - worth), 50.0))
                count += 1
            move = self.chooser.next_move()
        return (1 - slips) / total + slips / count


@cython.nogil
def place_of(level: Real, levels: Buffer[Real], low: Int, high: Int) -> Int:
    """The first from `low` to `high` that is above the level, by bisection."""
    while low < high:
        middle: Int = (low + high) >> 1
        is_above: Flag = levels[middle] > level
        high = middle if is_above else high
        low = low if is_above else middle + 1
    return low
