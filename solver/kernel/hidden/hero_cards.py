"""The hero's cards in a basic duel, and what leaves the hero with no move.

`hand` and `played` are bytes with a bit for each card of the hero's first hand, as in `basic/deal.py`.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.core.bits import EACH_BYTE, bit, has_bit
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.native import Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, lane_start, stronger_lanes
from solver.kernel.hidden.foe_palette import FoePalette

NOTHING_PLAYED: Final = 0x80  # beside a hand's bits, for a turn that only discards
HERO_STATES: Final = 2187  # each of seven cards is in hand, played or discarded


@cython.final
@cython.cclass
class HeroCards:
    strengths: Strengths
    cards: Annotated[list[Int], 8]  # by bit
    whole_hand: Int
    even: Annotated[list[Word], 128]  # by `played`
    odd: Annotated[list[Word], 128]
    coloured: Annotated[list[Int], 128]  # by a mask of rules: the cards that set them
    ternary: Annotated[list[Int], 128]  # a byte's bits as digits in base 3
    # By `state`, the greatest strengths after at most a play, and after a discard that sets each rule:
    play_even: Annotated[list[Word], HERO_STATES]
    play_odd: Annotated[list[Word], HERO_STATES]
    discard_even: Annotated[list[Word], HERO_STATES]
    discard_odd: Annotated[list[Word], HERO_STATES]

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        self.ternary = [int(f"{byte:b}", 3) for byte in range(128)]
        if not cython.compiled:
            self.cards, self.even, self.odd, self.coloured = [0] * 8, [0] * 128, [0] * 128, [0] * 128
            self.play_even, self.play_odd = [0] * HERO_STATES, [0] * HERO_STATES
            self.discard_even, self.discard_odd = [0] * HERO_STATES, [0] * HERO_STATES

    @cython.nogil
    def load(self, cards: Word, palette: Word) -> cython.void:
        size: Int = 0
        byte: Int
        for byte in range(128):
            self.coloured[byte] = 0
        while cards:
            self.cards[size] = lowest_bit(cards)
            for byte in range(128):
                self.coloured[byte] |= has_bit(byte, card_colour(self.cards[size])) << size
            cards &= cards - 1
            size += 1
        self.whole_hand = (1 << size) - 1
        played: Int
        for played in range(self.whole_hand, -1, -1):  # a palette needs the larger ones
            self.strengths.measure(palette | self.to_cards(played))
            self.even[played] = self.strengths.even
            self.odd[played] = self.strengths.odd
            for byte in range(self.whole_hand + 1):
                if not byte & played:
                    self.find_greatest(byte, played)

    @cython.nogil
    def to_cards(self, byte: Int) -> Word:
        cards: Word = 0
        while byte:
            cards |= bit(self.cards[lowest_bit(byte)])
            byte &= byte - 1
        return cards

    @cython.nogil
    def state(self, hand: Int, played: Int) -> Int:
        return self.ternary[hand] + 2 * self.ternary[played]

    @cython.nogil
    def find_greatest(self, hand: Int, played: Int) -> cython.void:
        at: Int = self.state(hand, played)
        self.play_even[at] = self.play_odd[at] = self.discard_even[at] = self.discard_odd[at] = 0
        plays: Int = hand | NOTHING_PLAYED
        while plays:
            card: Int = plays & -plays & 0x7F
            plays &= plays - 1
            even: Word = self.even[played | card]
            odd: Word = self.odd[played | card]
            self.play_even[at] = stronger_lanes(self.play_even[at], even)
            self.play_odd[at] = stronger_lanes(self.play_odd[at], odd)
            rule: Int
            for rule in range(7):
                if self.coloured[1 << rule] & (hand ^ card):
                    lane: Word = 0xFFFF * bit(lane_start(rule))
                    if rule & 1:
                        self.discard_odd[at] = stronger_lanes(self.discard_odd[at], odd & lane)
                    else:
                        self.discard_even[at] = stronger_lanes(self.discard_even[at], even & lane)

    @cython.nogil
    def plays_barring_discards(self, state: Int, foe: FoePalette, cards: Word) -> Word:
        """Those of the cards after whose play by the foe the hero has no move that discards."""
        even: Word = self.discard_even[state]
        odd: Word = self.discard_odd[state]
        rules: Word = foe.rules_trailing(even, odd)
        while rules and cards:
            cards &= foe.overtakers(lowest_bit(rules), even, odd)
            rules &= rules - 1
        return cards

    @cython.nogil
    def plays_barring_plays(self, state: Int, foe: FoePalette, rule: Int) -> Word:
        """The cards after whose play the foe leads under a rule, and the hero has no play alone."""
        return foe.overtakers(rule, self.play_even[state], self.play_odd[state])

    @cython.nogil
    def stranding_discards(self, state: Int, foe: FoePalette) -> Word:
        """The cards that the foe may discard without a play, and that leave the hero no move."""
        if foe.rules_trailing(self.discard_even[state], self.discard_odd[state]):
            return 0
        return foe.rules_leading(self.play_even[state], self.play_odd[state]) * EACH_BYTE
