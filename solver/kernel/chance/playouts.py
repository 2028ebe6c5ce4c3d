"""Random play to the end of a round. It ranks moves that the search cannot tell apart, and proves nothing."""

from typing import Final

import cython

from solver.kernel.core.dice import Dice
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import DISCARD, DRAWS, PASSES, card_in
from solver.kernel.core.native import Int, Word, lowest_bit
from solver.kernel.core.question import Question
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.moves.generator import EVERY_MOVE, Generator

TRIES_FOR_A_THRIFTY_MOVE: Final = 4


@cython.final
@cython.cclass
class Playouts:
    question: Question
    strengths: Strengths
    generator: Generator
    meter: Meter
    dice: Dice

    def __init__(self, question: Question, strengths: Strengths, generator: Generator, meter: Meter) -> None:
        self.question = question
        self.strengths = strengths
        self.generator = generator
        self.meter = meter
        self.dice = Dice()

    @cython.nogil
    def payoff_after(self, table: Table, move: Word) -> Int:
        """The hero's payoff on one random line, on which nobody passes while able to move."""
        table.child.follow(table, move)
        if table.child.drawer != NOBODY:
            table.child.receive(self.dice.card_of(table.child.unseen))
        return self.payoff(table.child)

    @cython.nogil
    def payoff(self, table: Table) -> Int:
        if not self.meter.enter():
            return 0
        if table.is_over():
            winner: Int = lowest_bit(table.seats_in)
            return self.question.payoff(winner, self.strengths.score(table.palettes[winner], table.rule))
        self.generator.first_page(table, 0, EVERY_MOVE)
        return self.payoff_after(table, self.random_move(table) if table.move_count else PASSES)

    @cython.nogil
    def random_move(self, table: Table) -> Word:
        """Players avoid losing a card for nothing, so a discard without a draw is picked less often."""
        move: Word = 0
        _attempt: Int
        for _attempt in range(TRIES_FOR_A_THRIFTY_MOVE):
            move = table.moves[self.dice.below(table.move_count)]
            if card_in(move, DISCARD) < 0 or move & DRAWS:
                break
        return move
