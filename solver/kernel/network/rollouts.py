"""Plays on after each move in the same worlds, with every seat choosing from its own view."""

from __future__ import annotations

import cython

from solver.kernel.core.bits import scramble
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word, lowest_bit
from solver.kernel.core.setting import Setting
from solver.kernel.core.table import Table
from solver.kernel.network.chooser import Chooser
from solver.kernel.network.line import Line
from solver.kernel.network.shape import OUTLOOK_SIZE


@cython.final
@cython.cclass
class Rollouts:
    chooser: Chooser
    line: Line
    world: Table
    viewer: Int
    turns: Int

    def __init__(self, setting: Setting, chooser: Chooser) -> None:
        self.chooser = chooser
        self.line = Line(setting)
        self.world = Table(setting)

    @cython.cfunc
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
        for index in range(len(worlds) >> 2):
            self.world.copy(root)
            self.world.paused = root.paused
            for seat in range(4):
                self.world.hands[seat] = root.hands[seat] | worlds[4 * index + seat]
                self.world.unseen &= ~worlds[4 * index + seat]
                self.world.hidden[seat] = 0
            for move in range(len(moves)):
                self.line.begin(self.world, secret, scramble(scramble(seed) ^ index))
                if moves[move]:
                    self.line.play(moves[move])
                self.play_on(self.viewer, root.unseen, self.turns)
                if self.chooser.meter.halted:
                    return
                for field in range(OUTLOOK_SIZE):
                    totals[OUTLOOK_SIZE * move + field] += self.chooser.evaluator.outlook[field]

    @cython.cfunc
    @cython.nogil
    def play_on(self, viewer: Int, unseen: Word, turns: Int) -> cython.void:
        """Leave the viewer's outlook after so many more turns of its own, or at the end of the round."""
        while not self.line.table.is_over() and (self.line.table.is_in(viewer) or self.world.setting.scoring):
            is_viewer: Flag = self.line.table.mover == viewer
            self.chooser.meter.enter()
            self.chooser.look(self.line.table, self.line.secret & unseen if is_viewer else self.line.secret)
            move: Word = self.chooser.best_move()
            turns -= is_viewer and not self.line.table.paused
            if turns == 0 or self.chooser.meter.halted:
                self.chooser.assess(move, True)
                return
            self.line.play(move)
        self.chooser.evaluator.settle(self.line.table, viewer, lowest_bit(self.line.table.seats_in), True)
