"""Settles a *tier* of a basic duel: the foe's shown cards with each choice of so many unseen ones.

A hand is lost if one of the tier below, with a card fewer, is. Only the others are searched. A tier
is a word for each *stem* of all its unseen cards but the lowest, in colex order, and the word has
the lowest cards that make a lost hand.
"""

from __future__ import annotations

from math import comb
from typing import Annotated, Final

import cython

from solver.game.variant import HAND_SIZE
from solver.kernel.core.bits import bit, count_cards
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Buffer, Int, Word, lowest_bit
from solver.kernel.core.storage import zeroed_words
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import Table
from solver.kernel.hidden.family import WORDS_PER_FAMILY_ROW, Family
from solver.kernel.hidden.family_search import FamilySearch
from solver.kernel.hidden.foe_palette import FoePalette
from solver.kernel.hidden.hero_cards import HeroCards

FEWEST_ROW_BITS: Final = 4
MOST_ROW_BITS: Final = 18


@cython.final
@cython.cclass
class TierSearch:
    search: FamilySearch
    hero: HeroCards
    foe: FoePalette
    largest: Family
    meter: Meter
    binomials: Annotated[list[Int], 400]  # by 8 * n + k
    unseen: Word
    places: Annotated[list[Int], 56]  # by card: how many unseen cards are lower
    lowest: Annotated[list[Word], 50]  # by count: that many of the lowest unseen cards
    # The rows being searched, as they were at first:
    ranks: Buffer[Word]
    stems: Buffer[Word]
    last_cards: Buffer[Word]
    won: Int
    example: Word  # the unseen cards of a hand that the hero beats

    def __init__(self, strengths: Strengths, meter: Meter, words: int) -> None:
        rows = words // (WORDS_PER_FAMILY_ROW * HAND_SIZE)
        row_bits = min(max(rows.bit_length() - 1, FEWEST_ROW_BITS), MOST_ROW_BITS)
        self.hero = HeroCards(strengths)
        self.foe = FoePalette(strengths, HAND_SIZE)
        self.search = FamilySearch(self.hero, meter)
        self.largest = Family(HAND_SIZE, row_bits)
        self.meter = meter
        self.binomials = [comb(*divmod(index, 8)) for index in range(400)]
        self.places, self.lowest = [0] * 56, [0] * 50
        self.ranks, self.stems, self.last_cards = (zeroed_words(1 << row_bits) for _ in range(3))

    def family_of(self, size: int) -> Family:
        family: Family = self.largest
        while family.size > max(size, 2):
            family = family.smaller
        return family

    @cython.nogil
    def settle(
        self,
        table: Table,
        seat: Int,
        family: Family,
        hidden: Int,
        start: Int,
        stop: Int,
        below: Buffer[Word],
        tier: Buffer[Word],
    ) -> cython.void:
        """Count in `won` the hands that a seat beats, among the stems ranked from `start` up to `stop`.

        `below` is read and `tier` written, unless they are empty.
        """
        foe_seat: Int = table.seat_after(seat)
        self.hero.load(table.hands[seat], table.palettes[seat])
        self.foe.load(table.palettes[foe_seat])
        self.number_cards(table.unseen)
        self.won = self.example = family.rows = 0
        stem: Word = self.stem_ranked(start, hidden - 1)
        rank: Int
        for rank in range(start, stop):
            last_cards: Word = self.unseen & (stem & -stem) - 1 if stem else self.unseen
            covered: Word = last_cards & self.lost_without_one(stem, below) if len(below) else 0
            if len(tier):
                tier[rank] = covered
            if covered != last_cards:
                row: Int = family.append(stem | table.hands[foe_seat], last_cards ^ covered)
                self.ranks[row], self.stems[row], self.last_cards[row] = rank, stem, last_cards ^ covered
            if family.rows == family.capacity or (family.rows and rank + 1 == stop):
                self.search_rows(table, seat, family, tier)
            self.meter.spend(rank & 7 == 0)
            if self.meter.halted:
                return
            stem = self.next_stem(stem) if rank + 1 < stop else 0

    @cython.nogil
    def search_rows(self, table: Table, seat: Int, family: Family, tier: Buffer[Word]) -> cython.void:
        rows: Int = family.rows
        hand: Int = self.hero.whole_hand
        family.begin()
        if family.stems[0] and table.mover == seat:
            self.search.hero_turn(family, self.foe, hand, 0, table.rule)
        elif family.stems[0]:
            self.search.foe_turn(family, self.foe, hand, 0, table.rule)
        elif table.mover == seat:
            family.lose(
                0, self.search.hero_turn_against_one(family.pending[0], self.foe, hand, 0, table.rule)
            )
        elif self.meter.enter():
            family.lose(0, self.search.foe_turn_with_one(family.pending[0], self.foe, hand, 0, table.rule))
        row: Int
        for row in range(rows):
            won: Word = self.last_cards[row] ^ family.lost[row]
            self.won += count_cards(won)
            if won:
                self.example = self.stems[row] | won & -won
            if len(tier):
                tier[self.ranks[row]] |= family.lost[row]
        family.rows = 0

    @cython.nogil
    def number_cards(self, unseen: Word) -> cython.void:
        self.unseen = unseen
        count: Int = 0
        while unseen:
            self.places[lowest_bit(unseen)] = count
            self.lowest[count + 1] = self.lowest[count] | unseen & -unseen
            unseen &= unseen - 1
            count += 1

    @cython.nogil
    def stem_ranked(self, rank: Int, size: Int) -> Word:
        stem: Word = 0
        while size:
            place: Int = size - 1
            while self.binomials[8 * (place + 1) + size] <= rank:
                place += 1
            rank -= self.binomials[8 * place + size]
            stem |= self.lowest[place + 1] ^ self.lowest[place]
            size -= 1
        return stem

    @cython.nogil
    def next_stem(self, stem: Word) -> Word:
        """The top card of the lowest run of neighbours moves up, and the others go to the bottom."""
        raised: Word = ((stem | (bit(56) - 1) ^ self.unseen) + (stem & -stem)) & self.unseen
        return raised | self.lowest[count_cards(stem & ~raised) - 1]

    @cython.nogil
    def lost_without_one(self, stem: Word, below: Buffer[Word]) -> Word:
        """The last cards that give a stem a hand which is lost even without one of its cards."""
        rank: Int = 0  # of the stem without its lowest card, and then without each other in turn
        count: Int = 0
        rest: Word = stem & stem - 1
        while rest:
            count += 1
            rank += self.binomials[8 * self.places[lowest_bit(rest)] + count]
            rest &= rest - 1
        lost: Word = below[rank]
        if lost & stem:
            return self.unseen
        for count in range(1, count_cards(stem)):
            rank += self.binomials[8 * self.places[lowest_bit(stem)] + count]
            stem &= stem - 1
            rank -= self.binomials[8 * self.places[lowest_bit(stem)] + count]
            lost |= below[rank]
        return lost
