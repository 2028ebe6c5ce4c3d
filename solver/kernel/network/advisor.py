"""The engine's door: takes positions from Python, and evaluates them without the GIL."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any

import cython

from solver.game.move import Move
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import PASSES, encode_move
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word
from solver.kernel.core.question import Question
from solver.kernel.core.setting import Setting
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import Table
from solver.kernel.moves.generator import Generator
from solver.kernel.moves.ordering import Ordering
from solver.kernel.moves.turns import Turns
from solver.kernel.network.chooser import Chooser
from solver.kernel.network.evaluator import Evaluator
from solver.kernel.network.reading import Reader
from solver.kernel.network.rollouts import Rollouts
from solver.kernel.network.shape import OUTLOOK_SIZE


@cython.final
@cython.cclass
class Advisor:
    """One thread's engine for one mode. `load` a position, then ask about it. A node is one evaluation."""

    setting: Setting
    strengths: Strengths
    meter: Meter
    root: Table
    secret: Word
    chooser: Chooser
    rollouts: Rollouts
    reader: Reader

    def __init__(self, weights: Any) -> None:
        self.setting, self.strengths, self.meter = Setting(), Strengths(), Meter()
        self.root = Table(self.setting)
        question = Question(self.setting)
        ordering, turns = Ordering(self.strengths, question), Turns(self.strengths, question)
        generator = Generator(self.strengths, ordering, turns, self.meter)
        self.chooser = Chooser(self.setting, Evaluator(self.strengths, weights), generator)
        self.rollouts = Rollouts(self.setting, self.chooser)
        self.reader = Reader(self.setting, self.chooser)

    @property
    def nodes(self) -> int:
        """Since the last `load`."""
        return self.meter.nodes

    @cython.ccall
    def load(self, position: Any, goal: Int, stakes: Any, private: Word, limit: Int, watcher: object) -> Int:
        """`private` are the shown cards that only their holder and the position's viewer know."""
        self.setting.adopt(position)
        self.root.load(position)
        self.root.unseen = position.unseen
        self.secret = self.root.unseen | private
        self.chooser.evaluator.aim(self.root, goal, stakes)
        self.meter.nodes = 0
        self.meter.start(limit, watcher)
        return 0

    def staying_moves(self, most: Int) -> list[int]:
        """The codes of the moves besides going out, with each chain of 5s in one order. At most so many."""
        self.chooser.look(self.root, self.root.unseen)
        codes: list[int] = []
        code: Word = self.chooser.first_move()
        while code and not code & PASSES and len(codes) < most:
            codes.append(code)
            code = self.chooser.next_move()
        return codes

    def assess(self, codes: Sequence[int]) -> list[float]:
        """The outlook after each move, one after another."""
        self.chooser.look(self.root, self.root.unseen)
        outlooks = []
        field: Int
        for code in codes:
            self.chooser.assess(code, True)
            for field in range(OUTLOOK_SIZE):
                outlooks.append(self.chooser.evaluator.outlook[field])
        self.meter.finish()
        return outlooks

    def roll_out(
        self,
        move: Move | None,
        worlds: Buffer[Word],
        first_order: Int,
        viewer: Int,
        stages: Int,
        seed: Word,
        tag: Word,
    ) -> Any:
        """The `totals` of `Rollouts`. None if halted."""
        code: Word = 0 if move is None else encode_move(move)
        totals = array("d", [0.0]) * (stages * OUTLOOK_SIZE)
        self.rollouts.totals = totals
        self.rollouts.viewer, self.rollouts.stages, self.rollouts.choices.tag = viewer, stages, tag
        self.rollouts.shuffle.begin(self.root.unseen, seed)
        with cython.nogil:
            self.rollouts.add_up(self.root, self.secret, code, worlds, first_order)
        self.meter.finish()
        return None if self.meter.halted else totals

    def deal(self, count: Int, unseen: Word, size: Int, seed: Word) -> Any:
        """So many hands, which between them hold the unseen cards evenly. It needs no position."""
        hands = array("Q")
        self.rollouts.shuffle.begin(unseen, seed)
        order: Int
        for order in range(count):
            self.rollouts.shuffle.turn_to(order)
            hands.append(self.rollouts.shuffle.hand_from(0, size, unseen))
        return hands

    def pick(
        self,
        first: Int,
        count: Int,
        hands: Buffer[Word],
        levels: Buffer[Real],
        ends: Buffer[Word],
        seed: Word,
    ) -> Any:
        """So many worlds: see `Reader.pick`. It needs no position."""
        picked = array("Q", [0]) * (4 * count)
        worlds: Buffer[Word] = picked
        with cython.nogil:
            self.reader.pick(worlds, first, hands, levels, ends, seed)
        return picked

    def weigh(
        self, move: Move, care: Real, slips: Real, hands: Buffer[Word], weights: Buffer[Real], seed: Word
    ) -> bool:
        """See `Reader.weigh`. False if halted."""
        code: Word = encode_move(move)
        hides_draw: Flag = move.drawn is None
        self.reader.dice.state = seed
        with cython.nogil:
            self.reader.weigh(self.root, self.secret, code, hides_draw, care, slips, hands, weights)
        self.meter.finish()
        return not self.meter.halted
