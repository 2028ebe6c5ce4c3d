"""What the memo keeps of a plain duel without its unseen cards. Every set of unseen cards shares it.

    a draw   serial number, open cards, then seven words of lows and seven of highs, a byte a card
    a turn   count << 8 | low, then the moves whose high is above that low, two to a word, highest first

The values are the mover's drawless bounds, plus MOST_POINTS. A card is open if its bounds differ.
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.chance.drawless import DrawlessSearch, earns_draw
from solver.kernel.chance.every_card import HIGH_ROW, LARGEST_PLAIN_HAND, LOW_ROW, EveryCardSearch
from solver.kernel.chance.stakes import prize, swap_stakes
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.bits import (
    ALL_RULES,
    EACH_BYTE,
    FLAG_SPREADER,
    bit,
    byte_at,
    cards_coloured,
    rule_mask,
)
from solver.kernel.core.memo import EXPECTATION_KEYS, LOW_HALF, Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import DISCARD, DRAWS, NO_CARD, PLAYED, card_field
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, rules_led

# The low bits of a key's header. `Table.write_key` sets a higher one of the five for the expectation.
TURN_RECORD: Final = 0
DRAW_RECORD: Final = 1
SUM_RECORD: Final = 2
RECORD_KIND_BITS: Final = 5

OPEN_CARDS_WORD: Final = 1
LOW_WORDS: Final = 2
HIGH_WORDS: Final = 9
DRAW_WORDS: Final = 16
MOST_PLAIN_MOVES: Final = LARGEST_PLAIN_HAND * (2 * LARGEST_PLAIN_HAND + 1)
HIGH_FIELD: Final = 24  # of a move's code
ALTERNATE_BYTES: Final = 0x00FF00FF00FF00FF
EACH_PAIR_OF_BYTES: Final = 0x0001000100010001


@cython.cfunc
@cython.nogil
def stored_value(word: Word, index: Int) -> Int:
    return byte_at(word, index) - MOST_POINTS


@cython.final
@cython.cclass
class PlainRecords:
    """A record's place is good until the memo is next written. It is 0 if the search was halted."""

    memo: Memo
    meter: Meter
    strengths: Strengths
    drawless: DrawlessSearch
    every_card: EveryCardSearch
    serial: Word  # never reused, so that a key made of one cannot outlive its meaning
    moves: Word[MOST_PLAIN_MOVES]
    move_count: Int

    def __init__(self, strengths: Strengths, memo: Memo, meter: Meter) -> None:
        self.memo = memo
        self.meter = meter
        self.strengths = strengths
        self.drawless = DrawlessSearch(strengths, meter)
        self.every_card = EveryCardSearch(self.drawless)
        self.serial = 0
        if not cython.compiled:
            self.moves = [0] * MOST_PLAIN_MOVES

    @cython.cfunc
    @cython.nogil
    def draw(self, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stakes: Int) -> Int:
        """The record of a position in which the mover's rival has drawn a card, besides `rival_hand`."""
        length: Int = self.write_key(DRAW_RECORD, palette, hand, rival, rival_hand, rule, stakes)
        record: Int = self.memo.find(length)
        if record:
            return record
        self.every_card.search(rival, rival_hand, palette, hand, rule, swap_stakes(stakes))
        if self.meter.halted:
            return 0
        record = self.memo.obtain(length, DRAW_WORDS)
        self.serial += 1
        self.memo.write(record, self.serial)
        open_cards: Word = 0
        number: Int
        for number in range(7):
            lows: Word = self.packed_lanes(LOW_ROW + 8 * number)
            highs: Word = self.packed_lanes(HIGH_ROW + 8 * number)
            self.memo.write(record + LOW_WORDS + number, lows)
            self.memo.write(record + HIGH_WORDS + number, highs)
            gaps: Word = highs - lows
            open_cards |= (
                rule_mask(((gaps | gaps >> 1) & 0x7F * EACH_BYTE) + 0x7F * EACH_BYTE >> 7 & EACH_BYTE)
                << 8 * number
            )
        self.memo.write(record + OPEN_CARDS_WORD, open_cards)
        return record

    @cython.cfunc
    @cython.nogil
    def packed_lanes(self, start: Int) -> Word:
        word: Word = 0
        colour: Int
        for colour in range(7):
            stored: Word = self.every_card.frames[start + colour] + MOST_POINTS
            word |= stored << 8 * colour
        return word

    @cython.cfunc
    @cython.nogil
    def sum_over(self, words: Int, cards: Word, count: Int) -> Int:
        """The sum of a draw's lows, or of its highs, over a set of `count` cards."""
        sums: Word = 0
        number: Int
        for number in range(7):
            chosen: Word = ((cards >> 8 * number & ALL_RULES) * FLAG_SPREADER & EACH_BYTE) * 0xFF
            values: Word = self.memo.read(words + number) & chosen
            sums += (values & ALTERNATE_BYTES) + (values >> 8 & ALTERNATE_BYTES)
        total: Int = sums * EACH_PAIR_OF_BYTES >> 48 & 0xFFFF
        return total - count * MOST_POINTS

    @cython.cfunc
    @cython.nogil
    def turn(self, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stakes: Int) -> Int:
        length: Int = self.write_key(TURN_RECORD, palette, hand, rival, rival_hand, rule, stakes)
        record: Int = self.memo.find(length)
        if record:
            return record
        low: Int = -prize(self.strengths.score(rival, rule), swap_stakes(stakes))
        low = self.drawless.value(palette, hand, rival, rival_hand, rule, stakes, False, low, MOST_POINTS)
        self.list_moves_above(low, palette, hand, rival, rival_hand, rule, stakes)
        if self.meter.halted:
            return 0
        record = self.memo.obtain(length, 1 + (self.move_count + 1 >> 1))
        self.memo.write(record, self.move_count << 8 | low + MOST_POINTS)
        index: Int
        for index in range(self.move_count):
            place: Int = record + 1 + (index >> 1)
            self.memo.write(place, self.memo.read(place) | self.moves[index] << 32 * (index & 1))
        return record

    @cython.cfunc
    @cython.nogil
    def move_of(self, record: Int, index: Int) -> Word:
        return self.memo.read(record + 1 + (index >> 1)) >> 32 * (index & 1) & LOW_HALF

    @cython.cfunc
    @cython.nogil
    def list_moves_above(
        self, low: Int, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stakes: Int
    ) -> cython.void:
        self.move_count = 0
        self.strengths.measure(rival)
        rival_even: Word = self.strengths.even
        rival_odd: Word = self.strengths.odd
        swapped: Int = swap_stakes(stakes)
        unplayed: Word = hand
        while True:
            played: Word = bit(lowest_bit(unplayed)) if unplayed else 0
            opening: Word = card_field(lowest_bit(unplayed), PLAYED) if unplayed else 0
            unplayed ^= played
            self.strengths.measure(palette | played)
            points: Word = self.strengths.points
            led: Word = rules_led(self.strengths.even, self.strengths.odd, rival_even, rival_odd)
            may_stop: Flag = played != 0 and byte_at(led, rule) != 0
            stops: Flag = may_stop
            discards: Word = (hand ^ played) & cards_coloured(led)
            while stops or discards:
                card: Int = NO_CARD if stops else lowest_bit(discards)
                discarded: Word = 0 if stops else bit(card)
                new_rule: Int = rule if stops else card & 7
                stops = False
                discards ^= discarded
                gain: Int = prize(byte_at(points, new_rule), stakes)
                if gain <= low:
                    continue
                move: Word = opening | card_field(card, DISCARD)
                if discarded and earns_draw(card, byte_at(points, 7)):
                    self.insert_move(move | DRAWS, gain)
                if not (discarded and may_stop and new_rule == rule):  # a wasted discard
                    kept: Word = hand ^ played ^ discarded
                    high: Int = -self.drawless.value(
                        rival, rival_hand, palette | played, kept, new_rule, swapped, False, -gain, -low
                    )
                    if high > low:
                        self.insert_move(move, high)
            if not played:
                return

    @cython.cfunc
    @cython.nogil
    def insert_move(self, move: Word, high: Int) -> cython.void:
        stored: Word = high + MOST_POINTS
        move |= stored << HIGH_FIELD
        place: Int = self.move_count
        while place and self.moves[place - 1] < move:
            self.moves[place] = self.moves[place - 1]
            place -= 1
        self.moves[place] = move
        self.move_count += 1

    @cython.cfunc
    @cython.nogil
    def write_key(
        self, kind: Int, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stakes: Int
    ) -> Int:
        self.memo.start_key(EXPECTATION_KEYS, (stakes << 3 | rule) << RECORD_KIND_BITS | kind)
        self.memo.set_key_word(1, palette)
        self.memo.set_key_word(2, hand)
        self.memo.set_key_word(3, rival)
        self.memo.set_key_word(4, rival_hand)
        return 5
