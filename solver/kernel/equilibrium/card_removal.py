"""Adds up the weight of one seat's hands for each hand of the other, without those that share a card."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import FULL_WORD, bit, count_cards
from solver.kernel.core.native import Buffer, Flag, Int, Real, Word, highest_bit, lowest_bit
from solver.kernel.core.storage import zeroed_words
from solver.kernel.equilibrium.hand_list import words_for
from solver.kernel.equilibrium.layout import CARD_PLACES, NODE_HANDS, NODE_LIST, SINGLE_CARDS

WHOLE_LIST: Final = 0  # in place of a set: no set lies at the start of the tree


@cython.final
@cython.cclass
class ChosenHands:
    """A set of a node's waiting hands, written out."""

    words: Buffer[Word]
    hands: Buffer[Word]
    indices: Buffer[Word]
    count: Int

    def __init__(self, words: Buffer[Word], most: Int) -> None:
        self.words, self.hands, self.indices = words, zeroed_words(most), zeroed_words(most)

    @cython.nogil
    def load(self, node: Int, subset: Int) -> Int:
        """Returns how many they are."""
        listed: Int = self.words[node + NODE_HANDS]
        count: Int = 0
        index: Int
        for index in range(words_for(listed)):
            members: Word = FULL_WORD
            members = self.words[subset + index] if subset else members >> max(0, 64 * index + 64 - listed)
            while members:
                self.indices[count] = 64 * index + lowest_bit(members)
                count, members = count + 1, members & members - 1
        self.count = count
        place: Word = self.words[node + NODE_LIST]
        if count and place & SINGLE_CARDS:
            cards: Word = place ^ SINGLE_CARDS
            for index in range(listed):
                self.hands[index] = bit(highest_bit(cards))
                cards ^= self.hands[index]
            for index in range(count):
                self.hands[index] = self.hands[self.indices[index]]
        else:
            for index in range(count):
                self.hands[index] = self.words[place + self.indices[index]]
        return count


@cython.final
@cython.cclass
class CardRemoval:
    vectors: Buffer[Real]
    holders: Buffer[Real]  # the weight of the hands that hold a card, then of those that hold a pair
    sources: ChosenHands
    targets: ChosenHands

    def __init__(self, words: Buffer[Word], vectors: Buffer[Real], holders: Buffer[Real], most: Int) -> None:
        self.vectors, self.holders = vectors, holders
        self.sources, self.targets = ChosenHands(words, most), ChosenHands(words, most)

    @cython.nogil
    def add(self, weights: Int, sums: Int) -> cython.void:
        """From the `sources` to the `targets`, neither of them empty. `weights` and `sums` are vectors.

        Two hands that can share at most two cards are taken out by inclusion and exclusion.
        """
        shared: Int = min(count_cards(self.sources.hands[0]), count_cards(self.targets.hands[0]))
        total: Real = self.gather(weights, shared == 2)
        target: Int
        for target in range(self.targets.count if total else 0):
            hand: Word = self.targets.hands[target]
            if shared > 2:
                self.vectors[sums + self.targets.indices[target]] += self.weight_apart(weights, hand)
            else:
                self.vectors[sums + self.targets.indices[target]] += total - self.weight_sharing(
                    hand, shared == 2
                )

    @cython.nogil
    def gather(self, weights: Int, has_pairs: Flag) -> Real:
        """Fill `holders`, and return the total weight."""
        total: Real = 0
        index: Int
        for index in range(CARD_PLACES * (CARD_PLACES + 1) if has_pairs else CARD_PLACES):
            self.holders[index] = 0
        for index in range(self.sources.count):
            weight: Real = self.vectors[weights + self.sources.indices[index]]
            total += weight
            cards: Word = self.sources.hands[index]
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
    def weight_apart(self, weights: Int, hand: Word) -> Real:
        weight: Real = 0
        index: Int
        for index in range(self.sources.count):
            if not self.sources.hands[index] & hand:
                weight += self.vectors[weights + self.sources.indices[index]]
        return weight
