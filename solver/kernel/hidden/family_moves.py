"""Lists and ranks both sides' moves for a whole family. A rank changes the nodes, and never an answer.

A hero's move is a `slot_move`. A foe's is its rank, PLAY_ALONE or not, and the card played.
"""

from __future__ import annotations

from math import log2
from typing import Annotated, Final

import cython

from solver.game.variant import HAND_SIZE
from solver.kernel.core.bits import (
    EACH_BYTE,
    FLAG_SPREADER,
    bit,
    byte_at,
    colours_in,
    count_cards,
    count_colours,
    has_bit,
    rule_mask,
)
from solver.kernel.core.card_parts import card_colour, card_row
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.slot_moves import NO_SLOT, slot_bit, slot_move
from solver.kernel.hidden.foe_palette import FoePalette
from solver.kernel.hidden.hero_cards import NOTHING_PLAYED, HeroCards

PLAY_ALONE: Final = 64
HERO_MOVES_AT: Final = 0  # within the stack's part for one size of hand
FOE_MOVES_AT: Final = 64
MOVES_PER_SIZE: Final = 192
FAMILY_STACK: Final = MOVES_PER_SIZE * (HAND_SIZE + 1)
LOGGED_EIGHTHS: Final = 512

FAMILY_RANK: Final = 1 << 14
HERO_PLAY: Final = 46
HERO_DISCARD: Final = -116
HERO_DISCARD_NUMBER: Final = -15
HERO_REPLIES: Final = -39
HERO_PLAIN_REPLIES: Final = -9
HERO_LEADING_CARDS: Final = 6
FOE_PLAY_ALONE: Final = 30
FOE_REPLIES: Final = -4
FOE_PLAIN_REPLIES: Final = -1


@cython.nogil
def foe_card_in(move: Int) -> Int:
    return move & PLAY_ALONE - 1


@cython.final
@cython.cclass
class FamilyMoves:
    hero: HeroCards
    stack: Annotated[list[Int], FAMILY_STACK]
    logs: Annotated[list[Int], LOGGED_EIGHTHS]  # of a count in eighths; eight for each doubling
    sizes: Annotated[list[Int], 128]  # of a byte of cards

    def __init__(self, hero: HeroCards) -> None:
        self.hero = hero
        self.logs = [round(8 * log2(1 + eighths / 8)) for eighths in range(LOGGED_EIGHTHS)]
        self.sizes = [cards.bit_count() for cards in range(128)]
        if not cython.compiled:
            self.stack = [0] * FAMILY_STACK

    @cython.nogil
    def log_of(self, eighths: Int) -> Int:
        return self.logs[min(eighths, LOGGED_EIGHTHS - 1)]

    @cython.nogil
    def list_for_hero(
        self, end: Int, hand: Int, played: Int, rule: Int, foe: FoePalette, cards: Word, size: Int
    ) -> Int:
        """Push moves from `stack[end]` on, ranked by the replies of an average hand of `size` `cards`."""
        chance: Int = 256 * size // count_cards(cards)  # that a card is in the hand, in 256ths
        by_colour: Word = count_colours(cards)
        plays: Int = hand | NOTHING_PLAYED
        while plays:
            play: Int = lowest_bit(plays)
            plays &= plays - 1
            card: Int = slot_bit(play)
            even: Word = self.hero.even[played | card]
            odd: Word = self.hero.odd[played | card]
            led: Word = foe.rules_trailing(even, odd)
            stops: Word = led & bit(rule) if card else 0
            leading: Int = self.hero.coloured[led] & (hand ^ card)
            discards: Int = leading & ~self.hero.coloured[stops]
            if not (stops or discards):
                continue

            lost_rules: Word = foe.rules_leading(even, odd)
            plain: Word = 0  # a byte a rule: the cards that overtake
            pairs: Int = 0
            other: Int
            for other in range(7):
                count: Word = count_cards(foe.overtakers(other, even, odd) & cards)
                plain |= count << 8 * other
                pairs += (count * chance + 256 * has_bit(lost_rules, other)) * byte_at(by_colour, other)
            replies: Int = pairs * chance >> 13

            rank: Int = FAMILY_RANK + (HERO_PLAY if card else 0)
            worth: Int
            if stops:
                worth = self.worth(byte_at(plain, rule) * chance >> 5, replies, leading)
                self.stack[end] = slot_move(rank + worth, rule, play, NO_SLOT)
                end += 1
            while discards:
                discard: Int = lowest_bit(discards)
                discards &= discards - 1
                spent: Int = self.hero.cards[discard]
                worth = self.worth(
                    byte_at(plain, card_colour(spent)) * chance >> 5, replies, leading ^ 1 << discard
                )
                worth += HERO_DISCARD + HERO_DISCARD_NUMBER * card_row(spent)
                self.stack[end] = slot_move(rank + worth, card_colour(spent), play, discard)
                end += 1
        return end

    @cython.nogil
    def worth(self, plain_replies: Int, discard_replies: Int, leading: Int) -> Int:
        """Replies are in eighths. `leading` is the kept cards that set a rule which the hero leads."""
        return (
            HERO_REPLIES * self.log_of(plain_replies + discard_replies)
            + HERO_PLAIN_REPLIES * self.log_of(plain_replies)
            + HERO_LEADING_CARDS * self.logs[8 * self.sizes[leading]]
        )

    @cython.nogil
    def list_for_foe(
        self, end: Int, hand: Int, played: Int, rule: Int, foe: FoePalette, cards: Word, may_discard: Flag
    ) -> Int:
        """Push each play of one of `cards` that may stand alone, and each that a discard may follow."""
        even: Word = self.hero.even[played]
        odd: Word = self.hero.odd[played]
        colours: Word = rule_mask(colours_in(cards)) if may_discard else 0
        plays: Word = foe.overtakers(rule, even, odd)
        other: Int
        for other in range(7):
            if has_bit(colours, other):
                plays |= foe.overtakers(other, even, odd)
        plays &= cards
        while plays:
            card: Int = lowest_bit(plays)
            plays &= plays - 1
            foe.play(card)
            replies: Int = 0
            plain: Word = 0
            answers: Int = hand | NOTHING_PLAYED
            while answers:
                answer: Int = answers & -answers & 0x7F
                answers &= answers - 1
                retaken: Word = foe.larger.rules_trailing(
                    self.hero.even[played | answer], self.hero.odd[played | answer]
                )
                replies += self.sizes[self.hero.coloured[retaken] & (hand ^ answer)]
                plain += retaken * FLAG_SPREADER & EACH_BYTE if answer else 0
            led: Word = foe.larger.rules_leading(even, odd)
            rank: Int
            if led & bit(rule):
                plain_replies: Int = byte_at(plain, rule)
                rank = FAMILY_RANK + FOE_PLAY_ALONE + FOE_PLAIN_REPLIES * self.logs[8 * plain_replies]
                rank += FOE_REPLIES * self.logs[8 * (replies + plain_replies)]
                self.stack[end] = rank << 7 | PLAY_ALONE | card
                end += 1
            if led & colours & ~bit(rule):
                self.stack[end] = (FAMILY_RANK + FOE_REPLIES * self.logs[8 * (replies + 1)]) << 7 | card
                end += 1
        return end

    @cython.nogil
    def take_best(self, start: Int, end: Int) -> Int:
        """Remove the highest-ranked move of `stack[start:end]`; the rest then end one sooner."""
        best: Int = self.stack[end - 1]
        index: Int
        for index in range(start, end - 1):
            other: Int = self.stack[index]
            self.stack[index] = min(other, best)
            best = max(other, best)
        return best
