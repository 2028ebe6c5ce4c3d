"""What the memo keeps of a plain duel without its unseen cards. Every set of unseen cards shares it.

    a turn   count << 8 | low, then a word for each move whose high is above that low, highest first
    a draw   the cards that neither seat has, the open ones, the totals, then a low and a high for each card

Bounds are the mover's drawless ones, plus MOST_POINTS. A card is open if its bounds differ. The top half of
a move's word is a *link*: the place of the record that follows, once it is known. That of the totals links
to a word for each open card, with the drawer's high and a link as in a move's.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.chance.drawless import DrawlessSearch
from solver.kernel.chance.every_card import ALPHA_ROW, EveryCardSearch
from solver.kernel.chance.grown_palettes import CARD_LANES
from solver.kernel.chance.plain_turns import LARGEST_PLAIN_HAND, PlainTurns
from solver.kernel.chance.stakes import swap_stakes
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.bits import EVERY_CARD, bit, bits_at, byte_at, count_cards
from solver.kernel.core.memo import EXPECTATION_KEYS, Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import DISCARD, DRAWS, NO_CARD, PLAYED, card_field
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths

# The low bits of a key's header. `Table.write_key` sets a higher one of the five for the expectation.
TURN_RECORD: Final = 0
DRAW_RECORD: Final = 1
SUM_RECORD: Final = 2
RECORD_KIND_BITS: Final = 5

OPEN_CARDS_WORD: Final = 1
TOTALS_WORD: Final = 2
BOUND_WORDS: Final = 3
DRAW_WORDS: Final = BOUND_WORDS + CARD_LANES // 4
MOST_PLAIN_MOVES: Final = LARGEST_PLAIN_HAND * (2 * LARGEST_PLAIN_HAND + 1)
HIGH_FIELD: Final = 24  # of a move's word
LINK_FIELD: Final = 32


@cython.nogil
def stored_value(word: Word, index: Int) -> Int:
    return byte_at(word, index) - MOST_POINTS


@cython.nogil
def high_of(move: Word) -> Int:
    return stored_value(move >> HIGH_FIELD, 0)


@cython.nogil
def link_in(word: Word) -> Int:
    return word >> LINK_FIELD


@cython.final
@cython.cclass
class PlainRecords:
    """A record's place is good until the memo restarts. It is 0 if the search was halted."""

    memo: Memo
    meter: Meter
    drawless: DrawlessSearch
    every_card: EveryCardSearch
    moves: Annotated[list[Word], MOST_PLAIN_MOVES]
    move_count: Int
    low: Int  # this and `high` are the answer of `add_up` and of `look_ahead`
    high: Int

    def __init__(self, strengths: Strengths, memo: Memo, meter: Meter) -> None:
        self.memo = memo
        self.meter = meter
        self.drawless = DrawlessSearch(strengths, meter)
        self.every_card = EveryCardSearch(self.drawless)
        if not cython.compiled:
            self.moves = [0] * MOST_PLAIN_MOVES

    @cython.nogil
    def obtain(
        self,
        kind: Int,
        link: Int,
        palette: Word,
        hand: Word,
        rival: Word,
        rival_hand: Word,
        rule: Int,
        stakes: Int,
    ) -> Int:
        """A turn's record, or a draw's, where the rival has drawn a card besides `rival_hand`.

        `link` is the place of the word that links to it, or 0.
        """
        if not self.meter.enter():
            return 0
        if link and link_in(self.memo.read(link)):
            return link_in(self.memo.read(link))
        self.memo.start_key(EXPECTATION_KEYS, (stakes << 3 | rule) << RECORD_KIND_BITS | kind)
        self.memo.set_key_word(1, palette)
        self.memo.set_key_word(2, hand)
        self.memo.set_key_word(3, rival)
        self.memo.set_key_word(4, rival_hand)
        restarts: Int = self.memo.restarts
        record: Int = self.memo.find(5)
        if not record and kind == DRAW_RECORD:
            self.every_card.search(rival, rival_hand, palette, hand, rule, swap_stakes(stakes))
            record = self.store_draw(EVERY_CARD & ~(palette | hand | rival | rival_hand))
        elif not record:
            low: Int
            if link:  # one seat's high is the other's low, negated
                low = -high_of(self.memo.read(link))
            else:
                low = self.drawless.low(palette, hand, rival, rival_hand, rule, stakes)
            self.drawless.turns.begin(palette, hand, rival, rule)
            self.list_moves_above(self.drawless.turns, low, rival, rival_hand, stakes)
            record = self.store_turn(low)
        if link and restarts == self.memo.restarts:
            self.set_link(link, record)
        return record

    @cython.nogil
    def set_link(self, place: Int, target: Word) -> cython.void:
        self.memo.write(place, self.memo.read(place) | target << LINK_FIELD)

    @cython.nogil
    def store_draw(self, cards: Word) -> Int:
        if self.meter.halted:
            return 0
        record: Int = self.memo.obtain(5, DRAW_WORDS)
        self.memo.write(record, cards)
        open_cards: Word = 0
        totals: Word = 0
        while cards:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            low: Word = self.every_card.lows[card] + MOST_POINTS
            high: Word = self.every_card.frames[ALPHA_ROW + card] + MOST_POINTS
            place: Int = record + BOUND_WORDS + (card >> 2)
            self.memo.write(place, self.memo.read(place) | (high << 8 | low) << 16 * (card & 3))
            open_cards |= bit(card) if low != high else 0
            totals += high << 16 | low
        self.memo.write(record + OPEN_CARDS_WORD, open_cards)
        self.memo.write(record + TOTALS_WORD, totals)
        return record

    @cython.nogil
    def store_turn(self, low: Int) -> Int:
        if self.meter.halted:
            return 0
        self.memo.make_room(self.move_count)
        record: Int = self.memo.obtain(5, 1 + self.move_count)
        self.memo.write(record, self.move_count << 8 | low + MOST_POINTS)
        index: Int
        for index in range(self.move_count):
            self.memo.write(record + 1 + index, self.moves[index])
        return record

    @cython.nogil
    def card_links(self, draw: Int) -> Int:
        """The place of a draw's words for its open cards, or 0 if the memo has no room for them."""
        links: Int = link_in(self.memo.read(draw + TOTALS_WORD))
        if links:
            return links
        cards: Word = self.memo.read(draw + OPEN_CARDS_WORD)
        count: Int = count_cards(cards)
        if not self.memo.has_room(count):
            return 0
        links = self.memo.allocate(count)
        index: Int
        for index in range(count):
            high: Word = MOST_POINTS - stored_value(self.bounds_of(draw, lowest_bit(cards)), 0)
            self.memo.write(links + index, high << HIGH_FIELD)
            cards &= cards - 1
        self.set_link(draw + TOTALS_WORD, links)
        return links

    @cython.nogil
    def bounds_of(self, draw: Int, card: Int) -> Word:
        """A card's low in the first byte, and its high in the second."""
        return self.memo.read(draw + BOUND_WORDS + (card >> 2)) >> 16 * (card & 3)

    @cython.nogil
    def add_up(self, draw: Int, unseen: Word, count: Int) -> cython.void:
        """Sum a draw's bounds over the `count` unseen cards."""
        totals: Word = self.memo.read(draw + TOTALS_WORD)
        gone: Word = self.memo.read(draw) & ~unseen
        while gone:
            bounds: Word = self.bounds_of(draw, lowest_bit(gone))
            gone &= gone - 1
            totals -= (bounds & 0xFF00) << 8 | bounds & 0xFF
        low: Int = bits_at(totals, 0, 16)
        high: Int = bits_at(totals, 16, 16)
        self.low = low - count * MOST_POINTS
        self.high = high - count * MOST_POINTS

    @cython.nogil
    def look_ahead(self, turn: Int, unseen: Word, count: Int, alpha: Int, beta: Int) -> cython.void:
        """A turn's bounds up to the next draw, times `count`, from the records that are already linked."""
        header: Word = self.memo.read(turn)
        low: Int = count * stored_value(header, 0)
        high: Int = low
        place: Int
        for place in range(turn + 1, turn + 1 + byte_at(header, 1)):
            move: Word = self.memo.read(place)
            most: Int = count * high_of(move)
            if most <= max(low, alpha) or low >= beta:
                high = max(high, most)
                break
            if link_in(move):
                if move & DRAWS:
                    self.add_up(link_in(move), unseen, count)
                else:
                    self.look_ahead(link_in(move), unseen, count, -min(most, beta), -max(low, alpha))
                low = max(low, -self.high)
                most = min(most, -self.low)
            high = max(high, most)
        self.low = low
        self.high = high

    @cython.nogil
    def list_moves_above(
        self, turn: PlainTurns, low: Int, rival: Word, rival_hand: Word, stakes: Int
    ) -> cython.void:
        self.move_count = 0
        while turn.next_turn():
            gain: Int = turn.gain(stakes)
            if gain <= low:
                continue
            played: Int = lowest_bit(turn.played) if turn.played else NO_CARD
            move: Word = card_field(played, PLAYED) | card_field(turn.discard, DISCARD)
            if turn.may_draw:
                self.insert_move(move | DRAWS, gain)
            is_wasted: Flag = turn.discard != NO_CARD and turn.may_stop() and turn.rule == turn.first_rule
            if not is_wasted:
                high: Int = self.drawless.value_after(turn, rival, rival_hand, stakes, True, low, gain)
                if high > low:
                    self.insert_move(move, high)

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
