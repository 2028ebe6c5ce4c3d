"""Orders of the unseen cards that share the luck out evenly."""

from __future__ import annotations

from typing import Annotated

import cython

from solver.kernel.core.bits import bit, count_cards, scramble
from solver.kernel.core.dice import Dice
from solver.kernel.core.native import Int, Word


@cython.final
@cython.cclass
class Shuffle:
    """Each order is uniformly random, but together they are the rows of Latin squares.

    So over as many orders as there are cards, each card comes once in each slot: in each place of a hidden
    hand, and as each draw. What a single card does for a seat then cancels, and costs no samples.
    """

    dice: Dice
    unseen: Word
    seed: Word
    size: Int
    square: Int
    shift: Int
    cards: Annotated[list[Int], 49]
    offsets: Annotated[list[Int], 49]

    def __init__(self) -> None:
        self.dice = Dice()
        if not cython.compiled:
            self.cards, self.offsets = [0] * 49, [0] * 49

    @cython.nogil
    def begin(self, unseen: Word, seed: Word) -> cython.void:
        self.unseen = unseen
        self.seed = seed
        self.size = count_cards(unseen)
        self.square = -1

    @cython.nogil
    def turn_to(self, order: Int) -> cython.void:
        if not self.size:
            return
        self.shift = order % self.size
        if order // self.size == self.square:
            return
        self.square = order // self.size
        self.dice.state = scramble(scramble(self.seed) ^ self.square)
        cards: Word = self.unseen
        offsets: Word = bit(self.size) - 1
        slot: Int
        for slot in range(self.size):
            self.cards[slot] = self.dice.card_of(cards)
            self.offsets[slot] = self.dice.card_of(offsets)
            cards ^= bit(self.cards[slot])
            offsets ^= bit(self.offsets[slot])

    @cython.nogil
    def card_from(self, slot: Int, left: Word) -> Int:
        """The first card from a slot on that is still left. One must be."""
        while True:
            card: Int = self.cards[(self.offsets[slot % self.size] + self.shift) % self.size]
            if left & bit(card):
                return card
            slot += 1

    @cython.nogil
    def hand_from(self, slot: Int, size: Int, left: Word) -> Word:
        hand: Word = 0
        index: Int
        for index in range(size):
            hand |= bit(self.card_from(slot + index, left & ~hand))
        return hand
