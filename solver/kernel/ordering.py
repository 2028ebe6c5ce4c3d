"""Ranks moves, so that one that settles the question cheaply comes early. It never changes an answer.

The replies counted are the next opponent's, ignoring icons and third seats. The weights were fitted
on seeded deals to predict the move with the smallest proof, then rounded. A weight on `logs[n]` is
for each doubling of `n`, times eight.
"""

from __future__ import annotations

from math import log2
from typing import Final

import cython

from solver.kernel.bits import FULL_WORD, bit, byte_at, byte_sum, cards_coloured, count_by_number, count_cards
from solver.kernel.move_codes import DISCARD, DRAWS, PLAYED, TARGET, TO_CANVAS, card_in, fives_in
from solver.kernel.native import Flag, Int, Word, lowest_bit
from solver.kernel.question import Question
from solver.kernel.strengths import Strengths, rules_led, rules_scoring
from solver.kernel.table import Table

MOST_OPTIONS: Final = 12  # of the replier's, that are looked at


def scaled_logs(count: int) -> list[int]:
    return [round(8 * log2(1 + number)) for number in range(count)]


@cython.final
@cython.cclass
class Ordering:
    """Call `begin` for a table, `study` for each opening, and `rank` for each of its moves."""

    strengths: Strengths
    question: Question
    logs: Int[272]

    icons: Flag
    sign: Int
    replier: Int
    top_card: Int
    # The replier's options: to play nothing, then each card of its hand.
    taken: Word  # from its palette by a 1
    option_count: Int
    option_even: Word[MOST_OPTIONS]
    option_odd: Word[MOST_OPTIONS]
    option_scores: Word[MOST_OPTIONS]  # flags of the rules under which it would score enough
    option_hand: Word[MOST_OPTIONS]  # what it could then discard
    drawing_cards: Word  # that would earn it a draw after a play
    full_even: Word  # with its whole hand played
    full_odd: Word

    hand: Word
    plain_replies: Word  # a count for each rule
    discard_replies: Int
    leading_cards: Word  # they set a rule that the mover leads now
    safe_cards: Word  # and that no reply can take
    lasting_cards: Word  # or one that it leads when both hands are played out
    opening_rank: Int

    def __init__(self, strengths: Strengths, question: Question) -> None:
        self.strengths = strengths
        self.question = question
        self.logs = scaled_logs(272)
        if not cython.compiled:
            self.option_even, self.option_odd = [0] * MOST_OPTIONS, [0] * MOST_OPTIONS
            self.option_scores, self.option_hand = [0] * MOST_OPTIONS, [0] * MOST_OPTIONS

    @cython.cfunc
    @cython.nogil
    def begin(self, table: Table) -> cython.void:
        hero: Int = self.question.hero
        is_foe: Flag = table.mover != hero
        self.icons = table.setting.icons
        self.sign = -1 if is_foe and self.question.cooperates() else 1
        self.replier = hero if is_foe and table.is_in(hero) else table.seat_after(table.mover)
        self.top_card = table.top_of_deck()
        self.option_count = 0

    @cython.cfunc
    @cython.nogil
    def study(self, table: Table, palette: Word, hand: Word, taken: Word) -> cython.void:
        """`taken` is the card, if any, that the opening's 1 removes from another palette."""
        if not self.option_count or taken != self.taken:
            self.list_options(table, taken)
        self.strengths.measure(palette)
        even: Word = self.strengths.even
        odd: Word = self.strengths.odd
        self.hand = hand
        self.opening_rank = 84 * byte_at(self.strengths.points, 7)
        leading: Word = rules_led(even, odd, self.option_even[0], self.option_odd[0])
        leading &= rules_scoring(self.strengths.points, self.question.must_score[table.mover])

        contested: Word = 0
        plain: Word = 0
        discards: Word = 0  # a count for each number
        index: Int
        for index in range(self.option_count):
            led: Word = rules_led(self.option_even[index], self.option_odd[index], even, odd)
            led &= self.option_scores[index]
            contested |= led
            plain += led if index else 0
            discards += count_by_number(cards_coloured(led) & self.option_hand[index])
        self.plain_replies = plain
        self.discard_replies = byte_sum(discards)
        self.leading_cards = cards_coloured(leading)
        self.safe_cards = cards_coloured(leading & ~contested)
        self.strengths.measure(palette | hand)
        self.lasting_cards = cards_coloured(
            rules_led(self.strengths.even, self.strengths.odd, self.full_even, self.full_odd)
        )
        self.opening_rank -= 10 * self.logs[byte_sum(discards & self.drawing_cards)]

    @cython.cfunc
    @cython.nogil
    def rank(self, move: Word, rule: Int) -> Int:
        rank: Int = self.opening_rank
        hand: Word = self.hand
        discard: Int = card_in(move, DISCARD)
        if discard >= 0:
            hand ^= bit(discard)
            rank -= 100 + 6 * (discard >> 3) if self.icons else 70 + 26 * (discard >> 3)
        top: Int = self.top_after(move)
        if move & DRAWS:
            rank += 140
            hand |= bit(top) if top >= 0 else 0
        elif 0 <= top < 8:  # a 1 left for the replier: a weapon with icons, else a poor card
            rank += -72 if self.icons else 80
        rank -= (13 if self.icons else 19) * self.logs[
            byte_at(self.plain_replies, rule) + self.discard_replies
        ]
        counts: Word = count_by_number(hand)
        rank += 92 * byte_at(counts, 6)
        if self.icons:
            rank += 40 * byte_sum(counts) + 88 * byte_at(counts, 0) - 96 * count_cards(fives_in(move))
        else:
            rank += 96 * byte_sum(counts)
            rank += 5 * self.logs[count_cards(hand & self.safe_cards)]
        rank += (4 if self.icons else 7) * self.logs[count_cards(hand & self.leading_cards)]
        rank += (5 if self.icons else 13) * self.logs[count_cards(hand & self.lasting_cards)]
        return self.sign * rank

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def top_after(self, move: Word) -> Int:
        """The deck's top card before the optional draw, or -1 where that is not plain."""
        if self.icons and card_in(move, TARGET) >= 0 and not move & TO_CANVAS:
            return card_in(move, TARGET)
        return -1 if self.icons and card_in(move, PLAYED) >> 3 == 2 else self.top_card

    @cython.cfunc
    @cython.nogil
    def list_options(self, table: Table, taken: Word) -> cython.void:
        palette: Word = table.palettes[self.replier] & ~taken
        hand: Word = table.hands[self.replier]
        self.taken = taken
        self.strengths.measure(palette | hand)
        self.full_even = self.strengths.even
        self.full_odd = self.strengths.odd
        size: Int = min(count_cards(palette) + 1, 7)
        self.drawing_cards = FULL_WORD >> 8 * size << 8 * size if table.setting.scoring else 0
        self.option_count = 0
        self.add_option(palette, hand)
        cards: Word = hand
        while cards and self.option_count < MOST_OPTIONS:
            card: Word = bit(lowest_bit(cards))
            cards ^= card
            self.add_option(palette | card, hand ^ card)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def add_option(self, palette: Word, hand: Word) -> cython.void:
        self.strengths.measure(palette)
        self.option_even[self.option_count] = self.strengths.even
        self.option_odd[self.option_count] = self.strengths.odd
        least: Int = self.question.must_score[self.replier]
        self.option_scores[self.option_count] = rules_scoring(self.strengths.points, least)
        self.option_hand[self.option_count] = hand
        self.option_count += 1
