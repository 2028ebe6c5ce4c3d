"""Ranks moves, so that one that settles the question comes early. It never changes an answer."""

import cython

from solver.kernel.bits import bit, byte_at, cards_coloured, count_cards
from solver.kernel.move_codes import DISCARD, DRAWS, card_in
from solver.kernel.native import Int, Word, lowest_bit
from solver.kernel.question import LINE, Question
from solver.kernel.strengths import Strengths, rules_led, rules_scoring
from solver.kernel.table import Table


@cython.final
@cython.cclass
class Ordering:
    strengths: Strengths
    question: Question
    replier: Int
    sign: Int
    plain_replies: Word
    opening_rank: Int

    def __init__(self, strengths: Strengths, question: Question) -> None:
        self.strengths = strengths
        self.question = question

    @cython.cfunc
    @cython.nogil
    def begin(self, table: Table) -> cython.void:
        hero: Int = self.question.hero
        is_foe: cython.bint = table.mover != hero
        self.replier = hero if is_foe and table.is_in(hero) else table.seat_after(table.mover)
        self.sign = -1 if is_foe and self.question.goal == LINE else 1

    @cython.cfunc
    @cython.nogil
    def study(self, table: Table, palette: Word, hand: Word, taken: Word) -> cython.void:
        self.strengths.measure(palette)
        even: Word = self.strengths.even
        odd: Word = self.strengths.odd
        size: Int = byte_at(self.strengths.points, 7)
        theirs: Word = table.palettes[self.replier] & ~taken
        their_hand: Word = table.hands[self.replier]
        least: Int = self.question.must_score[self.replier]
        self.strengths.measure(theirs)
        led: Word = rules_led(self.strengths.even, self.strengths.odd, even, odd) & rules_scoring(
            self.strengths.points, least
        )
        discards: Int = count_cards(cards_coloured(led) & their_hand)
        self.plain_replies = 0
        cards: Word = their_hand
        while cards:
            card: Word = bit(lowest_bit(cards))
            cards ^= card
            self.strengths.measure(theirs | card)
            led = rules_led(self.strengths.even, self.strengths.odd, even, odd) & rules_scoring(
                self.strengths.points, least
            )
            self.plain_replies += led
            discards += count_cards(cards_coloured(led) & (their_hand ^ card))
        self.opening_rank = 8 * (size + count_cards(hand)) - 2 * discards

    @cython.cfunc
    @cython.nogil
    def rank(self, move: Word, rule: Int) -> Int:
        rank: Int = self.opening_rank - 6 * byte_at(self.plain_replies, rule)
        if card_in(move, DISCARD) >= 0:
            rank -= 8
        if move & DRAWS:
            rank += 8
        return self.sign * rank
