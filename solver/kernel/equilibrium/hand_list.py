"""The hands that one seat may hold after its move, while the tree below that move is built."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import bit
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.native import Buffer, Flag, Int, Word, lowest_bit
from solver.kernel.core.storage import zeroed_words

# Sets of the list's hands, a bit for each. Set `c`, below these, has the hands that hold card `c`.
LISTED_HANDS: Final = 56
ONE_OF_COLOUR: Final = 57  # or more; a set for each colour
TWO_OF_COLOUR: Final = 64
THREATENED_HANDS: Final = 71  # they are not sure to win, whatever the other seat does next
POSSIBLE_HANDS: Final = 72  # without a card that the other seat has just shown
ABLE_HANDS: Final = 73  # possible, and with a legal move
WON_HANDS: Final = 74  # with a move that is sure to win
DOUBTFUL_HANDS: Final = 75  # possible, and not won
HAND_SETS: Final = 76


@cython.nogil
def words_for(count: Int) -> Int:
    """The size of a set with a bit for each of so many hands."""
    return count + 63 >> 6


@cython.final
@cython.cclass
class HandList:
    """Lists form a chain, one for each depth. A list waits at one node, and is to move at its children."""

    child: HandList
    hands: Buffer[Word]
    count: Int
    width: Int  # of a set, in words
    place: Word  # as NODE_LIST has it
    cards: Word  # in any hand
    unseen: Word  # those of them that the other seat has not just shown
    sets: Buffer[Word]
    chosen: Buffer[Word]
    wins: Buffer[Word]  # for each hand, a move that is sure to win, or 0
    last_actions: Buffer[Word]  # for each hand, where its chain of pending actions begins, or 0
    most_slots: Int  # of any node at which this list was to move, with one more for each action

    def __init__(self, most: Int, child: HandList | None) -> None:
        self.child = child  # type: ignore[assignment]  # no line is long enough to reach the last
        self.hands, self.chosen = zeroed_words(most), zeroed_words(most)
        self.wins, self.last_actions = zeroed_words(most), zeroed_words(most)
        self.sets = zeroed_words(HAND_SETS * words_for(most))
        self.most_slots = 0

    @cython.nogil
    def adopt(self, count: Int) -> cython.void:
        """Become the list of the first `count` of `hands`."""
        self.count, self.width, self.cards = count, words_for(count), 0
        index: Int
        for index in range(POSSIBLE_HANDS * self.width):
            self.sets[index] = 0
        for index in range(count):
            cards: Word = self.hands[index]
            self.cards |= cards
            self.include(LISTED_HANDS, index)
            while cards:
                colour: Int = card_colour(lowest_bit(cards))
                is_second: Flag = self.has(ONE_OF_COLOUR + colour, index)
                self.include((TWO_OF_COLOUR if is_second else ONE_OF_COLOUR) + colour, index)
                self.include(lowest_bit(cards), index)
                cards &= cards - 1

    @cython.nogil
    def part(self, kind: Int, word: Int) -> Word:
        return self.sets[kind * self.width + word]

    @cython.nogil
    def has(self, kind: Int, index: Int) -> Flag:
        return self.part(kind, index >> 6) & bit(index & 63) != 0

    @cython.nogil
    def include(self, kind: Int, index: Int) -> cython.void:
        self.sets[kind * self.width + (index >> 6)] |= bit(index & 63)

    @cython.nogil
    def include_part(self, kind: Int, word: Int, hands: Word) -> cython.void:
        self.sets[kind * self.width + word] |= hands

    @cython.nogil
    def enable(self, word: Int, hands: Word) -> cython.void:
        self.include_part(ABLE_HANDS, word, hands & self.part(POSSIBLE_HANDS, word))

    @cython.nogil
    def holding(self, kind: Int, word: Int, cards: Word) -> Word:
        """One word of the hands in a set that hold all these cards."""
        hands: Word = self.part(kind, word)
        while cards:
            hands &= self.part(lowest_bit(cards), word)
            cards &= cards - 1
        return hands

    @cython.nogil
    def holding_any(self, word: Int, cards: Word) -> Word:
        hands: Word = 0
        while cards:
            hands |= self.part(lowest_bit(cards), word)
            cards &= cards - 1
        return hands

    @cython.nogil
    def lacking(self, kind: Int, word: Int, cards: Word) -> Word:
        """One word of the hands in a set that hold none of these cards."""
        return self.part(kind, word) & ~self.holding_any(word, cards)

    @cython.nogil
    def take_turn(self, shown: Word) -> cython.void:
        """Be to move, after the other seat has shown these cards."""
        self.unseen = self.cards & ~shown
        word: Int
        for word in range(self.width):
            possible: Word = self.lacking(LISTED_HANDS, word, shown)
            self.sets[POSSIBLE_HANDS * self.width + word] = possible
            self.sets[DOUBTFUL_HANDS * self.width + word] = possible
            self.sets[ABLE_HANDS * self.width + word] = self.sets[WON_HANDS * self.width + word] = 0

    @cython.nogil
    def settle(self, index: Int) -> cython.void:
        self.include(WON_HANDS, index)
        self.sets[DOUBTFUL_HANDS * self.width + (index >> 6)] &= ~bit(index & 63)

    @cython.nogil
    def choose(self, cards: Word) -> Int:
        """Put in `chosen` the indices of the doubtful hands that hold these cards. Returns how many."""
        count: Int = 0
        word: Int
        for word in range(self.width):
            hands: Word = self.holding(DOUBTFUL_HANDS, word, cards)
            while hands:
                self.chosen[count] = 64 * word + lowest_bit(hands)
                count += 1
                hands &= hands - 1
        return count

    @cython.nogil
    def can_face(self, kind: Int, hand: Word) -> Flag:
        """Whether a set has a hand that shares no card with this one of the other seat."""
        word: Int
        for word in range(self.width):  # noqa: SIM110  (a generator would need the GIL)
            if self.lacking(kind, word, hand):
                return True
        return False

    @cython.nogil
    def threaten(self, kind: Int, others: HandList, others_kind: Int) -> cython.void:
        """Mark the hands of a set as threatened, if they can face one of a set of the other seat's."""
        if not others.can_face(others_kind, 0):
            return
        word: Int
        for word in range(self.width):
            hands: Word = self.part(kind, word) & ~self.part(THREATENED_HANDS, word)
            while hands:
                index: Int = 64 * word + lowest_bit(hands)
                hands &= hands - 1
                if others.can_face(others_kind, self.hands[index]):
                    self.include(THREATENED_HANDS, index)
