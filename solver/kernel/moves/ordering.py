"""Ranks moves, so that one that settles the question cheaply comes early. It never changes an answer.

The replies counted are the next opponent's, ignoring icons and third seats.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Final

import cython

from solver.kernel.core.bits import (
    bit,
    byte_at,
    byte_sum,
    bytes_reaching,
    cards_coloured,
    count_by_number,
    count_cards,
)
from solver.kernel.core.card_parts import card_row, cards_earning_draw
from solver.kernel.core.move_codes import (
    DISCARD,
    DRAWS,
    TARGET,
    TO_CANVAS,
    card_in,
    fives_in,
    plays_three,
)
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.question import Question
from solver.kernel.core.strengths import Strengths, rules_led
from solver.kernel.core.table import Table
from solver.kernel.moves.weights import (
    FOR_CHAINED_FIVE,
    FOR_CONTESTED_RULE,
    FOR_DISCARD,
    FOR_DISCARD_NUMBER,
    FOR_DRAW,
    FOR_DRAWING_REPLIES,
    FOR_KEPT_CARD,
    FOR_KEPT_FIVE,
    FOR_KEPT_ONE,
    FOR_KEPT_SEVEN,
    FOR_KEPT_THREE,
    FOR_LASTING_CARDS,
    FOR_LEADING_CARDS,
    FOR_LEAVING_EVEN,
    FOR_LEAVING_ODD,
    FOR_LEAVING_ONE,
    FOR_LED_RULE,
    FOR_PALETTE_CARD,
    FOR_PLAIN_REPLIES,
    FOR_PLAIN_REPLIES_TO_ANY_RULE,
    FOR_REPLIES,
    FOR_SAFE_CARDS,
    FOR_SEVEN_TO_CANVAS,
    ORDERING_FEATURES,
    ORDERING_WEIGHTS,
    scaled_logs,
    weights_by_feature,
)

MOST_OPTIONS: Final = 12  # of the replier's, that are looked at


@cython.final
@cython.cclass
class Ordering:
    """Call `begin` for a table, `study` for each opening, and `rank` for each of its moves."""

    strengths: Strengths
    question: Question
    plain_weights: Annotated[list[Int], ORDERING_FEATURES]
    icon_weights: Annotated[list[Int], ORDERING_FEATURES]
    logs: Annotated[list[Int], 272]

    icons: Flag
    sign: Int
    replier: Int
    top_card: Int
    # The replier's options: to play nothing, then each card of its hand.
    taken: Word  # from its palette by a 1
    option_count: Int
    option_even: Annotated[list[Word], MOST_OPTIONS]
    option_odd: Annotated[list[Word], MOST_OPTIONS]
    option_scores: Annotated[list[Word], MOST_OPTIONS]  # flags of the rules under which it would score enough
    option_hand: Annotated[list[Word], MOST_OPTIONS]  # what it could then discard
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
        self.adopt(ORDERING_WEIGHTS["plain"], ORDERING_WEIGHTS["icons"])

    def adopt(self, plain_weights: Mapping[int, int], icon_weights: Mapping[int, int]) -> None:
        self.plain_weights = weights_by_feature(plain_weights)
        self.icon_weights = weights_by_feature(icon_weights)

    @cython.nogil
    def begin(self, table: Table) -> cython.void:
        hero: Int = self.question.hero
        is_foe: Flag = table.mover != hero
        self.icons = table.setting.icons
        self.sign = -1 if is_foe and self.question.cooperates() else 1
        self.replier = hero if is_foe and table.is_in(hero) else table.seat_after(table.mover)
        self.top_card = table.top_of_deck()
        self.option_count = 0

    @cython.nogil
    def study(self, table: Table, palette: Word, hand: Word, taken: Word) -> cython.void:
        """`taken` is the card, if any, that the opening's 1 removes from another palette."""
        if not self.option_count or taken != self.taken:
            self.list_options(table, taken)
        self.strengths.measure(palette)
        even: Word = self.strengths.even
        odd: Word = self.strengths.odd
        self.hand = hand
        size: Int = byte_at(self.strengths.points, 7)
        leading: Word = rules_led(even, odd, self.option_even[0], self.option_odd[0])
        leading &= bytes_reaching(self.strengths.points, self.question.must_score[table.mover])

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
        drawing_replies: Int = byte_sum(discards & self.drawing_cards)
        if self.icons:
            self.opening_rank = (
                self.icon_weights[FOR_PALETTE_CARD] * size
                + self.icon_weights[FOR_DRAWING_REPLIES] * self.logs[drawing_replies]
                + self.icon_weights[FOR_PLAIN_REPLIES_TO_ANY_RULE] * self.logs[byte_sum(plain)]
                + self.icon_weights[FOR_LED_RULE] * byte_sum(leading)
                + self.icon_weights[FOR_CONTESTED_RULE] * byte_sum(contested)
            )
        else:
            self.opening_rank = (
                self.plain_weights[FOR_PALETTE_CARD] * size
                + self.plain_weights[FOR_DRAWING_REPLIES] * self.logs[drawing_replies]
            )

    @cython.nogil
    def rank(self, move: Word, rule: Int) -> Int:
        discard: Int = card_in(move, DISCARD)
        top: Int = self.top_after(move)
        hand: Word = self.hand ^ (bit(discard) if discard >= 0 else 0)
        hand |= bit(top) if move & DRAWS and top >= 0 else 0
        if self.icons:
            return self.sign * (self.opening_rank + self.worth_with_icons(move, rule, hand, discard, top))
        return self.sign * (self.opening_rank + self.worth(move, rule, hand, discard, top))

    @cython.nogil
    def worth(self, move: Word, rule: Int, hand: Word, discard: Int, top: Int) -> Int:
        """`hand` is what the mover keeps."""
        worth: Int = 0
        if discard >= 0:
            worth = self.plain_weights[FOR_DISCARD] + self.plain_weights[FOR_DISCARD_NUMBER] * card_row(
                discard
            )
        if move & DRAWS:
            worth += self.plain_weights[FOR_DRAW]
        elif 0 <= top < 8:
            worth += self.plain_weights[FOR_LEAVING_ONE]
        counts: Word = count_by_number(hand)
        replies: Int = byte_at(self.plain_replies, rule) + self.discard_replies
        return (
            worth
            + self.plain_weights[FOR_KEPT_CARD] * byte_sum(counts)
            + self.plain_weights[FOR_KEPT_SEVEN] * byte_at(counts, 6)
            + self.plain_weights[FOR_REPLIES] * self.logs[replies]
            + self.plain_weights[FOR_SAFE_CARDS] * self.logs[count_cards(hand & self.safe_cards)]
            + self.plain_weights[FOR_LEADING_CARDS] * self.logs[count_cards(hand & self.leading_cards)]
            + self.plain_weights[FOR_LASTING_CARDS] * self.logs[count_cards(hand & self.lasting_cards)]
        )

    @cython.nogil
    def worth_with_icons(self, move: Word, rule: Int, hand: Word, discard: Int, top: Int) -> Int:
        worth: Int = 0
        if discard >= 0:
            worth = self.icon_weights[FOR_DISCARD] + self.icon_weights[FOR_DISCARD_NUMBER] * card_row(discard)
        elif move & TO_CANVAS:
            worth = self.icon_weights[FOR_SEVEN_TO_CANVAS]
        if move & DRAWS:
            worth += self.icon_weights[FOR_DRAW]
        elif top >= 0:
            worth += self.icon_weights[FOR_LEAVING_EVEN if top & 8 else FOR_LEAVING_ODD]
        counts: Word = count_by_number(hand)
        plain_replies: Int = byte_at(self.plain_replies, rule)
        return (
            worth
            + self.icon_weights[FOR_CHAINED_FIVE] * count_cards(fives_in(move))
            + self.icon_weights[FOR_KEPT_CARD] * byte_sum(counts)
            + self.icon_weights[FOR_KEPT_ONE] * byte_at(counts, 0)
            + self.icon_weights[FOR_KEPT_THREE] * byte_at(counts, 2)
            + self.icon_weights[FOR_KEPT_FIVE] * byte_at(counts, 4)
            + self.icon_weights[FOR_KEPT_SEVEN] * byte_at(counts, 6)
            + self.icon_weights[FOR_REPLIES] * self.logs[plain_replies + self.discard_replies]
            + self.icon_weights[FOR_PLAIN_REPLIES] * self.logs[plain_replies]
            + self.icon_weights[FOR_SAFE_CARDS] * self.logs[count_cards(hand & self.safe_cards)]
            + self.icon_weights[FOR_LEADING_CARDS] * self.logs[count_cards(hand & self.leading_cards)]
            + self.icon_weights[FOR_LASTING_CARDS] * self.logs[count_cards(hand & self.lasting_cards)]
        )

    @cython.nogil
    def top_after(self, move: Word) -> Int:
        """The deck's top card before the optional draw, or -1 where that is not plain."""
        if self.icons and card_in(move, TARGET) >= 0 and not move & TO_CANVAS:
            return card_in(move, TARGET)
        return -1 if self.icons and plays_three(move) else self.top_card

    @cython.nogil
    def list_options(self, table: Table, taken: Word) -> cython.void:
        palette: Word = table.palettes[self.replier] & ~taken
        hand: Word = table.hands[self.replier]
        self.taken = taken
        self.strengths.measure(palette | hand)
        self.full_even = self.strengths.even
        self.full_odd = self.strengths.odd
        self.drawing_cards = cards_earning_draw(count_cards(palette) + 1) if table.setting.scoring else 0
        self.option_count = 0
        self.add_option(palette, hand)
        cards: Word = hand
        while cards and self.option_count < MOST_OPTIONS:
            card: Word = bit(lowest_bit(cards))
            cards ^= card
            self.add_option(palette | card, hand ^ card)

    @cython.nogil
    def add_option(self, palette: Word, hand: Word) -> cython.void:
        self.strengths.measure(palette)
        self.option_even[self.option_count] = self.strengths.even
        self.option_odd[self.option_count] = self.strengths.odd
        least: Int = self.question.must_score[self.replier]
        self.option_scores[self.option_count] = bytes_reaching(self.strengths.points, least)
        self.option_hand[self.option_count] = hand
        self.option_count += 1
