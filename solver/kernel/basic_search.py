"""Whether a seat forces the win of a basic deal: the proof search, on the small words of `BasicDeal`.

A search returns the bits of the cards that the prevailing side's strategy uses, plus HERO_WINS.
`turns` has a bit for each turn that the hero may still take.

A memo record holds the entries of the positions with the same palettes. Flipping the foes' bytes of
`hands`, and adding `turns`, gives a word of *assets*, each bit of which favours the hero. A win's
entry lists the assets that it needs, a defeat's those that it cannot allow:

    bits  48       47          46-40                       39-32  31-0
          present  hero wins   rules it does not hold for  turns  cards
"""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.basic_deal import OUT, BasicDeal
from solver.kernel.bits import ALL_RULES, bit, byte_at, count_cards, rule_mask
from solver.kernel.memo import Memo
from solver.kernel.meter import Meter
from solver.kernel.move_codes import DISCARD, PASSES, PLAYED, STAYS_IN, card_field
from solver.kernel.native import Flag, Int, Word, lowest_bit
from solver.kernel.question import Question
from solver.kernel.strengths import rules_led, stronger_lanes
from solver.kernel.table import Table

HERO_WINS: Final = 1 << 47
PRESENT: Final = 1 << 48
CARD_BITS: Final = 0x7F7F7F7F
ASSET_BITS: Final = 0xFF7F7F7F7F
OUT_BITS: Final = 0x80808080
BASIC_KEY: Final = 1 << 63
ANY_TURNS: Final = 0xFF
ENTRIES: Final = 7
NONE: Final = 7  # in a move, for no card played or discarded


