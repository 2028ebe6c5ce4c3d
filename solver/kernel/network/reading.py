"""Deals hidden hands at random, and weighs them by how likely each makes a move that was played."""

from __future__ import annotations

import cython

from solver.kernel.core.bits import bit, count_cards
from solver.kernel.core.dice import Dice
from solver.kernel.core.move_codes import cards_spent
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word, exponential
from solver.kernel.core.setting import Setting
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.network.chooser import Chooser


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
    def deal(self, worlds: Buffer[Word], unseen: Word, sizes: Buffer[Word]) -> cython.void:
        """Fill the empty hands of each world. Where all are empty, no card repeats until few are left.

        Each world is still uniformly random, and together they hold the cards more evenly.
        """
        stock: Word = 0
        needed: Int = sizes[0] + sizes[1] + sizes[2] + sizes[3]
        index: Int
        seat: Int
        for index in range(0, len(worlds), 4):
            dealt: Word = worlds[index] | worlds[index + 1] | worlds[index + 2] | worlds[index + 3]
            if dealt or count_cards(stock) < needed:
                stock = unseen & ~dealt
            for seat in range(4):
                missing: Int = sizes[seat] - count_cards(worlds[index + seat])
                while missing:
                    card: Word = bit(self.dice.card_of(stock))
                    worlds[index + seat] |= card
                    stock ^= card
                    missing -= 1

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
