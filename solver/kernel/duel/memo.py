"""What the duel search remembers: a table's result and move, or else the moves that are still open.

A record is one word. With `SOLVED` it holds the code of a winning move, or else of the first tried.
Without, it is the place of a count followed by moves. A key is seen from the mover, and has three
bits for each card.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import bit
from solver.kernel.core.exchange import Exchange
from solver.kernel.core.memo import DUEL_KEYS, Memo
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.question import Question
from solver.kernel.core.table import Table
from solver.kernel.duel.moves import DuelMoves

SOLVED: Final = 1 << 62
MOVER_WINS: Final = 1 << 61


@cython.final
@cython.cclass
class DuelMemo:
    memo: Memo
    exchange: Exchange
    question: Question
    moves: DuelMoves

    def __init__(self, exchange: Exchange, question: Question, moves: DuelMoves) -> None:
        self.memo = exchange.memo
        self.exchange = exchange
        self.question = question
        self.moves = moves

    @cython.nogil
    def recall(self, table: Table) -> Word:
        """The record, or 0."""
        place: Int = self.memo.find(self.write_key(table))
        return self.memo.read(place) if place else 0

    @cython.nogil
    def remember(self, table: Table, record: Word, should_share: Flag) -> Word:
        key_length: Int = self.write_key(table)
        place: Int = self.memo.obtain(key_length, 1)
        self.memo.write(place, record)
        if should_share:
            self.exchange.post(key_length, place, 1, False)
        return record

    @cython.nogil
    def push_open_moves(self, record: Int, end: Int) -> Int:
        """Takes and returns the end of the stack."""
        count: Int = self.memo.read(record)
        index: Int
        for index in range(count):
            self.moves.stack[end + index] = self.memo.read(record + 1 + index)
        return end + count

    @cython.nogil
    def remember_open_moves(self, table: Table, start: Int, end: Int) -> cython.void:
        count: Int = end - start
        if not self.memo.make_room(1 + count):
            return
        place: Int = self.memo.obtain(self.write_key(table), 1)
        if self.memo.read(place) & SOLVED:  # by another thread, meanwhile
            return
        # Moves only leave a list, and no line repeats a table, so an old list has room for this one.
        record: Int = self.memo.read(place) or self.memo.allocate(1 + count)
        self.memo.write(place, record)
        self.memo.write(record, count)
        index: Int
        for index in range(count):
            self.memo.write(record + 1 + index, self.moves.stack[start + index])

    @cython.nogil
    def write_key(self, table: Table) -> Int:
        mover: Int = table.mover
        other: Int = table.seat_after(mover)
        extra_words: Int = (table.put_back != 0) + (table.put_back_deep != 0)
        aims: Word = self.question.points_at_stake(mover) + self.question.points_at_stake(other)
        mover_aims: Flag = self.question.points_at_stake(mover) != 0  # at most one seat has an aim
        top_byte: Word = bit(56)
        header: Word = (8 * extra_words + table.rule) * top_byte
        stakes: Word = (2 * aims + mover_aims) * top_byte
        self.memo.start_key(DUEL_KEYS, table.hands[mover] | table.palettes[mover] | header)
        self.memo.set_key_word(1, table.hands[other] | table.palettes[other] | table.known * top_byte)
        self.memo.set_key_word(2, table.palettes[mover] | table.palettes[other] | stakes)
        self.memo.set_key_word(3, table.put_back)
        self.memo.set_key_word(4, table.put_back_deep)
        return 3 + extra_words