@cython.final
@cython.cclass
class BasicSearch:
    deal: BasicDeal
    question: Question
    memo: Memo
    meter: Meter
    hero: Int
    foes: Word  # the foes' bits of `hands`
    moves: Int[2304]  # 64 for each depth: rank, then three bits each of rule, played and discard
    first_move: Int

    def __init__(self, deal: BasicDeal, question: Question, memo: Memo, meter: Meter) -> None:
        self.deal = deal
        self.question = question
        self.memo = memo
        self.meter = meter
        if not cython.compiled:
            self.moves = [0] * 2304

    @cython.cfunc
    @cython.nogil
    def decide(self, table: Table, level: Int, wants_move: Flag) -> Flag:
        """As `ProofSearch.decide`, for a WIN question with free passing and the hero in."""
        if self.deal.load(table):
            self.memo.clear()
        self.hero = self.question.hero
        self.foes = CARD_BITS & ~(0x7F * bit(8 * self.hero))
        turns: Word = ANY_TURNS if -level >= count_cards(table.hands[self.hero]) + 1 else bit(-level) - 1
        self.first_move = -1
        found: Word = self.search(
            self.deal.hands, self.deal.played, table.mover, table.rule, turns, 0 if wants_move else 64
        )
        table.needed = self.deal.to_cards(found & CARD_BITS)
        table.best_move = PASSES
        if self.first_move >= 0:
            table.best_move = STAYS_IN
            if self.first_move >> 3 & 7 != NONE:
                table.best_move |= card_field(
                    self.deal.cards[8 * table.mover + (self.first_move >> 3 & 7)], PLAYED
                )
            if self.first_move & 7 != NONE:
                table.best_move |= card_field(
                    self.deal.cards[8 * table.mover + (self.first_move & 7)], DISCARD
                )
        return found & HERO_WINS != 0

    @cython.cfunc
    @cython.nogil
    def search(self, hands: Word, played: Word, mover: Int, rule: Int, turns: Word, base: Int) -> Word:
        if not self.meter.enter():
            return 0
        wanted: Word = HERO_WINS if mover == self.hero else 0
        if wanted and not turns:
            return 0
        assets: Word = hands ^ self.foes | turns << 32
        key: Word = BASIC_KEY | played << 4 | mover << 2 | self.hero
        refuters: Word = 0
        discards_fail: Flag = False
        self.memo.key[0] = key
        record: Int = self.memo.find(1) if base else 0
        index: Int
        if record:
            for index in range(record, record + ENTRIES):
                entry: Word = self.memo.words[index]
                if not entry:
                    break
                if entry & (~assets if entry & HERO_WINS else assets) & ASSET_BITS == 0:
                    used: Word = entry & (CARD_BITS ^ self.foes if entry & HERO_WINS else self.foes)
                    if entry & bit(40 + rule) == 0:
                        return entry & HERO_WINS | used
                    if entry & HERO_WINS != wanted:
                        discards_fail = True
                        refuters = used

        shift: Int = 8 * mover
        following: Int = (mover + 1) & 3
        while played >> 8 * following & OUT:
            following = (following + 1) & 3
        is_duel: Flag = count_cards(played & OUT_BITS) == 2
        replier: Int = following if wanted else self.hero
        rival_even: Word = 0
        rival_odd: Word = 0
        seat: Int
        for seat in range(4):
            if seat != mover:
                rival_even = stronger_lanes(rival_even, self.deal.even[256 * seat + byte_at(played, seat)])
                rival_odd = stronger_lanes(rival_odd, self.deal.odd[256 * seat + byte_at(played, seat)])
        hand: Int = byte_at(hands, mover)
        own: Int = 256 * mover + byte_at(played, mover)
        their_hand: Int = byte_at(hands, replier)
        theirs: Int = 256 * replier + byte_at(played, replier)
        end: Int = base
        plain_rules: Word = 0
        plays: Int = hand | OUT
        while plays:
            play: Int = lowest_bit(plays)
            plays &= plays - 1
            card: Int = 1 << play & 0x7F
            even: Word = self.deal.even[own | card]
            odd: Word = self.deal.odd[own | card]
            led: Word = rule_mask(rules_led(even, odd, rival_even, rival_odd))
            stops: Flag = False
            if card:
                plain_rules |= led
                stops = led >> rule & 1 != 0
                led &= ~bit(rule)
            discards: Int = 0 if discards_fail else self.deal.coloured[256 * mover + led] & hand & ~card
            if not (stops or discards):
                continue
            flags: Word = rules_led(self.deal.even[theirs], self.deal.odd[theirs], even, odd)
            replies: Int = count_cards(self.deal.coloured[256 * replier + rule_mask(flags)] & their_hand)
            plain: Word = 0
            rest: Int = their_hand
            while rest:
                other: Int = rest & -rest
                rest ^= other
                flags = rules_led(self.deal.even[theirs | other], self.deal.odd[theirs | other], even, odd)
                plain += flags
                replies += count_cards(
                    self.deal.coloured[256 * replier + rule_mask(flags)] & their_hand & ~other
                )
            if stops:
                self.moves[end] = (
                    (4096 - 2 * replies - 6 * byte_at(plain, rule)) << 9 | rule << 6 | play << 3 | NONE
                )
                end += 1
            while discards:
                discard: Int = lowest_bit(discards)
                discards &= discards - 1
                colour: Int = self.deal.cards[shift + discard] & 7
                self.moves[end] = (
                    (4096 - 8 - 2 * replies - 6 * byte_at(plain, colour)) << 9
                    | colour << 6
                    | play << 3
                    | discard
                )
                end += 1

        next_turns: Word = turns >> 1 if wanted and turns != ANY_TURNS else turns
        found: Word = wanted ^ HERO_WINS
        rules: Word = bit(rule) | ALL_RULES & ~plain_rules
        is_leaf: Flag = end == base
        first: Int = 0
        while end > base:
            best: Int = base
            for index in range(base + 1, end):
                if self.moves[index] > self.moves[best]:
                    best = index
            move: Int = self.moves[best]
            end -= 1
            self.moves[best] = self.moves[end]
            to_palette: Word = (bit(move >> 3 & 7) & 0x7F) << shift
            spent: Word = to_palette | (bit(move & 7) & 0x7F) << shift
            found = self.search(
                hands ^ spent, played | to_palette, following, move >> 6 & 7, next_turns, base + 64
            )
            if self.meter.halted:
                return 0
            if found & HERO_WINS == wanted:
                found |= spent
                rules = bit(rule) if move & 7 == NONE else ALL_RULES
                self.first_move = move
                break
            refuters |= found
            if not base:
                first = first or move
                self.first_move = first
        if found & HERO_WINS != wanted and not wanted and not is_duel:
            seat_bits: Word = 0xFF * bit(shift)
            found = self.search(
                hands & ~seat_bits, played & ~seat_bits | OUT * bit(shift), following, rule, turns, base + 64
            )
            if self.meter.halted:
                return 0
            rules = bit(rule)
            is_leaf = False
            self.first_move = -1 if found & HERO_WINS == wanted else first or -1
        if found & HERO_WINS != wanted:
            found |= refuters
        if not is_leaf:
            if found & HERO_WINS:
                entry = found | assets & ~(CARD_BITS ^ self.foes)
            else:
                entry = found | ~assets & ASSET_BITS & ~self.foes
            self.memo.key[0] = key
            record = self.memo.obtain(1, ENTRIES)
            for index in range(record + ENTRIES - 1, record, -1):
                self.memo.words[index] = self.memo.words[index - 1]
            self.memo.words[record] = entry | PRESENT | (ALL_RULES ^ rules) << 40
        return found
