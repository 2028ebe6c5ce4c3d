"""One seat's choice of a move, by the network and from that seat's view alone."""

from __future__ import annotations

import cython

from solver.kernel.constants import MATCH, WIN
from solver.kernel.core.bits import count_cards
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import PASSES, bare_move
from solver.kernel.core.native import Flag, Int, Real, Word, in_fastest_form
from solver.kernel.core.setting import Setting
from solver.kernel.core.table import Table
from solver.kernel.moves.generator import LOSING_PLAYS, UNRANKED, Generator
from solver.kernel.network.evaluator import Evaluator


@cython.final
@cython.cclass
class Chooser:
    """All but `look` work on `view`, so no choice can lean on a card that the mover cannot see."""

    evaluator: Evaluator
    generator: Generator
    meter: Meter
    view: Table
    after: Table
    selection: Int
    pass_is_left: Flag

    def __init__(self, setting: Setting, evaluator: Evaluator, generator: Generator) -> None:
        self.evaluator = evaluator
        self.generator = generator
        self.meter = generator.meter
        self.view, self.after = Table(setting), Table(setting)

    @cython.nogil
    def look(self, table: Table, secret: Word) -> cython.void:
        """Take the mover's view. It sees its own hand, and every card that is not secret."""
        self.view.copy(table)
        self.view.paused = table.paused
        self.view.unseen = secret & ~table.hands[table.mover]
        seat: Int
        for seat in range(4):
            self.view.hidden[seat] = table.hidden[seat] + count_cards(table.hands[seat] & self.view.unseen)
            self.view.hands[seat] = table.hands[seat] & ~self.view.unseen

    @cython.nogil
    def assess(self, move: Word, with_match: Flag) -> Real:
        """A move's worth by the goal. Its whole outlook is left in the evaluator."""
        self.meter.enter()
        self.after.follow(self.view, move)
        with_match |= self.evaluator.goal == MATCH
        return in_fastest_form(self.evaluator.evaluate(self.after, self.view.mover, with_match))

    @cython.nogil
    def first_move(self) -> Word:
        """With `next_move`, lists the moves that are worth a thought: for the win, no pass by choice."""
        self.selection = UNRANKED
        self.generator.first_page(self.view, 0, UNRANKED)
        may_fold: Flag = self.evaluator.goal != WIN and not self.view.setting.pass_stuck
        self.pass_is_left = may_fold or not self.view.move_count
        return self.next_move()

    @cython.nogil
    def next_move(self) -> Word:
        """0 after the last."""
        while not self.view.move_count and self.view.next_opening and not self.meter.halted:
            self.generator.next_page(self.view, 0, self.selection)
        if self.view.move_count:
            self.view.move_count -= 1
            return bare_move(self.view.moves[self.view.move_count])
        if not self.pass_is_left:
            return 0
        self.pass_is_left = False
        if self.view.setting.has_losing_plays and self.evaluator.goal != WIN:
            self.selection = LOSING_PLAYS
            self.generator.first_page(self.view, 0, LOSING_PLAYS)
        return PASSES

    @cython.nogil
    def best_move(self) -> Word:
        best: Word = self.first_move()
        move: Word = self.next_move()
        most: Real = self.assess(best, False) if move else 0
        while move:
            worth: Real = self.assess(move, False)
            if worth > most:
                best = move
                most = worth
            move = self.next_move()
        return best
