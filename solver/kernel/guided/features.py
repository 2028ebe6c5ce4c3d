"""Describes a move to the network, as a list of the rows of weights that apply.

A *contest* is a seat of the mover's side against one of the other. A rule's *standing* says how the
first palette fares under it after the opening. A card is described by its number and the standing of
its colour, which is what it is worth as a discard. A *crowd*, of three or four seats, has a contest
for each foe. Any change here needs the weights fitted again: see docs/search.md.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.core.bits import EACH_BYTE, byte_at, bytes_reaching, colours_in, count_cards
from solver.kernel.core.card_parts import card_colour, card_row, earns_draw
from solver.kernel.core.move_codes import TARGET, TO_CANVAS, card_in, card_set_in
from solver.kernel.core.native import Flag, Int, Lanes, Word, each_lane, lanes_added, lowest_bit
from solver.kernel.core.question import Question
from solver.kernel.core.strengths import Strengths, flags_above
from solver.kernel.core.table import Table, upcoming_after
from solver.kernel.moves.reach import BY_DISCARD, BY_DRAWING_DISCARD, BY_PLAY, Reach
from solver.kernel.moves.turns import replier_to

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
DUEL_ROW_COUNT: Final = SECOND_ROWS + CARD_KINDS + 1
# A crowd's further contests repeat the groups of one: for an ally of the mover, then for a later foe.
CONTEST_ROWS: Final = DISCARD_ROWS - RULE_ROWS
ROLE_ROWS: Final = DUEL_ROW_COUNT + 2 * CONTEST_ROWS
CROWD_ROW_COUNT: Final = ROLE_ROWS + 8

ENDING_ROWS: Final = 5
ROWS_A_CONTEST: Final = 9 + 2 * 7
MOST_DUEL_ROWS: Final = ENDING_ROWS + 1 + ROWS_A_CONTEST
MOST_ROWS: Final = MOST_DUEL_ROWS + 1 + 2 * ROWS_A_CONTEST


@cython.final
@cython.cclass
class Features:
    """`rows[:count]` describes a move after `begin`, `describe_turn` and `describe_ending`."""

    strengths: Strengths
    question: Question
    reach: Reach
    seat: Int  # that moves
    other: Int
    rows: Annotated[list[Int], MOST_ROWS]  # the ending's come first
    count: Int
    upcoming: Word
    standings: Word  # a byte a rule
    deck_kinds: Annotated[list[Int], 3]
    discard_rows: Int

    def __init__(self, strengths: Strengths, question: Question, reach: Reach) -> None:
        self.strengths = strengths
        self.question = question
        self.reach = reach
        if not cython.compiled:
            self.rows, self.deck_kinds = [0] * MOST_ROWS, [0] * 3

    @cython.nogil
    def begin(self, table: Table, seat: Int) -> cython.void:
        self.seat = seat
        self.other = replier_to(table, seat, self.question.hero)
        self.upcoming = table.upcoming()
        own: Int = self.question.points_at_stake(seat)
        others: Int = self.question.points_at_stake(self.other)
        aim: Int = MOST_AIM + min(own, MOST_AIM) - min(others, MOST_AIM)
        self.rows[ENDING_ROWS] = AIM_ROWS + 2 * aim + table.setting.scoring

    @cython.nogil
    def describe_turn(self, table: Table, opening: Word, palette: Word, hand: Word) -> cython.void:
        """`palette` and `hand` are the mover's after the opening."""
        self.count = ENDING_ROWS + 1
        if not table.is_duel():
            self.describe_crowd(table, opening, palette, hand)
        self.describe_contest(table, 0, opening, self.seat, palette, hand, self.other)
        self.discard_rows = DISCARD_ROWS + CARD_KINDS * (opening & TO_CANVAS != 0)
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
    def describe_crowd(self, table: Table, opening: Word, palette: Word, hand: Word) -> cython.void:
        hero: Int = self.question.hero
        shift: Int = DUEL_ROW_COUNT - RULE_ROWS
        foes: Int = 0
        place: Int = 0  # of the mover, after the hero
        foe: Int = table.seat_after(hero)
        while foe != hero:
            foes += 1
            if foe == self.seat:
                place = foes
            elif self.seat != hero:
                allied: Word = table.palettes[foe] & ~card_set_in(opening, TARGET)
                self.describe_contest(table, shift, opening, foe, allied, table.hands[foe], hero)
            elif foe != self.other:
                self.describe_contest(table, shift + CONTEST_ROWS, opening, hero, palette, hand, foe)
            foe = table.seat_after(foe)
        self.append(ROLE_ROWS + 4 * (foes - 2) + place)

    @cython.nogil
    def describe_contest(
        self, table: Table, shift: Int, opening: Word, seat: Int, palette: Word, hand: Word, other: Int
    ) -> cython.void:
        """Sets `standings`. `shift` is added to each row."""
        other_palette: Word = table.palettes[other] & ~card_set_in(opening, TARGET)
        other_hand: Word = table.hands[other]
        self.reach.look_up(other_palette, other_hand, self.question.points_at_stake(other))
        self.strengths.measure(other_palette | other_hand)
        others_all: Lanes = self.strengths.lanes()
        self.strengths.measure(other_palette)
        other_size: Int = min(byte_at(self.strengths.points, 7), 7)
        self.describe_rules(shift, seat, palette, hand, self.strengths.lanes(), others_all)
        size: Int = min(byte_at(self.strengths.points, 7), 7)
        to_canvas: Flag = opening & TO_CANVAS != 0
        self.append(shift + PALETTE_SIZE_ROWS + 8 * size + other_size)
        self.append(shift + HAND_SIZE_ROWS + 16 * count_cards(hand) + 2 * count_cards(other_hand) + to_canvas)
        self.describe_hand(shift + OWN_CARD_ROWS, hand, size)
        self.describe_hand(shift + OTHER_CARD_ROWS, other_hand, other_size)

    @cython.nogil
    def describe_rules(
        self, shift: Int, seat: Int, palette: Word, hand: Word, others: Lanes, others_all: Lanes
    ) -> cython.void:
        """`others_all` is with the whole hand played. Leaves the palette measured."""
        self.strengths.measure(palette | hand)
        outlasted: Word = flags_above(others_all, self.strengths.lanes())
        self.strengths.measure(palette)
        own: Lanes = self.strengths.lanes()
        margins: Word = flags_above(own, others)  # from 0, for over two cards behind, to 5
        margins &= bytes_reaching(self.strengths.points, self.question.points_at_stake(seat))
        cards: Int
        for cards in range(1, 3):
            extra: Lanes = each_lane(64 * cards)
            margins += flags_above(lanes_added(own, extra), others) & EACH_BYTE
            margins += flags_above(own, lanes_added(others, extra))
        self.standings = 4 * margins + 2 * self.reach.rules_taken(BY_PLAY, own) + outlasted
        threats: Word = self.reach.rules_taken(BY_DISCARD, own)
        threats += self.reach.rules_taken(BY_DRAWING_DISCARD, own)
        outlooks: Word = 6 * self.standings + 2 * threats + colours_in(hand)
        rule: Int
        for rule in range(7):
            self.append(shift + RULE_ROWS + 6 * STANDINGS * rule + byte_at(outlooks, rule))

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
