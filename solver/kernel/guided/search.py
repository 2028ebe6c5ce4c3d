"""Which side wins, where every card is known and passing is free.

The side loses whose last seat has no move, if a move must also score what its side needs.
Large trees are searched best first, by proof numbers that start as the network's guesses. Small
ones are probed depth first. docs/search.md gives the argument for each shortcut.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import ALL_RULES, EVERY_CARD, rule_mask
from solver.kernel.core.exchange import Exchange
from solver.kernel.core.memo import Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import cards_spent
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.proof_memo import ProofMemo
from solver.kernel.core.question import Question
from solver.kernel.core.table import Table
from solver.kernel.guided.features import Features
from solver.kernel.guided.memo import MOVER_WINS, ONLY_PLAYS, SOLVED, GuidedMemo
from solver.kernel.guided.moves import (
    DOUBLING,
    EXPANDED,
    MOST_EFFORT,
    MOVE_CODE,
    TO_PROVE,
    TO_REFUTE,
    GuidedMoves,
    effort_in,
    for_other_side,
    from_log,
    least_effort,
    to_log,
    with_efforts,
)
from solver.kernel.guided.network import NODE_BITS
from solver.kernel.moves.generator import Generator
from solver.kernel.moves.turns import Turns

REMEMBERED_EFFORT: Final = 3 * DOUBLING  # less is quicker to search again than to look up
PROBED_EFFORT: Final = 21 * DOUBLING // 4
LONGEST_PROBE: Final = 9 * DOUBLING
UNORDERED_EFFORT: Final = 15 * DOUBLING // 4
EASY_EFFORT: Final = 9 * DOUBLING // 4  # a probe takes such a move without guessing at the rest
ANY_EFFORT: Final = 1 << 62


@cython.final
@cython.cclass
class GuidedSearch:
    """A search returns a record of `GuidedMemo` that is `SOLVED`, or 0 if it gives up.

    `start` is where its moves go on the stack, and is 0 at the root. Without icons, a result sets `needed`.
    """

    question: Question
    generator: Generator
    turns: Turns
    moves: GuidedMoves
    findings: GuidedMemo
    memo: Memo
    exchange: Exchange
    meter: Meter
    probe_end: Int  # the node count at which a probe gives up
    first_restart: Int
    wants_move: Flag  # at the root
    # The efforts of the table last weighed, in the units of `from_log`.
    to_win: Int
    to_lose: Int
    runner_up: Int  # `to_win`, without the best move

    def __init__(self, question: Question, generator: Generator, proofs: ProofMemo) -> None:
        self.question = question
        self.generator = generator
        self.turns = generator.turns
        self.moves = GuidedMoves(self.turns, Features(generator.strengths, question, self.turns.reach))
        self.findings = GuidedMemo(proofs, self.moves)
        self.memo = proofs.memo
        self.exchange = proofs.exchange
        self.meter = generator.meter

    @cython.nogil
    def mover_wins(self, table: Table, wants_move: Flag) -> Flag:
        """Sets `best_move` as `ProofSearch.decide` does. The table has been counted as a node."""
        self.first_restart = self.memo.restarts
        self.wants_move = wants_move
        result: Word = self.search_best_first(table, 0, ANY_EFFORT, ANY_EFFORT)
        table.best_move = result & MOVE_CODE
        return result & MOVER_WINS != 0

    @cython.nogil
    def search_best_first(self, table: Table, start: Int, most_to_win: Int, most_to_lose: Int) -> Word:
        """Give up when the effort of either result passes its limit, and leave both in `self`."""
        wants_move: Flag = self.wants_move and start == 0
        record: Word = self.findings.recall(table, wants_move)
        if record & SOLVED:
            return record
        end: Int
        if record:
            end = self.findings.push_open_moves(record, start)
        elif self.list_turns(table):
            end = self.moves.push_all(start, True)
            self.moves.guess_efforts(table, start, end, 0)
        else:
            return self.evident_result(table)
        needed: Word = EVERY_CARD if record else 0  # an earlier visit did not note them
        has_progressed: Flag = not record  # every visit must, or two moves could take turns for ever
        first: Word = 0
        while start < end:
            move: Word = self.weigh_moves(start, end)
            if has_progressed and (self.to_win > most_to_win or self.to_lose > most_to_lose):
                self.findings.remember_open_moves(table, start, end)
                return 0
            has_progressed = True
            if self.exchange.is_open:
                record = self.findings.recall(table, wants_move) if self.exchange.visit_if_due() else 0
                if record & SOLVED:
                    return record
                move = self.enter_free_move(table, start, end)
            first = first or move
            for_others: Int = self.to_lose - from_log(effort_in(move, TO_REFUTE))
            patience: Int = min(most_to_win, self.runner_up + (self.runner_up >> 2))
            after: Word = self.search_after(table, move, end, most_to_lose - for_others, patience)
            if self.exchange.is_open:
                self.exchange.leave()
            if self.meter.halted:
                return 0
            if not after:
                self.moves.stack[start] = with_efforts(
                    move | EXPANDED, to_log(self.to_lose), to_log(self.to_win)
                )
            elif after & MOVER_WINS:
                needed |= table.child.needed
                start += 1
            else:
                table.needed = table.child.needed | cards_spent(move)
                return self.findings.remember(
                    table, SOLVED | MOVER_WINS | move & MOVE_CODE, 0, self.exchange.is_open
                )
        table.needed = needed
        return self.findings.remember(table, SOLVED | first & MOVE_CODE, 0, self.exchange.is_open)

    @cython.nogil
    def weigh_moves(self, start: Int, end: Int) -> Word:
        """Set `to_win`, `to_lose` and `runner_up`, and return the best move, now at `start`."""
        best: Word = self.moves.bring_best_to(start, end)
        second: Int = MOST_EFFORT
        to_lose: Int = from_log(effort_in(best, TO_REFUTE))
        index: Int
        for index in range(start + 1, end):
            to_lose += from_log(effort_in(self.moves.stack[index], TO_REFUTE))
            second = min(second, effort_in(self.moves.stack[index], TO_PROVE))
        self.to_win = from_log(effort_in(best, TO_PROVE))
        self.to_lose = to_lose
        self.runner_up = from_log(second) if start + 1 < end else ANY_EFFORT
        return best

    @cython.nogil
    def enter_free_move(self, table: Table, start: Int, end: Int) -> Word:
        """Bring to `start` the best move that no other thread is in, if all will probably need refuting.

        A likely win takes only one move, so there the threads stay together, to part a move later.
        """
        move: Word = self.moves.stack[start]
        index: Int = start
        while self.to_lose <= self.to_win and self.exchange.is_busy(self.mark_of(table, move)):
            index += 1
            if index == end:
                move, index = self.moves.stack[start], start
                break
            move = self.moves.bring_best_to(index, end)
        if index != start:
            self.runner_up = ANY_EFFORT
            if index + 1 < end:
                self.runner_up = from_log(effort_in(self.moves.bring_best_to(index + 1, end), TO_PROVE))
            self.moves.stack[index] = self.moves.stack[start]
            self.moves.stack[start] = move
        self.exchange.enter(self.mark_of(table, move))
        return move

    @cython.nogil
    def mark_of(self, table: Table, move: Word) -> Word:
        return self.exchange.mark_of(table, move & MOVE_CODE)

    @cython.nogil
    def search_after(self, table: Table, move: Word, start: Int, most_to_win: Int, most_to_lose: Int) -> Word:
        """The result, the limits and the efforts left in `self` are all for the other side."""
        table.child.follow(table, move)
        if not self.is_allied(table):
            return self.search_table(table.child, move, start, most_to_win, most_to_lose)
        result: Word = self.search_table(table.child, for_other_side(move), start, most_to_lose, most_to_win)
        to_win: Int = self.to_lose
        self.to_lose = self.to_win
        self.to_win = to_win
        return result ^ MOVER_WINS if result else 0

    @cython.nogil
    def is_allied(self, table: Table) -> Flag:
        """Whether one foe has moved here, and another moves next."""
        return table.mover != self.question.hero and table.child.mover != self.question.hero

    @cython.nogil
    def search_table(self, table: Table, move: Word, start: Int, most_to_win: Int, most_to_lose: Int) -> Word:
        """`move` led here, and its efforts are those of the mover's opponents."""
        coarseness: Int = self.coarseness()
        if not move & EXPANDED and least_effort(move) < PROBED_EFFORT + coarseness:
            self.probe_end = self.meter.nodes + (from_log(LONGEST_PROBE + coarseness) >> NODE_BITS)
            result: Word = self.probe(table, start, move)
            if result:
                return result
        if not self.meter.enter():
            return 0
        return self.search_best_first(table, start, most_to_win, most_to_lose)

    @cython.nogil
    def probe(self, table: Table, start: Int, last_move: Word) -> Word:
        """Search depth first, and give up at `probe_end`."""
        if self.meter.nodes >= self.probe_end or not self.meter.enter():
            return 0
        if not self.list_turns(table):
            return self.evident_result(table)
        table.needed = 0
        is_small: Flag = least_effort(last_move) < REMEMBERED_EFFORT + self.coarseness()
        record: Word = 0 if is_small else self.findings.recall_result(table)
        if record & SOLVED:
            return record
        end: Int = self.moves.push_all(start, not record & ONLY_PLAYS)
        # Where every move is expected to fail, and soon, their order is not worth its cost.
        to_lose: Int = effort_in(last_move, TO_PROVE)
        is_ordered: Flag = to_lose >= UNORDERED_EFFORT or to_lose >= effort_in(last_move, TO_REFUTE)
        guessed: Int = self.moves.guess_efforts(table, start, end, EASY_EFFORT) if is_ordered else start
        result: Word = 0
        nodes_before: Int = self.meter.nodes
        while start < end and not result & MOVER_WINS:
            move: Word = self.moves.bring_best_to(start, guessed)
            start += 1
            table.child.follow(table, move)
            is_allied: Flag = self.is_allied(table)
            after: Word = self.probe(table.child, end, for_other_side(move) if is_allied else move)
            if not after:
                return 0
            if (after & MOVER_WINS != 0) == is_allied:
                result = SOLVED | MOVER_WINS | move & MOVE_CODE
                table.needed = cards_spent(move)
            table.needed |= table.child.needed
            result = result or SOLVED | move & MOVE_CODE
        if is_small or not result:
            return result | SOLVED
        playless: Word = ALL_RULES & ~rule_mask(table.plain_rules)
        return self.findings.remember(table, result, playless, self.exchange.should_share(nodes_before))

    @cython.nogil
    def list_turns(self, table: Table) -> Flag:
        """False if the result is evident: the mover's side is stuck, or can strand the other."""
        self.generator.list_turns(table, self.question.points_at_stake(table.mover))
        return (self.turns.end != 0 or self.turns.may_pass) and not self.turns.stranding

    @cython.nogil
    def evident_result(self, table: Table) -> Word:
        table.needed = cards_spent(self.turns.stranding)
        return SOLVED | MOVER_WINS | self.turns.stranding if self.turns.stranding else SOLVED

    @cython.nogil
    def coarseness(self) -> Int:
        """Each time that the memo fills, probes grow and less is kept. So any memo is large enough."""
        return min((self.memo.restarts - self.first_restart) * (DOUBLING >> 2), MOST_EFFORT)
