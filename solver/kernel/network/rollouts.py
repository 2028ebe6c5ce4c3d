"""Plays on after each move in the same worlds, with every seat choosing from its own view."""

from __future__ import annotations

import cython

from solver.kernel.core.bits import scramble
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word, lowest_bit
from solver.kernel.core.setting import Setting
from solver.kernel.core.table import Table
from solver.kernel.network.chooser import Chooser
from solver.kernel.network.playout import Playout
from solver.kernel.network.shape import OUTLOOK_SIZE


@cython.final
@cython.cclass
class Rollouts:
    chooser: Chooser
    playout: Playout
    world: Table
    viewer: Int
    turns: Int

    def __init__(self, setting: Setting, chooser: Chooser) -> None:
        self.chooser = chooser
        self.playout = Playout(setting)
        self.world = Table(setting)

    @cython.nogil
    def add_up(
        self,
        root: Table,
        secret: Word,
        moves: Buffer[Word],
        worlds: Buffer[Word],
        seed: Word,
        totals: Buffer[Real],
    ) -> cython.void:
        """Add each move's outlook in each world to `totals`.

        A world is the hidden cards of four seats. A move of 0 leaves the choice to the mover.
        """
        index: Int
        seat: Int
        move: Int
        field: Int
        for index in range(len(worlds) // 4):
            self.world.copy(root)
            self.world.paused = root.paused
            for seat in range(4):
                self.world.hands[seat] = root.hands[seat] | worlds[4 * index + seat]
                self.world.unseen &= ~worlds[4 * index + seat]
                self.world.hidden[seat] = 0
            for move in range(len(moves)):
                self.playout.begin(self.world, secret, scramble(scramble(seed) ^ index))
                if moves[move]:
                    self.playout.play(moves[move])
                self.play_on(self.viewer, root.unseen, self.turns)
                if self.chooser.meter.halted:
                    return
                for field in range(OUTLOOK_SIZE):
                    totals[OUTLOOK_SIZE * move + field] += self.chooser.evaluator.outlook[field]

    @cython.nogil
    def play_on(self, viewer: Int, unseen: Word, turns: Int) -> cython.void:
        """Leave the viewer's outlook after so many more turns of its own, or at the end of the round."""
        while not self.playout.table.is_over() and (
            self.playout.table.is_in(viewer) or self.world.setting.scoring
        ):
            is_viewer: Flag = self.playout.table.mover == viewer
            self.chooser.meter.enter()
            self.chooser.look(
                self.playout.table, self.playout.secret & unseen if is_viewer else self.playout.secret
            )
            move: Word = self.chooser.best_move()
            turns -= is_viewer and not self.playout.table.paused
            if turns == 0 or self.chooser.meter.halted:
                self.chooser.assess(move, True)
                return
            self.playout.play(move)
        self.chooser.evaluator.settle(
            self.playout.table, viewer, lowest_bit(self.playout.table.seats_in), True
        )
