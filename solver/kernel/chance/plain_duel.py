"""The expectation of a *plain duel*: two seats with small hands, no icons, free passing and an unknown deck.

The same hands and palettes recur with many sets of unseen cards, one for each choice of cards discarded on
the way. So all that does not depend on the set is worked out once, in `plain_records.py`, and this search
visits only the moves and the cards that those records leave open.

Values are the mover's, scaled as in `expectation.py`. Each search leaves `low <= value <= high`.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.chance.plain_records import (
    DRAW_RECORD,
    HIGH_FIELD,
    LINK_FIELD,
    MOST_PLAIN_MOVES,
    OPEN_CARDS_WORD,
    RECORD_KIND_BITS,
    SUM_RECORD,
    TURN_RECORD,
    PlainRecords,
    high_of,
    link_in,
    stored_value,
)
from solver.kernel.chance.plain_turns import LARGEST_PLAIN_HAND
from solver.kernel.chance.stakes import swap_stakes
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.bits import bit, byte_at
from solver.kernel.core.card_parts import rule_after
from solver.kernel.core.memo import EXPECTATION_KEYS, LOW_HALF, Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import DISCARD, DRAWS, PLAYED, card_in, card_set_in, cards_spent
from solver.kernel.core.native import Flag, Int, Wide, Word, lowest_bit
from solver.kernel.core.strengths import Strengths

EVERY_DRAW: Final = 99
MOST_SCALED_DRAWS: Final = 32  # the product of more counts does not fit in a Wide
STACKED_CHOICES: Final = (
    MOST_SCALED_DRAWS * (49 + MOST_PLAIN_MOVES) + (2 * LARGEST_PLAIN_HAND + 1) * MOST_PLAIN_MOVES
)


@cython.final
@cython.cclass
class PlainDuel:
    """`draws` is how many more a search may follow, and `link` is as in `PlainRecords.obtain`."""

    records: PlainRecords
    memo: Memo
    meter: Meter
    scales: Annotated[list[Wide], 50]
    never_drawn: Int
    deepest: Int
    unseen: Word
    unseen_count: Int
    low: Wide
    high: Wide
    # A stack of the open moves and cards of each position on the line, with their bounds.
    choices: Annotated[list[Word], STACKED_CHOICES]
    lows: Annotated[list[Wide], STACKED_CHOICES]
    highs: Annotated[list[Wide], STACKED_CHOICES]
    top: Int

    def __init__(self, strengths: Strengths, memo: Memo, meter: Meter) -> None:
        self.records = PlainRecords(strengths, memo, meter)
        self.memo = memo
        self.meter = meter
        self.scales = [1] * 50
        self.never_drawn = self.deepest = self.top = 0
        if not cython.compiled:
            self.choices, self.lows, self.highs = ([0] * STACKED_CHOICES for _ in range(3))

    @cython.nogil
    def search_turn(
        self,
        link: Int,
        palette: Word,
        hand: Word,
        rival: Word,
        rival_hand: Word,
        rule: Int,
        stakes: Int,
        alpha: Wide,
        beta: Wide,
        draws: Int,
    ) -> cython.void:
        scale: Wide = self.scales[self.unseen_count]
        record: Int = self.records.obtain(TURN_RECORD, link, palette, hand, rival, rival_hand, rule, stakes)
        if not record:
            self.know_nothing()
            return
        restarts: Int = self.memo.restarts
        low: Wide = scale * stored_value(self.memo.read(record), 0)
        first: Int = self.top
        self.stack_moves(record, scale)
        end: Int = self.top
        depth: Int = 0
        index: Int
        # Shallow bounds rule most moves out, and tell which of the others to search first.
        while depth < draws and first < end and self.highs[first] > max(alpha, low) and low < beta:
            is_last_hope: Flag = first + 1 == end or self.highs[first + 1] <= max(alpha, low)
            depth = draws if is_last_hope else depth + 1
            for index in range(first, end):
                floor: Wide = max(alpha, low)
                ceiling: Wide = min(beta, self.highs[index])
                if ceiling <= floor or self.meter.halted:
                    break
                move: Word = self.choices[index]
                grown: Word = palette | card_set_in(move, PLAYED)
                kept: Word = hand ^ cards_spent(move & (1 << HIGH_FIELD) - 1)
                new_rule: Int = rule_after(card_in(move, DISCARD), rule)
                swapped: Int = swap_stakes(stakes)
                link = link_in(move) if restarts == self.memo.restarts else 0
                if move & DRAWS:
                    self.search_draw(
                        link, rival, rival_hand, grown, kept, new_rule, swapped, -ceiling, -floor, depth
                    )
                else:
                    self.search_turn(
                        link, rival, rival_hand, grown, kept, new_rule, swapped, -ceiling, -floor, depth
                    )
                low = max(low, -self.high)
                self.highs[index] = min(self.highs[index], -self.low)
            self.sort_moves(first, end)
        self.top = first
        self.low = low
        self.high = max(low, self.highs[first]) if first < end else low

    @cython.nogil
    def stack_moves(self, record: Int, scale: Wide) -> cython.void:
        index: Int
        for index in range(byte_at(self.memo.read(record), 1)):
            place: Word = record + 1 + index
            move: Word = self.memo.read(place) & LOW_HALF
            if not move & DRAWS or self.unseen_count > self.never_drawn:
                self.choices[self.top] = place << LINK_FIELD | move
                self.highs[self.top] = scale * high_of(move)
                self.top += 1

    @cython.nogil
    def sort_moves(self, first: Int, end: Int) -> cython.void:
        index: Int
        for index in range(first + 1, end):
            move: Word = self.choices[index]
            high: Wide = self.highs[index]
            place: Int = index
            while place > first and self.highs[place - 1] < high:
                self.choices[place] = self.choices[place - 1]
                self.highs[place] = self.highs[place - 1]
                place -= 1
            self.choices[place] = move
            self.highs[place] = high

    @cython.nogil
    def search_draw(
        self,
        link: Int,
        palette: Word,
        hand: Word,
        rival: Word,
        rival_hand: Word,
        rule: Int,
        stakes: Int,
        alpha: Wide,
        beta: Wide,
        draws: Int,
    ) -> cython.void:
        """The mover's rival has drawn a card, besides `rival_hand`."""
        record: Int = self.records.obtain(DRAW_RECORD, link, palette, hand, rival, rival_hand, rule, stakes)
        if not record:
            self.know_nothing()
            return
        scale: Wide = self.scales[self.unseen_count - 1]
        self.records.add_up(record, self.unseen, self.unseen_count)
        low_sum: Wide = scale * self.records.low
        high_sum: Wide = scale * self.records.high
        self.low = low_sum
        self.high = high_sum
        if draws == 1 or bounds_settle(low_sum, high_sum, alpha, beta):
            return
        restarts: Int = self.memo.restarts
        depth: Int = self.recall_sum(record)
        low: Wide = self.low
        high: Wide = self.high
        if depth >= draws or bounds_settle(low, high, alpha, beta):
            return
        first: Int = self.top
        self.stack_cards(record)
        low_sum += self.low
        high_sum += self.high
        low = max(low, low_sum)
        high = min(high, high_sum)
        end: Int = self.top
        index: Int
        while depth < draws and not (bounds_settle(low, high, alpha, beta) or self.meter.halted):
            # Later draws weigh little, so shallow bounds often settle a sum that need not be exact.
            depth = draws if alpha <= low and high <= beta else depth + 1
            for index in range(first, end):
                others_low: Wide = low_sum - self.lows[index]
                others_high: Wide = high_sum - self.highs[index]
                floor: Wide = max(alpha - others_high, self.lows[index])
                ceiling: Wide = min(beta - others_low, self.highs[index])
                if floor >= ceiling or self.meter.halted:
                    continue
                card: Word = bit(self.choices[index] & LOW_HALF)
                link = link_in(self.choices[index]) if restarts == self.memo.restarts else 0
                self.unseen ^= card
                self.unseen_count -= 1
                self.search_turn(
                    link, palette, hand, rival, rival_hand | card, rule, stakes, floor, ceiling, depth - 1
                )
                self.unseen ^= card
                self.unseen_count += 1
                self.lows[index] = max(self.lows[index], self.low)
                self.highs[index] = min(self.highs[index], self.high)
                low_sum = others_low + self.lows[index]
                high_sum = others_high + self.highs[index]
            low = max(low, low_sum)
            high = min(high, high_sum)
        self.top = first
        self.low = low
        self.high = high
        self.memo.make_room(0)  # now, since a restart would leave `record` the place of something else
        if not self.meter.halted and restarts == self.memo.restarts:
            self.remember_sum(record, 1 if bounds_settle(low, high, alpha, beta) else draws)

    @cython.nogil
    def stack_cards(self, draw: Int) -> cython.void:
        """Stack the cards that a lookahead leaves open. Leaves what lookaheads add to the draw's bounds."""
        count: Int = self.unseen_count - 1
        may_draw: Flag = count > max(self.never_drawn, self.deepest)
        unit: Wide = self.scales[count - may_draw]
        parts: Int = count if may_draw else 1  # of a point, in a unit
        links: Word = self.records.card_links(draw)
        cards: Word = self.memo.read(draw + OPEN_CARDS_WORD)
        low_change: Int = 0
        high_change: Int = 0
        while cards:
            card: Word = lowest_bit(cards)
            cards &= cards - 1
            link: Word = links
            links += links != 0
            if not self.unseen & bit(card):
                continue
            low: Int = parts * stored_value(self.records.bounds_of(draw, card), 0)
            high: Int = parts * stored_value(self.records.bounds_of(draw, card), 1)
            if may_draw and link and link_in(self.memo.read(link)) and self.meter.enter():
                self.records.look_ahead(
                    link_in(self.memo.read(link)), self.unseen ^ bit(card), count, low, high
                )
                low_change += max(0, self.records.low - low)
                high_change += min(0, self.records.high - high)
                low = max(low, self.records.low)
                high = min(high, self.records.high)
            if low < high:
                self.choices[self.top] = link << LINK_FIELD | card
                self.lows[self.top] = unit * low
                self.highs[self.top] = unit * high
                self.top += 1
        self.low = unit * low_change
        self.high = unit * high_change

    @cython.nogil
    def recall_sum(self, draw: Word) -> Int:
        """Take what is known of a draw from these unseen cards. Returns a depth not worth searching."""
        record: Int = self.memo.find(self.write_sum_key(draw))
        if not record:
            return 1
        self.low = self.memo.read_wide(record)
        self.high = self.memo.read_wide(record + 2)
        return self.memo.read(record + 4)

    @cython.nogil
    def remember_sum(self, draw: Word, cut_short_at: Int) -> cython.void:
        record: Int = self.memo.obtain(self.write_sum_key(draw), 5)
        self.memo.write_wide(record, self.low)
        self.memo.write_wide(record + 2, self.high)
        self.memo.write(record + 4, cut_short_at)

    @cython.nogil
    def write_sum_key(self, draw: Word) -> Int:
        self.memo.start_key(EXPECTATION_KEYS, draw << RECORD_KIND_BITS | SUM_RECORD)
        self.memo.set_key_word(1, self.unseen)
        return 2

    @cython.nogil
    def know_nothing(self) -> cython.void:
        self.high = self.scales[self.unseen_count] * MOST_POINTS
        self.low = -self.high


@cython.nogil
def bounds_settle(low: Wide, high: Wide, alpha: Wide, beta: Wide) -> Flag:
    return low == high or low >= beta or high <= alpha
