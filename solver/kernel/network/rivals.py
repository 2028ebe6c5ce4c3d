"""The other seats that are in, in turn order, each set against the rest of the table."""

from __future__ import annotations

from typing import Annotated

import cython

from solver.kernel.core.bits import bit, count_cards
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, stronger_lanes
from solver.kernel.core.table import Table
from solver.kernel.network.rival import Rival


@cython.final
@cython.cclass
class Rivals:
    """Moves with the same opening leave the same palettes, so `study` mostly finds its work done."""

    strengths: Strengths
    first: Rival
    second: Rival
    third: Rival
    seats: Annotated[list[Int], 3]
    count: Int
    even: Word  # their greatest strengths
    odd: Word

    faced: Word  # the seat's palette, and what else the rivals were last set against
    faced_terms: Int
    own_even: Word
    own_odd: Word
    robbed_even: Word  # the seat's least strengths after a 1 has taken a card
    robbed_odd: Word

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        self.first, self.second, self.third = Rival(strengths), Rival(strengths), Rival(strengths)
        self.seats = [0] * 3
        self.faced = self.faced_terms = 0

    @cython.nogil
    def study(self, table: Table, seat: Int) -> Flag:
        """True if a palette, or the cards that a rival may hold, have changed."""
        self.count = count_cards(table.seats_in) - table.is_in(seat)
        terms: Int = 4 * self.count + 2 * table.setting.ones_spare + table.setting.ones_limited
        changed: Flag = table.palettes[seat] != self.faced or terms != self.faced_terms
        changed |= self.seat_rival(table, self.first, 0, seat)
        if self.count > 1:
            changed |= self.seat_rival(table, self.second, 1, self.seats[0])
        if self.count > 2:
            changed |= self.seat_rival(table, self.third, 2, self.seats[1])
        if changed:
            self.faced = table.palettes[seat]
            self.faced_terms = terms
            self.face_all(table)
        return changed

    @cython.nogil
    def seat_rival(self, table: Table, rival: Rival, place: Int, after: Int) -> Flag:
        seat: Int = table.seat_after(after)
        self.seats[place] = seat
        pool: Word = table.hands[seat] | (table.unseen if table.hidden[seat] else 0)
        return rival.hold(table.palettes[seat], pool, table.setting.icons, table.setting.sevens_canvas)

    @cython.nogil
    def face_all(self, table: Table) -> cython.void:
        self.strengths.measure(self.faced)
        self.own_even = self.robbed_even = self.strengths.even
        self.own_odd = self.robbed_odd = self.strengths.odd
        cards: Word = self.faced if table.setting.icons else 0
        while cards:
            self.strengths.measure(self.faced ^ bit(lowest_bit(cards)))
            cards &= cards - 1
            # Of two lanes, the weaker is the one that the stronger leaves.
            self.robbed_even ^= self.strengths.even ^ stronger_lanes(self.robbed_even, self.strengths.even)
            self.robbed_odd ^= self.strengths.odd ^ stronger_lanes(self.robbed_odd, self.strengths.odd)

        second_even: Word = self.second.even if self.count > 1 else 0
        second_odd: Word = self.second.odd if self.count > 1 else 0
        third_even: Word = self.third.even if self.count > 2 else 0
        third_odd: Word = self.third.odd if self.count > 2 else 0
        later_even: Word = stronger_lanes(second_even, third_even)
        later_odd: Word = stronger_lanes(second_odd, third_odd)
        self.even = stronger_lanes(self.first.even, later_even)
        self.odd = stronger_lanes(self.first.odd, later_odd)
        self.set_against(table, self.first, later_even, later_odd)
        if self.count > 1:
            even: Word = stronger_lanes(self.first.even, third_even)
            self.set_against(table, self.second, even, stronger_lanes(self.first.odd, third_odd))
        if self.count > 2:
            even = stronger_lanes(self.first.even, second_even)
            self.set_against(table, self.third, even, stronger_lanes(self.first.odd, second_odd))

    @cython.nogil
    def set_against(self, table: Table, rival: Rival, others_even: Word, others_odd: Word) -> cython.void:
        robs: Flag = count_cards(self.faced) >= table.setting.smallest_robbed(count_cards(rival.palette) + 1)
        rival.face(
            stronger_lanes(self.own_even, others_even),
            stronger_lanes(self.own_odd, others_odd),
            stronger_lanes(self.robbed_even if robs else self.own_even, others_even),
            stronger_lanes(self.robbed_odd if robs else self.own_odd, others_odd),
        )
