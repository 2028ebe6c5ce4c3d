"""What the proof search remembers, and without icons the guided search too.

A record holds the entries of the positions that differ only in the rule and, where an extra card
never hurts, in the hands. An entry is a header word, then a hand for each seat if the key has none:

    bits  47-40  39       38-32               31-0
          level  verdict  rules it holds for  the next entry

The prevailing side's hands are cut down to the cards that its strategy uses. The entry answers for
any position in which that side has at least those cards, and the other side at most its own.
"""

from typing import Final

import cython

from solver.kernel.core.bits import bit, has_bit
from solver.kernel.core.exchange import ENTRY_MESSAGE, Exchange
from solver.kernel.core.memo import LOW_HALF, PROOF_KEYS, Memo
from solver.kernel.core.native import Flag, Int, Word
from solver.kernel.core.question import Question
from solver.kernel.core.table import Table

HERO_SUCCEEDS: Final = 1  # and 0 if the hero fails
DISCARDS_FAIL: Final = 2  # the mover failed here under another rule, so no move that sets the rule helps
NOT_KNOWN: Final = 3
LEVEL_OFFSET: Final = 128
RULES_FIELD: Final = 32
VERDICT_BIT: Final = 39
LEVEL_FIELD: Final = 40


@cython.final
@cython.cclass
class ProofMemo:
    memo: Memo
    exchange: Exchange
    question: Question

    def __init__(self, exchange: Exchange, question: Question) -> None:
        self.memo = exchange.memo
        self.exchange = exchange
        self.question = question

    @cython.nogil
    def recall(self, table: Table, level: Int, by_subset: Flag) -> Int:
        """What is known of a table. Sets `table.needed` unless that is nothing."""
        record: Int = self.memo.find(self.write_key(table, by_subset))
        entry: Int = self.memo.read(record) if record else 0
        hero_moves: Flag = table.mover == self.question.hero or self.question.cooperates()
        found: Int = NOT_KNOWN
        while entry:
            header: Word = self.memo.read(entry)
            verdict: Flag = has_bit(header, VERDICT_BIT)
            proved: Int = header >> LEVEL_FIELD
            in_range: Flag = proved >= level + LEVEL_OFFSET if verdict else proved <= level + LEVEL_OFFSET
            same_rule: Flag = has_bit(header, RULES_FIELD + table.rule)
            useful: Flag = same_rule or (verdict != hero_moves and found == NOT_KNOWN)
            if in_range and useful and (not by_subset or self.covers(entry, verdict, table)):
                if same_rule:
                    return verdict
                found = DISCARDS_FAIL
            entry = header & LOW_HALF
        return found

    @cython.nogil
    def covers(self, entry: Int, verdict: Flag, table: Table) -> Flag:
        """Whether an entry's hands answer for a table's. If so, sets `table.needed`."""
        needed: Word = 0
        seat: Int
        for seat in range(table.setting.players):
            stored: Word = self.memo.read(entry + 1 + seat)
            if (seat == self.question.hero) == verdict:
                if stored & ~table.hands[seat]:
                    return False
                needed |= stored
            elif table.hands[seat] & ~stored:
                return False
        table.needed = needed
        return True

    @cython.nogil
    def remember(
        self, table: Table, level: Int, by_subset: Flag, verdict: Flag, rules: Word, should_share: Flag
    ) -> cython.void:
        key_length: Int = self.write_key(table, by_subset)
        record: Int = self.memo.obtain(key_length, 1)
        hands: Int = table.setting.players if by_subset else 0
        entry: Int = self.memo.allocate(1 + hands)
        facts: Word = (level + LEVEL_OFFSET) * bit(LEVEL_FIELD) | verdict * bit(VERDICT_BIT)
        self.memo.write(entry, facts | rules << RULES_FIELD | self.memo.read(record))
        self.memo.write(record, entry)
        seat: Int
        for seat in range(hands):
            prevails: Flag = (seat == self.question.hero) == verdict
            hand: Word = table.hands[seat]
            self.memo.write(entry + 1 + seat, hand & table.needed if prevails else hand)
        if should_share:
            self.exchange.post(ENTRY_MESSAGE, key_length, entry, 1 + hands)

    @cython.nogil
    def write_key(self, table: Table, by_subset: Flag) -> Int:
        return table.write_key(self.memo, PROOF_KEYS, self.question.tag(), not by_subset)
