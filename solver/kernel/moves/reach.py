"""What a seat can reach in one turn, so that its replies are known without listing them.

Each *kind* of turn has the greatest strengths, rule by rule, that any turn of that kind ends with.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import bit, byte_at, bytes_reaching, colours_in, scramble
from solver.kernel.core.card_parts import card_number, cards_earning_draw
from solver.kernel.core.native import Buffer, Flag, Int, Word, lowest_bit
from solver.kernel.core.setting import Setting
from solver.kernel.core.storage import zeroed_words
from solver.kernel.core.strengths import (
    Strengths,
    even_lanes,
    odd_lanes,
    rules_led,
    stronger_lanes,
)

# Where the two words of each kind lie in a slot, after the palette and the hand.
BY_PLAY: Final = 2  # it keeps the rule
BY_DISCARD: Final = 4  # it sets the rule
BY_DRAWING_DISCARD: Final = 6
BY_THREE: Final = 8  # so it may discard the deck's top card
BY_ONE: Final = 10  # so the other palette loses a card
BY_ONE_AND_DISCARD: Final = 12
BY_WHOLE_HAND: Final = 14  # not one turn: every card played
REACH_WORDS: Final = 16
REACH_BITS: Final = 10
NO_ICON: Final = 2  # a number that does not act


@cython.final
@cython.cclass
class Reach:
    """A cache. After `look_up`, the other methods speak of that seat."""

    strengths: Strengths
    setting: Setting
    slots: Buffer[Word]
    at: Int
    least_points: Int

    def __init__(self, strengths: Strengths, setting: Setting) -> None:
        self.setting = setting
        self.strengths = strengths
        self.slots = zeroed_words(REACH_WORDS << REACH_BITS)  # zeros are right for a seat with no cards
        self.at = 0

    @cython.nogil
    def look_up(self, palette: Word, hand: Word, least_points: Int) -> cython.void:
        """A turn counts only under the rules by which it scores `least_points`."""
        key: Word = palette | least_points * bit(56) | self.setting.icons * bit(63)
        if self.slots[self.at] == key and self.slots[self.at + 1] == hand:
            return
        self.at = REACH_WORDS * (scramble(scramble(key) ^ hand) >> 64 - REACH_BITS)
        if self.slots[self.at] != key or self.slots[self.at + 1] != hand:
            self.slots[self.at] = key
            self.slots[self.at + 1] = hand
            self.least_points = least_points
            self.fill(palette, hand)

    @cython.nogil
    def rules_taken(self, kind: Int, even: Word, odd: Word) -> Word:
        """Flags of the rules under which a turn of this kind leads a palette with these strengths."""
        return rules_led(self.slots[self.at + kind], self.slots[self.at + kind + 1], even, odd)

    @cython.nogil
    def can_play_one(self) -> Flag:
        return (self.slots[self.at + BY_ONE] | self.slots[self.at + BY_ONE + 1]) != 0

    @cython.nogil
    def fill(self, palette: Word, hand: Word) -> cython.void:
        index: Int
        for index in range(BY_PLAY, REACH_WORDS):
            self.slots[self.at + index] = 0
        self.strengths.measure(palette | hand)
        self.slots[self.at + BY_WHOLE_HAND] = self.strengths.even
        self.slots[self.at + BY_WHOLE_HAND + 1] = self.strengths.odd
        if hand:
            self.include_turns(palette, hand, 0)
            self.include_plays(palette, hand, 0)

    @cython.nogil
    def include_plays(self, palette: Word, hand: Word, last_five: Word) -> cython.void:
        choices: Word = hand
        while choices:
            card: Word = bit(lowest_bit(choices))
            icon: Int = card_number(lowest_bit(choices)) if self.setting.icons else NO_ICON
            choices ^= card
            if icon == 5 and card < last_five:
                continue
            if icon == 5 and hand != card:
                self.include_plays(palette | card, hand ^ card, card)
            elif icon == 7 and palette:
                targets: Word = palette
                while targets:
                    target: Word = bit(lowest_bit(targets))
                    targets ^= target
                    self.include_turns(palette ^ target | card, hand ^ card | target, icon)
            else:
                self.include_turns(palette | card, hand ^ card, icon)

    @cython.nogil
    def include_turns(self, palette: Word, discards: Word, icon: Int) -> cython.void:
        """The turns that end with this palette. `icon` is the number played last, or 0."""
        self.strengths.measure(palette)
        even: Word = self.strengths.even
        odd: Word = self.strengths.odd
        size: Int = min(byte_at(self.strengths.points, 7), 7)
        scoring: Word = bytes_reaching(self.strengths.points, self.least_points)
        setting: Word = scoring & colours_in(discards)
        self.include(BY_DISCARD, even, odd, setting)
        self.include(BY_DRAWING_DISCARD, even, odd, scoring & colours_in(discards & cards_earning_draw(size)))
        if icon:
            self.include(BY_PLAY, even, odd, scoring)
        if icon == 3:
            self.include(BY_THREE, even, odd, scoring)
        elif icon == 1:
            self.include(BY_ONE, even, odd, scoring)
            self.include(BY_ONE_AND_DISCARD, even, odd, setting)

    @cython.nogil
    def include(self, kind: Int, even: Word, odd: Word, rules: Word) -> cython.void:
        at: Int = self.at + kind
        self.slots[at] = stronger_lanes(self.slots[at], even & even_lanes(rules))
        self.slots[at + 1] = stronger_lanes(self.slots[at + 1], odd & odd_lanes(rules))
