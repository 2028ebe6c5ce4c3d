"""A round that is being played on with every card in place, and which of those cards are secret."""

from __future__ import annotations

import cython

from solver.kernel.core.dice import Dice
from solver.kernel.core.move_codes import cards_spent
from solver.kernel.core.native import Word
from solver.kernel.core.setting import Setting
from solver.kernel.core.table import NOBODY, Table


@cython.final
@cython.cclass
class Playout:
    table: Table  # its `unseen` are the cards that may yet be drawn
    secret: Word  # the cards that have never lain face up
    dice: Dice

    def __init__(self, setting: Setting) -> None:
        self.table = Table(setting)
        self.dice = Dice()

    @cython.nogil
    def begin(self, table: Table, secret: Word, seed: Word) -> cython.void:
        """Playouts with the same seed and unseen cards draw those in the same order."""
        self.table.copy(table)
        self.table.paused = table.paused
        self.secret = secret
        self.dice.state = seed

    @cython.nogil
    def advance(self, move: Word) -> cython.void:
        """An unknown card drawn is left to the caller."""
        self.table.follow(self.table, move)
        self.secret &= ~cards_spent(move)

    @cython.nogil
    def play(self, move: Word) -> cython.void:
        self.advance(move)
        if self.table.drawer != NOBODY:
            self.table.receive(self.dice.card_of(self.table.unseen))
