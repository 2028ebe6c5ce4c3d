"""Plays on after a move in many worlds, with every seat choosing from its own view."""

from __future__ import annotations

from typing import Annotated

import cython

from solver.kernel.core.move_codes import PASSES
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word, lowest_bit
from solver.kernel.core.setting import Setting
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.network.choices import Choices
from solver.kernel.network.chooser import Chooser
from solver.kernel.network.playout import Playout
from solver.kernel.network.shape import OUTLOOK_SIZE, STAGES
from solver.kernel.network.shuffle import Shuffle


@cython.final
@cython.cclass
class Rollouts:
    """A rollout notes the viewer's outlook at each of its first turns, and at the end. These are its stages.

    A world is the hidden cards of four seats. Empty hands and all draws come from `shuffle`.
    """

    chooser: Chooser
    choices: Choices
    shuffle: Shuffle
    playout: Playout
    world: Table
    viewer: Int
    stages: Int  # a rollout is cut short after so many
    totals: Buffer[Real]  # the sum of the outlooks at each stage
    dealt_slots: Int
    draws: Annotated[list[Int], 4]  # that each seat has made

    def __init__(self, setting: Setting, chooser: Chooser) -> None:
        self.chooser = chooser
        self.choices, self.shuffle = Choices(chooser), Shuffle()
        self.playout, self.world = Playout(setting), Table(setting)
        self.draws = [0] * 4

    @cython.nogil
    def add_up(
        self, root: Table, secret: Word, move: Word, worlds: Buffer[Word], first_order: Int
    ) -> cython.void:
        """A move of 0 leaves the choice to the mover."""
        index: Int
        for index in range(len(worlds) // 4):
            self.shuffle.turn_to(first_order + index)
            self.deal_world(root, worlds, 4 * index)
            self.playout.begin(self.world, secret, 0)
            if move:
                self.play(move)
            self.play_on(root.unseen)
            if not self.chooser.meter.enter():
                return

    @cython.nogil
    def deal_world(self, root: Table, worlds: Buffer[Word], at: Int) -> cython.void:
        self.world.copy(root)
        self.world.paused = root.paused
        self.world.unseen &= ~(worlds[at] | worlds[at + 1] | worlds[at + 2] | worlds[at + 3])
        self.dealt_slots = 0
        seat: Int
        for seat in range(4):
            hand: Word = worlds[at + seat]
            if not hand:
                hand = self.shuffle.hand_from(self.dealt_slots, root.hidden[seat], self.world.unseen)
                self.dealt_slots += root.hidden[seat]
            self.world.hands[seat] = root.hands[seat] | hand
            self.world.unseen &= ~hand
            self.world.hidden[seat] = self.draws[seat] = 0

    @cython.nogil
    def play(self, move: Word) -> cython.void:
        """Each seat draws from slots of its own, so one more draw by another does not change its luck."""
        self.playout.advance(move)
        seat: Int = self.playout.table.drawer
        if seat != NOBODY:
            slot: Int = self.dealt_slots + self.world.setting.players * self.draws[seat] + seat
            self.playout.table.receive(self.shuffle.card_from(slot, self.playout.table.unseen))
            self.draws[seat] += 1

    @cython.nogil
    def play_on(self, unseen: Word) -> cython.void:
        stage: Int = 0
        while stage < self.stages and self.is_undecided():
            is_viewer: Flag = self.playout.table.mover == self.viewer
            is_stage: Flag = is_viewer and stage < STAGES - 1 and not self.playout.table.paused
            if not self.chooser.meter.enter():
                return
            self.chooser.look(
                self.playout.table, self.playout.secret & unseen if is_viewer else self.playout.secret
            )
            choice: Word = self.choices.best_move(is_stage)
            while is_stage:
                self.note(stage)
                stage += 1
                is_stage = choice & PASSES != 0 and stage < min(self.stages, STAGES - 1)  # its last turn
            self.play(choice)
        if stage < self.stages:
            winner: Int = lowest_bit(self.playout.table.seats_in)
            self.chooser.evaluator.settle(self.playout.table, self.viewer, winner, True)
        while stage < self.stages:
            self.note(stage)
            stage += 1

    @cython.nogil
    def is_undecided(self) -> Flag:
        has_stake: Flag = self.playout.table.is_in(self.viewer) or self.world.setting.scoring
        return has_stake and not self.playout.table.is_over()

    @cython.nogil
    def note(self, stage: Int) -> cython.void:
        field: Int
        for field in range(OUTLOOK_SIZE):
            self.totals[OUTLOOK_SIZE * stage + field] += self.chooser.evaluator.outlook[field]
