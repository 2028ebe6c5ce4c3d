"""A *family*: hands of one size that the foe may hold at one table.

A row is a `stem` of all cards but one, and a set of last cards: it stands for the stem with each of
them. A search moves last cards from `pending` to `lost` when it proves that the hero loses.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.game.variant import HAND_SIZE
from solver.kernel.core.bits import bit, scramble
from solver.kernel.core.native import Buffer, Flag, Int, Word, highest_bit, lowest_bit
from solver.kernel.core.storage import zeroed_words

WORDS_PER_FAMILY_ROW: Final = 10
INDEXED_CARDS: Final = 56


@cython.nogil
def all_if_any(word: Word) -> Word:
    """A mask to choose with. Branches on a row's cards are mispredicted too often."""
    is_any: Int = word != 0
    return -is_any


@cython.final
@cython.cclass
class Family:
    size: Int  # of its hands
    smaller: Family  # where its hands go when a card is spent
    capacity: Int
    rows: Int
    held: Word  # every card of a pending hand, and after `lose` perhaps more
    stems: Buffer[Word]
    pending: Buffer[Word]
    lost: Buffer[Word]
    cards: Buffer[Word]  # all those of a row's pending hands
    homes: Buffer[Word]  # where each row was before `keep_lost` moved it
    slots: Buffer[Word]  # by a stem's hash, the row that last had it
    holders: Buffer[Word]  # for each 64 rows, by card: a bit for each row that has it
    companions: Annotated[list[Word], INDEXED_CARDS]  # by card: the cards of those rows
    # A link leads from a row of the larger family to one of this:
    links: Int
    sources: Buffer[Word]
    taken: Buffer[Word]  # the stem's card that was spent, or 0 for a last card
    targets: Buffer[Word]

    def __init__(self, size: int, row_bits: int) -> None:
        self.size = size
        self.capacity = 1 << row_bits
        self.stems, self.pending, self.lost, self.cards, self.homes = (
            zeroed_words(self.capacity) for _ in range(5)
        )
        self.slots, self.sources, self.taken, self.targets = (zeroed_words(self.capacity) for _ in range(4))
        self.holders = zeroed_words(INDEXED_CARDS * (self.capacity + 63 >> 6))
        self.companions = [0] * 56
        if size > 2:
            self.smaller = Family(size - 1, row_bits)

    @cython.nogil
    def append(self, stem: Word, last_cards: Word) -> Int:
        row: Int = self.rows
        self.stems[row] = stem
        self.pending[row] = last_cards
        self.rows += 1
        return row

    @cython.nogil
    def begin(self) -> cython.void:
        """Once the rows are in, and before a search."""
        held: Word = 0
        row: Int
        for row in range(self.rows):
            cards: Word = self.stems[row] | self.pending[row]
            held |= cards
            self.cards[row] = cards
            self.lost[row] = 0
            self.homes[row] = row
        self.held = held

    @cython.nogil
    def update_held(self) -> cython.void:
        cards: Word = 0
        row: Int
        for row in range(self.rows):
            cards |= self.cards[row]
        self.held = cards

    @cython.nogil
    def lose(self, row: Int, last_cards: Word) -> Word:
        """Returns those that were pending."""
        left: Word = self.pending[row] & ~last_cards
        last_cards &= self.pending[row]
        self.pending[row] = left
        self.lost[row] |= last_cards
        self.cards[row] = (self.stems[row] | left) & all_if_any(left)
        return last_cards

    @cython.nogil
    def index_cards(self) -> cython.void:
        """Fill in `holders` and `companions`, for the foe's turn."""
        card: Int
        for card in range(INDEXED_CARDS):
            self.companions[card] = 0
        place: Int
        for place in range(INDEXED_CARDS * (self.rows + 63 >> 6)):
            self.holders[place] = 0
        row: Int
        for row in range(self.rows):
            place = INDEXED_CARDS * (row >> 6)
            cards: Word = self.cards[row]
            rest: Word = cards
            while rest:
                card = lowest_bit(rest)
                rest &= rest - 1
                self.holders[place + card] |= bit(row & 63)
                self.companions[card] |= cards

    @cython.nogil
    def link_holders(self, larger: Family, card: Word, kept: Word) -> cython.void:
        """Link to another's rows that have a card, and besides it one of `kept`."""
        links: Int = 0
        group: Int
        for group in range(larger.rows + 63 >> 6):
            rows: Word = larger.holders[INDEXED_CARDS * group + lowest_bit(card)]
            while rows:
                row: Int = 64 * group + lowest_bit(rows)
                rows &= rows - 1
                self.sources[links] = row
                links += (larger.cards[row] & card != 0) & (larger.cards[row] & ~card & kept != 0)
        self.links = links

    @cython.nogil
    def take_play(self, larger: Family, card: Word, kept: Word) -> cython.void:
        """Become what is left of another's pending hands that play a card. Skips rows with none of `kept`.

        Where a last card was spent, the lowest card of the stem becomes the last. Rows that then have one
        stem differed only in their lowest card, so they are mostly neighbours. Others cost only time.
        """
        self.link_holders(larger, card, kept)
        row: Int = -1
        previous: Word = 0
        last_cards: Word = 0
        link: Int
        for link in range(self.links):
            source: Int = self.sources[link]
            stem: Word = larger.stems[source]
            keeps_last: Word = all_if_any(stem & card)
            lowest: Word = stem & -stem & ~keeps_last
            self.taken[link] = stem & card
            stem = stem & ~card ^ lowest
            is_new: Int = stem != previous
            row += is_new
            last_cards = last_cards & is_new - 1 | larger.pending[source] & keeps_last | lowest
            self.stems[row] = previous = stem
            self.pending[row] = last_cards
            self.targets[link] = row
        self.rows = row + 1
        self.begin()

    @cython.nogil
    def take_discard(self, larger: Family, spent: Word, start: Int) -> Int:
        """The same where any one card of `spent` is taken out.

        Begins at the other's row `start`, and returns the first row that did not fit.
        """
        links: Int = 0
        room: Int = self.capacity - HAND_SIZE
        rows: Int = larger.rows
        while start < rows and links < room:
            last_cards: Word = larger.pending[start]
            cards: Word = larger.stems[start] & spent & all_if_any(last_cards)
            self.sources[links] = start
            self.taken[links] = 0
            links += last_cards & spent != 0
            while True:  # most stems have at most one such card
                self.sources[links] = start
                self.taken[links] = cards & -cards
                links += cards != 0
                cards &= cards - 1
                if not cards:
                    break
            start += 1
        self.links = links
        self.rows = 0
        if links:
            self.merge_links(larger)
            self.begin()
        return start

    @cython.nogil
    def merge_links(self, larger: Family) -> cython.void:
        """Two rows of one stem cost only time, so a slot is neither cleared nor shared."""
        rows: Int = 0
        shift: Int = 64 - highest_bit(min(8 * self.links, self.capacity))
        link: Int
        for link in range(self.links):
            source: Int = self.sources[link]
            stem: Word = larger.stems[source]
            keeps_last: Word = all_if_any(self.taken[link])
            lowest: Word = stem & -stem & ~keeps_last
            stem ^= self.taken[link] | lowest
            slot: Int = scramble(stem) >> shift
            row: Int = self.slots[slot]
            is_new: Int = (row >= rows) | (self.stems[row] != stem)
            row += rows - row & -is_new
            rows += is_new
            self.pending[row] = self.pending[row] & is_new - 1 | larger.pending[source] & keeps_last | lowest
            self.stems[row] = stem
            self.slots[slot] = self.targets[link] = row
        self.rows = rows

    @cython.nogil
    def report_to(self, larger: Family, spent: Word) -> cython.void:
        """After `take_play` or `take_discard`: a hand is lost if what is left of it is."""
        link: Int
        for link in range(self.links):
            source: Int = self.sources[link]
            stem: Word = larger.stems[source]
            lost: Word = self.lost[self.targets[link]]
            keeps_last: Word = all_if_any(self.taken[link])
            larger.lose(source, lost & keeps_last | spent & all_if_any(lost & stem & -stem) & ~keeps_last)

    @cython.nogil
    def partners_of(self, spent: Word) -> Word:
        """What is left of hands of two, whose remainders fit one word."""
        partners: Word = 0
        row: Int
        for row in range(self.rows):
            partners |= self.pending[row] & all_if_any(self.stems[row] & spent)
            partners |= self.stems[row] & all_if_any(self.pending[row] & spent)
        return partners

    @cython.nogil
    def lose_pairs(self, spent: Word, partners: Word) -> cython.void:
        row: Int
        for row in range(self.rows):
            stem: Word = self.stems[row]
            self.lose(row, partners & all_if_any(stem & spent) | spent & all_if_any(stem & partners))

    @cython.nogil
    def keep_lost(self) -> cython.void:
        """Make the lost hands the pending ones, for the hero's next move, and drop the rest."""
        kept: Int = 0
        held: Word = 0
        row: Int
        for row in range(self.rows):
            lost: Word = self.lost[row]
            self.lost[row] = 0
            self.stems[kept] = self.stems[row]
            self.homes[kept] = self.homes[row]
            self.pending[kept] = lost
            self.cards[kept] = self.stems[row] | lost
            held |= self.cards[kept] & all_if_any(lost)
            kept += lost != 0
        self.held = held
        self.rows = kept

    @cython.nogil
    def concede(self) -> Flag:
        """The hero has no other move: each pending hand is lost, in the row that it first had."""
        row: Int
        for row in range(self.rows):
            self.lost[self.homes[row]] = self.pending[row]
        return self.rows > 0
