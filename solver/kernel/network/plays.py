"""A palette's strengths after each card's play, for all 49 cards at once."""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.core.bits import EACH_BYTE, bit, byte_at, bytes_reaching, colours_in, rule_mask
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.native import (
    Flag,
    Int,
    Lanes,
    Word,
    each_lane,
    highest_bit,
    interleaved,
    lane_bits,
    lanes_above,
    lanes_added,
    lanes_masked,
    lanes_max,
    lowest_bit,
)
from solver.kernel.core.strengths import (
    CARDS_BELOW_FOUR,
    EVEN_CARDS,
    ONE_MORE_CARD,
    Strengths,
    even_lanes,
    lane_start,
    odd_lanes,
    strength_under,
    top_matching_card,
    weigh,
)

EVEN_COLOURS: Final = 0x0006000400020000  # a lane each
ODD_COLOURS: Final = 0x0007000500030001
COUNT_BITS: Final = 0x7FC0  # of a strength


@cython.nogil
def joined(group: Lanes, cards: Lanes) -> Lanes:
    """The strength of a group of matching cards with one more."""
    with_card_on_top: Lanes = lanes_added(lanes_masked(group, each_lane(COUNT_BITS)), cards)
    return lanes_added(lanes_max(group, with_card_on_top), each_lane(64))


@cython.nogil
def run_joined(palette: Word, numbers: Word, row: Int) -> Int:
    """The strength of the run that a card would be in, less one card. `numbers` has a bit a row."""
    end: Int = row + 1 + lowest_bit(~(numbers >> row + 1))
    start: Int = highest_bit(~(numbers << 1) & bit(row + 1) - 1)
    return 64 * (end - 1 - start) + highest_bit(palette & 0x7F * bit(8 * end - 8) | 1)


@cython.final
@cython.cclass
class Plays:
    """A row is the cards of one number, with a lane for each colour. A palette's own lanes mean nothing."""

    strengths: Strengths
    rows: Annotated[list[Lanes], 49]  # by 7 * rule + row
    canvas_row: Annotated[list[Lanes], 7]  # by rule: after a 7 has set it with a card of the palette

    # Of the palette last studied:
    palette: Word
    numbers: Word  # a bit a row
    by_colour: Lanes  # the strength of the group that a card would join, under "one colour"
    by_difference: Lanes  # and under "different colours"
    grown: Annotated[list[Lanes], 7]  # by rule: one row

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        if not cython.compiled:
            self.rows, self.canvas_row, self.grown = [0] * 49, [0] * 7, [0] * 7

    @cython.nogil
    def fill(self, palette: Word, icons: Flag, sevens_canvas: Flag) -> cython.void:
        self.study(palette)
        row: Int
        rule: Int
        for row in range(7):
            self.grow(row)
            for rule in range(7):
                self.rows[7 * rule + row] = self.grown[rule]
        targets: Word = palette if icons else 0
        for rule in range(7):
            self.canvas_row[rule] = each_lane(0)
            if targets:
                self.rows[7 * rule + 6] = each_lane(0)
        while targets:  # a 7 takes the place of one
            target: Int = lowest_bit(targets)
            targets ^= bit(target)
            self.study(palette ^ bit(target))
            self.grow(6)
            rule = card_colour(target)
            self.canvas_row[rule] = lanes_max(self.canvas_row[rule], self.grown[rule])
            if not sevens_canvas:
                for rule in range(7):
                    self.rows[7 * rule + 6] = lanes_max(self.rows[7 * rule + 6], self.grown[rule])

    @cython.nogil
    def study(self, palette: Word) -> cython.void:
        self.strengths.measure(palette)
        self.palette = palette
        self.numbers = rule_mask(bytes_reaching(palette, 1))
        even: Word = 0
        odd: Word = 0
        colour: Int
        for colour in range(0, 7, 2):
            even |= weigh(palette & EACH_BYTE << colour) << lane_start(colour)
            odd |= weigh(palette & EACH_BYTE << colour + 1) << lane_start(colour)
        self.by_colour = interleaved(even, odd)
        # A colour that is there already adds no card to the different colours, but may top them.
        held: Word = colours_in(palette)
        different: Word = self.strength(2) * (ONE_MORE_CARD >> 6)
        self.by_difference = interleaved(
            different - (even_lanes(held) & ONE_MORE_CARD), different - (odd_lanes(held) & ONE_MORE_CARD)
        )

    @cython.nogil
    def grow(self, row: Int) -> cython.void:
        cards: Lanes = lanes_added(interleaved(EVEN_COLOURS, ODD_COLOURS), each_lane(8 * row))
        self.join(0, cards, each_lane(self.strength(0)), byte_at(CARDS_BELOW_FOUR, row))
        self.join(1, cards, each_lane(run_joined(self.palette, self.numbers, row)), True)
        self.join(2, cards, self.by_difference, True)
        self.join(3, cards, each_lane(self.strength(3)), byte_at(EVEN_CARDS, row))
        self.join(4, cards, self.by_colour, True)
        self.join(5, cards, each_lane(weigh(self.palette & 0x7F * bit(8 * row))), True)
        self.join(6, cards, each_lane(top_matching_card(self.strength(6))), True)

    @cython.nogil
    def join(self, rule: Int, cards: Lanes, groups: Lanes, matching: Int) -> cython.void:
        before: Lanes = each_lane(self.strength(rule))
        self.grown[rule] = lanes_max(before, joined(groups, cards)) if matching else before

    @cython.nogil
    def strength(self, rule: Int) -> Int:
        return strength_under(self.strengths.even, self.strengths.odd, rule)

    @cython.nogil
    def cards_below(self, rule: Int, strength: Int) -> Word:
        level: Lanes = each_lane(strength)
        cards: Word = lane_bits(lanes_above(level, self.rows[7 * rule + 6]), each_lane(0))
        row: Int
        for row in range(4, -1, -2):
            low: Lanes = lanes_above(level, self.rows[7 * rule + row])
            cards = cards << 16 | lane_bits(low, lanes_above(level, self.rows[7 * rule + row + 1]))
        return cards

    @cython.nogil
    def canvas_sevens(self, even: Word, odd: Word) -> Word:
        """Those that pass these strengths by setting the rule."""
        colours: Word = 0
        rule: Int
        for rule in range(7):
            level: Lanes = each_lane(strength_under(even, odd, rule))
            colours |= lane_bits(lanes_above(self.canvas_row[rule], level), each_lane(0))
        return colours << 8 * 6
