"""What the guided search remembers: a table's result and move, or else the moves that are still open.

A record is one word. With `SOLVED` it holds the code of a winning move, or else of the first tried.
Without, it is the place of a count followed by moves. A duel's key is seen from the mover, and
has three bits for each card.

Without icons, results go to the proof search's memo instead, where each answers for other hands, rules
and levels too. Such a result has no move.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import ALL_RULES, FULL_WORD, bit
from solver.kernel.core.exchange import LIST_MESSAGE, WORD_MESSAGE, Exchange
from solver.kernel.core.memo import GUIDED_KEYS, Memo
from solver.kernel.core.move_codes import SETS_RULE
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.proof_memo import DISCARDS_FAIL, HERO_SUCCEEDS, NOT_KNOWN, ProofMemo
from solver.kernel.core.question import Question
from solver.kernel.core.table import Table
from solver.kernel.guided.moves import GuidedMoves

SOLVED: Final = 1 << 62
MOVER_WINS: Final = 1 << 61  # or its side
ONLY_PLAYS: Final = 1 << 60  # from `recall_result`: every move that sets the rule fails
CROWD_KEY: Final = 3  # in place of the number of a duel's extra words


@cython.final
@cython.cclass
class GuidedMemo:
    memo: Memo
    exchange: Exchange
    question: Question
    moves: GuidedMoves
    proofs: ProofMemo

    def __init__(self, proofs: ProofMemo, moves: GuidedMoves) -> None:
        self.proofs = proofs
        self.memo = proofs.memo
        self.exchange = proofs.exchange
        self.question = proofs.question
        self.moves = moves

    @cython.nogil
    def recall(self, table: Table, wants_move: Flag) -> Word:
        """A result or else the open moves, or 0."""
        result: Word = 0 if wants_move or table.setting.icons else self.recall_result(table)
        return result if result & SOLVED else self.own_record(table)

    @cython.nogil
    def recall_result(self, table: Table) -> Word:
        """Only SOLVED and ONLY_PLAYS tell anything. Without icons, each sets `table.needed`."""
        if table.setting.icons:
            return self.own_record(table)
        known: Int = self.proofs.recall(table, self.question.level, True)
        if known == NOT_KNOWN:
            return 0
        if known == DISCARDS_FAIL:
            return ONLY_PLAYS
        return (
            SOLVED | MOVER_WINS if (known == HERO_SUCCEEDS) == (table.mover == self.question.hero) else SOLVED
        )

    @cython.nogil
    def own_record(self, table: Table) -> Word:
        place: Int = self.memo.find(self.write_key(table))
        return self.memo.read(place) if place else 0

    @cython.nogil
    def remember(self, table: Table, record: Word, other_rules: Word, should_share: Flag) -> Word:
        """`other_rules` is a mask of those under which a loss holds too."""
        if not table.setting.icons:
            wins: Flag = record & MOVER_WINS != 0
            if wins:
                other_rules = ALL_RULES if record & SETS_RULE else 0
            verdict: Flag = wins == (table.mover == self.question.hero)
            self.proofs.remember(
                table, self.question.level, True, verdict, bit(table.rule) | other_rules, should_share
            )
            return record
        key_length: Int = self.write_key(table)
        place: Int = self.memo.obtain(key_length, 1)
        self.memo.write(place, record)
        if should_share:
            self.exchange.post(WORD_MESSAGE, key_length, place, 1)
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
        key_length: Int = self.write_key(table)
        record: Int = self.memo.obtain_list(key_length, count)
        if not record:  # another thread has refuted more, or the memo is tiny
            return
        index: Int
        for index in range(count):
            self.memo.write(record + 1 + index, self.moves.stack[start + index])
        if self.exchange.is_open:
            self.exchange.post(LIST_MESSAGE, key_length, record + 1, count)

    @cython.nogil
    def write_key(self, table: Table) -> Int:
        if not table.is_duel():
            return self.write_crowd_key(table)
        mover: Int = table.mover
        other: Int = table.seat_after(mover)
        extra_words: Int = (table.put_back != 0) + (table.put_back_deep != 0)
        aims: Word = self.question.points_at_stake(mover) + self.question.points_at_stake(other)
        mover_aims: Flag = self.question.points_at_stake(mover) != 0  # at most one seat has an aim
        top_byte: Word = bit(56)
        header: Word = (8 * extra_words + table.rule) * top_byte
        stakes: Word = (2 * aims + mover_aims) * top_byte
        self.memo.start_key(GUIDED_KEYS, table.hands[mover] | table.palettes[mover] | header)
        self.memo.set_key_word(1, table.hands[other] | table.palettes[other] | table.known * top_byte)
        self.memo.set_key_word(2, table.palettes[mover] | table.palettes[other] | stakes)
        self.memo.set_key_word(3, table.put_back)
        self.memo.set_key_word(4, table.put_back_deep)
        return 3 + extra_words

    @cython.nogil
    def write_crowd_key(self, table: Table) -> Int:
        hero: Int = self.question.hero
        facts: Word = table.seats_in << 4 | table.mover << 2 | hero
        facts = (facts << 8 | table.known) << 8 | self.question.points_at_stake(hero)
        palettes: Word = 0
        seat: Int
        for seat in range(4):
            palettes |= table.palettes[seat]
            self.memo.set_key_word(
                1 + seat, table.hands[seat] | table.palettes[seat] | facts * bit(56) & FULL_WORD
            )
            facts >>= 8
        self.memo.start_key(GUIDED_KEYS, palettes | (8 * CROWD_KEY + table.rule) * bit(56))
        self.memo.set_key_word(5, table.put_back)
        self.memo.set_key_word(6, table.put_back_deep)
        return 7
