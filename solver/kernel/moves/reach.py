"""What a seat can reach in one turn, so that its replies are known without listing them.

Each *kind* of turn has the greatest strengths, rule by rule, that any turn of that kind ends with.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.core.bits import (
    bit,
    byte_at,
    bytes_reaching,
    colour_mask,
    colours_in,
    rule_mask,
    scramble,
)
from solver.kernel.core.card_parts import card_number, cards_earning_draw
from solver.kernel.core.native import (
    Flag,
    Int,
    Lanes,
    Word,
    each_lane,
    interleaved,
    lanes_masked,
    lanes_max,
    lowest_bit,
)
from solver.kernel.core.setting import Setting
from solver.kernel.core.strengths import Strengths, even_lanes, flags_above, odd_lanes

BY_PLAY: Final = 0  # it keeps the rule
BY_DISCARD: Final = 1  # it sets the rule
BY_THREE: Final = 2  # so it may discard the deck's top card
BY_ONE: Final = 3  # so the other palette loses a card
BY_ONE_AND_DISCARD: Final = 4
BY_DRAWING_DISCARD: Final = 5
KINDS_OF_TURN: Final = 6
REACH_BITS: Final = 10
REACH_KEY_WORDS: Final = 2 << REACH_BITS
REACH_LANES: Final = KINDS_OF_TURN << REACH_BITS
NO_ICON: Final = 2  # a number that does not act


@cython.final
@cython.cclass
class Reach:
    """A cache. After `look_up`, the other methods speak of that seat. Zeros are right for no cards."""

    strengths: Strengths
    setting: Setting
    keys: Annotated[list[Word], REACH_KEY_WORDS]  # a palette and a hand for each slot
    greatest: Annotated[list[Lanes], REACH_LANES]  # by slot, then by kind
    rule_lanes: Annotated[list[Lanes], 128]  # by mask of rules
    slot: Int
    least_points: Int

    def __init__(self, strengths: Strengths, setting: Setting) -> None:
        self.setting = setting
        self.strengths = strengths
        self.slot = 0
        if not cython.compiled:
            self.keys, self.greatest, self.rule_lanes = [0] * REACH_KEY_WORDS, [0] * REACH_LANES, [0] * 128
        rules: Word
        for rules in range(128):
            flags: Word = colours_in(rules)
            self.rule_lanes[rules] = interleaved(even_lanes(flags), odd_lanes(flags))

    @cython.nogil
    def look_up(self, palette: Word, hand: Word, least_points: Int) -> cython.void:
        """A turn counts only under the rules by which it scores `least_points`."""
        key: Word = palette | least_points * bit(56) | self.setting.icons * bit(63)
        self.slot = scramble(scramble(key) ^ hand) >> 64 - REACH_BITS
        if self.keys[2 * self.slot] != key or self.keys[2 * self.slot + 1] != hand:
            self.keys[2 * self.slot] = key
            self.keys[2 * self.slot + 1] = hand
            self.least_points = least_points
            self.fill(palette, hand)

    @cython.nogil
    def rules_taken(self, kind: Int, strengths: Lanes) -> Word:
        """Flags of the rules under which a turn of this kind leads a palette with these strengths."""
        return flags_above(self.greatest[KINDS_OF_TURN * self.slot + kind], strengths)

    @cython.nogil
    def can_play_one(self) -> Flag:
        return self.rules_taken(BY_ONE, each_lane(0)) != 0

    @cython.nogil
    def fill(self, palette: Word, hand: Word) -> cython.void:
        kind: Int
        for kind in range(KINDS_OF_TURN):
            self.greatest[KINDS_OF_TURN * self.slot + kind] = each_lane(0)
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
        points: Word = self.strengths.points
        enough: Word = rule_mask(bytes_reaching(points, self.least_points))
        scoring: Lanes = self.under(self.strengths.lanes(), enough)
        setting: Lanes = self.under(scoring, colour_mask(discards))
        drawing: Word = discards & cards_earning_draw(byte_at(points, 7))
        self.include(BY_DISCARD, setting)
        self.include(BY_DRAWING_DISCARD, self.under(scoring, colour_mask(drawing)))
        if icon:
            self.include(BY_PLAY, scoring)
        if icon == 3:
            self.include(BY_THREE, scoring)
        elif icon == 1:
            self.include(BY_ONE, scoring)
            self.include(BY_ONE_AND_DISCARD, setting)

    @cython.nogil
    def under(self, strengths: Lanes, rules: Word) -> Lanes:
        return lanes_masked(strengths, self.rule_lanes[rules])

    @cython.nogil
    def include(self, kind: Int, strengths: Lanes) -> cython.void:
        at: Int = KINDS_OF_TURN * self.slot + kind
        self.greatest[at] = lanes_max(self.greatest[at], strengths)
