"""Which hands of a list have a legal move. Most of building a tree is asking that."""

from __future__ import annotations

import cython

from solver.kernel.core.bits import EACH_BYTE
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import cards_spent
from solver.kernel.core.native import Int, Word
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import Table
from solver.kernel.equilibrium.hand_list import (
    ONE_OF_COLOUR,
    POSSIBLE_HANDS,
    TWO_OF_COLOUR,
    HandList,
)
from solver.kernel.hidden.foe_palette import FoePalette
from solver.kernel.moves.generator import UNRANKED, Generator


@cython.final
@cython.cclass
class AbleHands:
    generator: Generator
    strengths: Strengths
    palette: FoePalette
    meter: Meter

    def __init__(self, generator: Generator, strengths: Strengths, meter: Meter) -> None:
        self.generator, self.strengths, self.meter = generator, strengths, meter
        self.palette = FoePalette(strengths, 0)
        self.palette.load(0)

    @cython.nogil
    def find(self, table: Table, movers: HandList) -> cython.void:
        """Mark them in the list, which has just taken its turn."""
        self.meter.enter()
        if table.setting.icons or table.hands[table.mover]:
            self.move_by_move(table, movers)
        else:
            self.all_at_once(table, movers)

    @cython.nogil
    def move_by_move(self, table: Table, movers: HandList) -> cython.void:
        table.unseen = movers.unseen
        self.generator.first_page(table, 0, UNRANKED)
        index: Int
        word: Int
        while True:
            for index in range(table.move_count):
                spent: Word = cards_spent(table.moves[index]) & table.unseen
                for word in range(movers.width):
                    movers.enable(word, movers.holding(POSSIBLE_HANDS, word, spent))
            self.meter.spend(table.move_count * movers.width >> 4)
            if not table.next_opening or self.meter.halted:
                break
            self.generator.next_page(table, 0, UNRANKED)

    @cython.nogil
    def all_at_once(self, table: Table, movers: HandList) -> cython.void:
        """With no icons, a move is a discard, a play, or a play and the discard of another card."""
        if self.palette.cards != table.palettes[table.mover]:
            self.palette.load(table.palettes[table.mover])
        self.strengths.measure(table.palettes[table.seat_after(table.mover)])
        even: Word = self.strengths.even
        odd: Word = self.strengths.odd
        discards: Word = self.palette.rules_leading(even, odd) * EACH_BYTE
        alone: Word = (discards | self.palette.overtakers(table.rule, even, odd)) & movers.unseen
        word: Int
        for word in range(movers.width):
            movers.enable(word, movers.holding_any(word, alone))
        rule: Int
        for rule in range(7 if table.hidden[table.mover] > 1 else 0):
            colour: Word = EACH_BYTE << rule
            if colour & movers.unseen & ~alone:
                plays: Word = self.palette.overtakers(rule, even, odd) & movers.unseen & ~alone
                for word in range(movers.width):
                    others: Word = movers.holding_any(word, plays & ~colour)
                    alike: Word = movers.holding_any(word, plays & colour)
                    others &= movers.part(ONE_OF_COLOUR + rule, word)
                    alike &= movers.part(TWO_OF_COLOUR + rule, word)
                    movers.enable(word, others | alike)
        self.meter.spend(movers.width)
