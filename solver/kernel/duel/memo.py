"""What the duel search remembers: a table's result and move, or else the moves that are still open.

A record is one word. With `SOLVED` it holds the code of a winning move, or else of the first tried.
Without, it is the place of a count followed by moves. A key is seen from the mover, and has three
bits for each card.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import bit
from solver.kernel.core.memo import Memo
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.question import Question
from solver.kernel.core.table import Table
from solver.kernel.duel.moves import DuelMoves

SOLVED: Final = 1 << 62
MOVER_WINS: Final = 1 << 61
DUEL_KEY: Final = 1 << 63  # no other search's key begins with this bit


@cython.final
@cython.cclass
class DuelMemo:
    memo: Memo
    question: Question
    moves: DuelMoves

    def __init__(self, memo: Memo, question: Question, moves: DuelMoves) -> None:
        self.memo = memo
        self.question = question
        self.moves = moves

    @cython.cfunc
    @cython.nogil
    def recall(self, table: Table) -> Word:
        """The record, or 0."""
        place: Int = self.memo.find(self.write_key(table))
        return self.memo.words[place] if place else 0

    @cython.cfunc
    @cython.nogil
    def remember(self, table: Table, record: Word) -> Word:
        place: Int = self.memo.obtain(self.write_key(table), 1)
        self.memo.words[place] = record
        return record

    @cython.cfunc
    @cython.nogil
    def push_open_moves(self, record: Int, end: Int) -> Int:
        """Takes and returns the end of the stack."""
        count: Int = self.memo.words[record]
        index: Int
        for index in range(count):
            self.moves.stack[end + index] = self.memo.words[record + 1 + index]
        return end + count

    @cython.cfunc
    @cython.nogil
    def remember_open_moves(self, table: Table, start: Int, end: Int) -> cython.void:
        count: Int = end - start
        if not self.memo.make_room(1 + count):
            return
        place: Int = self.memo.obtain(self.write_key(table), 1)
        # Moves only leave a list, and no line repeats a table, so an old list has room for this one.
        record: Int = self.memo.words[place] or self.memo.allocate(1 + count)
        self.memo.words[place] = record
        self.memo.words[record] = count
        index: Int
        for index in range(count):
            self.memo.words[record + 1 + index] = self.moves.stack[start + index]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def write_key(self, table: Table) -> Int:
        mover: Int = table.mover
        other: Int = table.seat_after(mover)
        extra_words: Int = (table.put_back != 0) + (table.put_back_deep != 0)
        aims: Word = self.question.points_at_stake(mover) + self.question.points_at_stake(other)
        mover_aims: Flag = self.question.points_at_stake(mover) != 0  # at most one seat has an aim
        top_byte: Word = bit(56)
        header: Word = DUEL_KEY | (8 * extra_words + table.rule) * top_byte
        self.memo.key[0] = table.hands[mover] | table.palettes[mover] | header
        self.memo.key[1] = table.hands[other] | table.palettes[other] | table.known * top_byte
        self.memo.key[2] = table.palettes[mover] | table.palettes[other] | (2 * aims + mover_aims) * top_byte
        self.memo.key[3] = table.put_back
        self.memo.key[4] = table.put_back_deep
        return 3 + extra_words
