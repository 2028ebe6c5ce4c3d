"""Adds up the weight of one seat's hands for each hand of the other, without those that share a card."""

from typing import Final

import cython

from solver.kernel.core.bits import FULL_WORD, count_cards
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word, lowest_bit
from solver.kernel.equilibrium.hand_list import words_for
from solver.kernel.equilibrium.layout import CARD_PLACES, NODE_HANDS, NODE_LIST

WHOLE_LIST: Final = 0  # in place of a set: no set lies at the start of the tree


@cython.final
@cython.cclass
class CardRemoval:
    words: Buffer[Word]
    vectors: Buffer[Real]
    holders: Buffer[Real]  # the weight of the hands that hold a card, then of those that hold a pair

    def __init__(self, words: Buffer[Word], vectors: Buffer[Real], holders: Buffer[Real]) -> None:
        self.words, self.vectors, self.holders = words, vectors, holders

    @cython.nogil
    def members(self, subset: Int, count: Int, word: Int) -> Word:
        if subset != WHOLE_LIST:
            return self.words[subset + word]
        every: Word = FULL_WORD
        return every >> max(0, 64 * word + 64 - count)

    @cython.nogil
    def is_empty(self, node: Int, subset: Int) -> Flag:
        count: Int = self.words[node + NODE_HANDS]
        members: Word = 0
        word: Int
        for word in range(words_for(count)):
            members |= self.members(subset, count, word)
        return members == 0

    @cython.nogil
    def add(
        self, source: Int, sources: Int, weights: Int, target: Int, targets: Int, sums: Int
    ) -> cython.void:
        """From a set of one node's waiting hands to a set of another's. `weights` and `sums` are vectors.

        Two hands that can share at most two cards are taken out by inclusion and exclusion.
        """
        if self.is_empty(source, sources) or self.is_empty(target, targets):
            return
        source_hands: Int = self.words[source + NODE_LIST]
        target_hands: Int = self.words[target + NODE_LIST]
        shared: Int = min(count_cards(self.words[source_hands]), count_cards(self.words[target_hands]))
        total: Real = self.gather(source, sources, weights, shared == 2)
        if total == 0:
            return
        count: Int = self.words[target + NODE_HANDS]
        word: Int
        for word in range(words_for(count)):
            members: Word = self.members(targets, count, word)
            while members:
                index: Int = 64 * word + lowest_bit(members)
                members &= members - 1
                hand: Word = self.words[target_hands + index]
                if shared > 2:
                    self.vectors[sums + index] += self.weight_apart(source, sources, weights, hand)
                else:
                    self.vectors[sums + index] += total - self.weight_sharing(hand, shared == 2)

    @cython.nogil
    def gather(self, source: Int, sources: Int, weights: Int, has_pairs: Flag) -> Real:
        """Fill `holders`, and return the total weight."""
        hands: Int = self.words[source + NODE_LIST]
        count: Int = self.words[source + NODE_HANDS]
        total: Real = 0
        word: Int
        for word in range(CARD_PLACES * (CARD_PLACES + 1) if has_pairs else CARD_PLACES):
            self.holders[word] = 0
        for word in range(words_for(count)):
            members: Word = self.members(sources, count, word)
            while members:
                index: Int = 64 * word + lowest_bit(members)
                members &= members - 1
                weight: Real = self.vectors[weights + index]
                total += weight
                cards: Word = self.words[hands + index]
                while cards:
                    card: Int = lowest_bit(cards)
                    cards &= cards - 1
                    self.holders[card] += weight
                    higher: Word = cards if has_pairs else 0
                    while higher:
                        self.holders[CARD_PLACES * (card + 1) + lowest_bit(higher)] += weight
                        higher &= higher - 1
        return total

    @cython.nogil
    def weight_sharing(self, cards: Word, has_pairs: Flag) -> Real:
        weight: Real = 0
        while cards:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            weight += self.holders[card]
            higher: Word = cards if has_pairs else 0
            while higher:
                weight -= self.holders[CARD_PLACES * (card + 1) + lowest_bit(higher)]
                higher &= higher - 1
        return weight

    @cython.nogil
    def weight_apart(self, source: Int, sources: Int, weights: Int, hand: Word) -> Real:
        hands: Int = self.words[source + NODE_LIST]
        count: Int = self.words[source + NODE_HANDS]
        weight: Real = 0
        word: Int
        for word in range(words_for(count)):
            members: Word = self.members(sources, count, word)
            while members:
                index: Int = 64 * word + lowest_bit(members)
                members &= members - 1
                weight += self.vectors[weights + index] * (self.words[hands + index] & hand == 0)
        return weight
