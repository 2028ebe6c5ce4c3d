"""The moves that the engine has chosen, by the view that it chose them in."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import FULL_WORD, scramble
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word
from solver.kernel.core.storage import zeroed_words
from solver.kernel.core.table import Table
from solver.kernel.network.chooser import Chooser
from solver.kernel.network.shape import OUTLOOK_SIZE

CHOICE_BITS: Final = 15


@cython.nogil
def view_hash(view: Table) -> Word:
    """Of all that a choice depends on."""
    sizes: Word = view.paused + 2 * (view.rule + 8 * (view.mover + 4 * view.seats_in))
    sizes = 64 * (64 * sizes + view.known) + view.unknown
    mixed: Word = scramble(scramble(scramble(view.unseen) ^ view.put_back) ^ view.upcoming())
    seat: Int
    for seat in range(view.setting.players):
        sizes = 64 * sizes + view.hidden[seat]
        mixed = scramble(scramble(scramble(mixed) ^ view.hands[seat]) ^ view.palettes[seat])
    return scramble(scramble(scramble(mixed) ^ sizes)) & FULL_WORD


@cython.final
@cython.cclass
class Choices:
    """A seat cannot tell apart the worlds in which it has seen the same moves, so its views recur."""

    chooser: Chooser
    tag: Word  # choices made under another are not used, so a count of nodes owes nothing to earlier work
    entries: Buffer[Word]  # a key and a move
    outlooks: Buffer[Real]

    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.entries = zeroed_words(2 << CHOICE_BITS)
        self.outlooks = zeroed_words(OUTLOOK_SIZE << CHOICE_BITS).cast("B").cast("d")

    @cython.nogil
    def best_move(self, with_outlook: Flag) -> Word:
        """In the chooser's view. Its whole outlook, if wanted, is left in the evaluator."""
        key: Word = view_hash(self.chooser.view)
        slot: Int = key >> 64 - CHOICE_BITS
        key ^= 2 * self.tag + with_outlook
        field: Int
        if self.entries[2 * slot] == key:
            for field in range(OUTLOOK_SIZE * with_outlook):
                self.chooser.evaluator.outlook[field] = self.outlooks[OUTLOOK_SIZE * slot + field]
            return self.entries[2 * slot + 1]
        move: Word = self.chooser.best_move()
        if with_outlook:
            self.chooser.assess(move, True)
            for field in range(OUTLOOK_SIZE):
                self.outlooks[OUTLOOK_SIZE * slot + field] = self.chooser.evaluator.outlook[field]
        self.entries[2 * slot] = 0 if self.chooser.meter.halted else key
        self.entries[2 * slot + 1] = move
        return move
