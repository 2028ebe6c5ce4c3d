"""Whether the hero forces the win in each *world*, a way to fill the hidden hands, with all hands shown."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.constants import NO_MOVE_LIMIT, UNDECIDED
from solver.kernel.core.memo import Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Buffer, Flag, Int, Word
from solver.kernel.core.table import Table
from solver.kernel.proof.choice import fits_basic_deal
from solver.kernel.proof.search import ProofSearch

NO_MOVE: Final = 0  # asks about the world itself


@cython.final
@cython.cclass
class WorldSearch:
    proof: ProofSearch
    memo: Memo
    meter: Meter

    def __init__(self, proof: ProofSearch, memo: Memo) -> None:
        self.proof = proof
        self.memo = memo
        self.meter = proof.meter

    @cython.nogil
    def decide(
        self,
        table: Table,
        worlds: Buffer[Word],
        moves: Buffer[Word],
        verdicts: Buffer[cython.uchar],
        nodes_each: Int,
    ) -> Int:
        """Returns how many worlds were begun.

        `worlds` has every seat's hand for each world. `verdicts` gets 0, 1 or UNDECIDED for each move
        of each.
        """
        limit: Int = self.meter.limit
        players: Int = table.setting.players
        unseen: Word = table.unseen
        begun: Int = 0
        seat: Int
        index: Int
        while begun * players < len(worlds) and not self.meter.stopped and self.meter.nodes < limit:
            table.unseen = unseen
            for seat in range(players):
                table.hands[seat] = worlds[begun * players + seat]
                table.hidden[seat] = 0
                table.unseen &= ~table.hands[seat]
            self.memo.clear()
            if fits_basic_deal(table):
                self.proof.basic.deal.load(table)  # so that every move shares one numbering
            for index in range(len(moves)):
                self.meter.limit = self.meter.nodes + min(nodes_each, limit - self.meter.nodes)
                self.meter.halted = self.meter.stopped
                wins: Flag = self.wins_after(table, moves[index])
                verdicts[begun * len(moves) + index] = UNDECIDED if self.meter.halted else wins
            begun += 1
        return begun

    @cython.nogil
    def wins_after(self, table: Table, move: Word) -> Flag:
        if move == NO_MOVE:
            return self.proof.decide_root(table, False)
        if table.unknown:
            return self.proof.decide_after(table, move, NO_MOVE_LIMIT)
        table.child.follow(table, move)
        return self.proof.decide_root(table.child, False)
