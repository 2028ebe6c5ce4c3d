"""Describes a duel's move to the network, as a list of the rows of weights that apply.

A rule's *standing* says how the mover's palette fares under it after the opening. A card is
described by its number and the standing of its colour, which is what it is worth as a discard.
Any change here needs the weights fitted again: see docs/architecture.md.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.core.bits import byte_at, colours_in, count_cards
from solver.kernel.core.card_parts import card_colour, card_row, earns_draw
from solver.kernel.core.move_codes import TO_CANVAS, card_in
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.question import Question
from solver.kernel.core.strengths import ONE_MORE_CARD, Strengths, rules_led
from solver.kernel.core.table import Table, upcoming_after
from solver.kernel.moves.reach import BY_DISCARD, BY_DRAWING_DISCARD, BY_PLAY, BY_WHOLE_HAND
from solver.kernel.moves.turns import HAND_AFTER, OPENING, OTHER_PALETTE, PALETTE_AFTER, RULES_LED, Turns

STANDINGS: Final = 24
CARD_KINDS: Final = 7 * STANDINGS
MOST_AIM: Final = 24

# The first row of each group. Row 0 is all zeros, and stands for nothing.
AIM_ROWS: Final = 1
RULE_ROWS: Final = AIM_ROWS + 2 * (2 * MOST_AIM + 1)
PALETTE_SIZE_ROWS: Final = RULE_ROWS + 7 * STANDINGS * 6
HAND_SIZE_ROWS: Final = PALETTE_SIZE_ROWS + 8 * 8
OWN_CARD_ROWS: Final = HAND_SIZE_ROWS + 8 * 8 * 2
OTHER_CARD_ROWS: Final = OWN_CARD_ROWS + CARD_KINDS * 3
DISCARD_ROWS: Final = OTHER_CARD_ROWS + CARD_KINDS * 3
NEXT_RULE_ROWS: Final = DISCARD_ROWS + CARD_KINDS * 2
DRAWN_ROWS: Final = NEXT_RULE_ROWS + 7 * STANDINGS
TOP_ROWS: Final = DRAWN_ROWS + CARD_KINDS + 1
SECOND_ROWS: Final = TOP_ROWS + CARD_KINDS + 1
ROW_COUNT: Final = SECOND_ROWS + CARD_KINDS + 1

ENDING_ROWS: Final = 5
MOST_ROWS: Final = ENDING_ROWS + 10 + 2 * 7


@cython.final
@cython.cclass
class Features:
    """`rows[:count]` describes a move after `describe_turn` and then `describe_ending`."""

    strengths: Strengths
    question: Question
    turns: Turns
    rows: Annotated[list[Int], MOST_ROWS]  # the ending's come first
    count: Int
    upcoming: Word
    standings: Word  # a byte a rule
    deck_kinds: Annotated[list[Int], 3]
    discard_rows: Int

    def __init__(self, strengths: Strengths, question: Question, turns: Turns) -> None:
        self.strengths = strengths
        self.question = question
        self.turns = turns
        if not cython.compiled:
            self.rows, self.deck_kinds = [0] * MOST_ROWS, [0] * 3

    @cython.nogil
    def begin(self, table: Table) -> cython.void:
        self.upcoming = table.upcoming()
        own: Int = self.question.points_at_stake(table.mover)
        others: Int = self.question.points_at_stake(self.turns.other)
        aim: Int = MOST_AIM + min(own, MOST_AIM) - min(others, MOST_AIM)
        self.rows[ENDING_ROWS] = AIM_ROWS + 2 * aim + table.setting.scoring

    @cython.nogil
    def describe_turn(self, table: Table, turn: Int) -> cython.void:
        self.turns.study_replies(table, turn)
        hand: Word = self.turns.words[turn + HAND_AFTER]
        other_hand: Word = table.hands[self.turns.other]
        self.strengths.measure(self.turns.words[turn + OTHER_PALETTE])
        other_size: Int = min(byte_at(self.strengths.points, 7), 7)
        self.count = ENDING_ROWS + 1
        size: Int = self.describe_rules(turn, self.strengths.even, self.strengths.odd)
        opening: Word = self.turns.words[turn + OPENING]
        to_canvas: Flag = opening & TO_CANVAS != 0
        self.append(PALETTE_SIZE_ROWS + 8 * size + other_size)
        self.append(HAND_SIZE_ROWS + 16 * count_cards(hand) + 2 * count_cards(other_hand) + to_canvas)
        self.describe_hand(OWN_CARD_ROWS, hand, size)
        self.describe_hand(OTHER_CARD_ROWS, other_hand, other_size)
        self.discard_rows = DISCARD_ROWS + CARD_KINDS * to_canvas
        upcoming: Word = upcoming_after(self.upcoming, opening)
        depth: Int
        for depth in range(3):
            card: Int = card_in(upcoming, 6 * depth)
            self.deck_kinds[depth] = self.kind_of(card) if card >= 0 else CARD_KINDS

    @cython.nogil
    def describe_ending(self, rule: Int, discard: Int, draws: Flag) -> cython.void:
        self.rows[0] = self.discard_rows + self.kind_of(discard) if discard >= 0 else 0
        self.rows[1] = NEXT_RULE_ROWS + STANDINGS * rule + byte_at(self.standings, rule)
        self.rows[2] = DRAWN_ROWS + self.deck_kinds[0] if draws else 0
        self.rows[3] = TOP_ROWS + self.deck_kinds[draws]
        self.rows[4] = SECOND_ROWS + self.deck_kinds[draws + 1]

    @cython.nogil
    def describe_rules(self, turn: Int, other_even: Word, other_odd: Word) -> Int:
        """Sets `standings`, and returns the size of the mover's palette, up to 7."""
        palette: Word = self.turns.words[turn + PALETTE_AFTER]
        hand: Word = self.turns.words[turn + HAND_AFTER]
        self.strengths.measure(palette | hand)
        outlasted: Word = self.turns.reach.rules_taken(BY_WHOLE_HAND, self.strengths.even, self.strengths.odd)
        self.strengths.measure(palette)
        even: Word = self.strengths.even
        odd: Word = self.strengths.odd
        margins: Word = self.turns.words[turn + RULES_LED]  # from 0, for over two cards behind, to 5
        cards: Word
        for cards in range(1, 3):
            extra: Word = cards * ONE_MORE_CARD
            margins += rules_led(even + extra, odd + (extra >> 16), other_even, other_odd)
            margins += rules_led(even, odd, other_even + extra, other_odd + extra)
        self.standings = 4 * margins + 2 * self.turns.reach.rules_taken(BY_PLAY, even, odd) + outlasted
        threats: Word = self.turns.reach.rules_taken(BY_DISCARD, even, odd)
        threats += self.turns.reach.rules_taken(BY_DRAWING_DISCARD, even, odd)
        outlooks: Word = 6 * self.standings + 2 * threats + colours_in(hand)
        rule: Int
        for rule in range(7):
            self.append(RULE_ROWS + 6 * STANDINGS * rule + byte_at(outlooks, rule))
        return min(byte_at(self.strengths.points, 7), 7)

    @cython.nogil
    def describe_hand(self, first_row: Int, hand: Word, palette_size: Int) -> cython.void:
        while hand:
            card: Int = lowest_bit(hand)
            hand &= hand - 1
            draws_now: Flag = earns_draw(card, palette_size)
            draws_after_play: Flag = earns_draw(card, palette_size + 1)
            self.append(first_row + 3 * self.kind_of(card) + draws_now + draws_after_play)

    @cython.nogil
    def kind_of(self, card: Int) -> Int:
        return STANDINGS * card_row(card) + byte_at(self.standings, card_colour(card))

    @cython.nogil
    def append(self, row: Int) -> cython.void:
        self.rows[self.count] = row
        self.count += 1
