"""Lists and ranks both sides' moves for a whole family. A rank changes the nodes, and never an answer.

A hero's move is a `slot_move`. A foe's has the same rank and rule, and then the card played or NO_FOE_CARD.
It discards unless it plays and keeps the rule.
"""

from __future__ import annotations

from math import log2
from typing import Annotated, Final

import cython

from solver.game.variant import HAND_SIZE
from solver.kernel.core.bits import (
    EACH_BYTE,
    EVERY_CARD,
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
from solver.kernel.core.native import Int, Word, lowest_bit
from solver.kernel.core.slot_moves import NO_SLOT, slot_bit, slot_move
from solver.kernel.hidden.family import Family
from solver.kernel.hidden.foe_palette import FoePalette
from solver.kernel.hidden.hero_cards import NOTHING_PLAYED, HeroCards

NO_FOE_CARD: Final = 63
HERO_MOVES_AT: Final = 0  # within the stack's part for one size of hand
FOE_MOVES_AT: Final = 64
MOVES_PER_SIZE: Final = FOE_MOVES_AT + 7 * 50  # each rule, after each card or none
FAMILY_STACK: Final = MOVES_PER_SIZE * (HAND_SIZE + 1)
LOGGED_EIGHTHS: Final = 512

FAMILY_RANK: Final = 1 << 17
HERO_PLAY: Final = 46
HERO_DISCARD: Final = -116
HERO_DISCARD_NUMBER: Final = -15
HERO_REPLIES: Final = -39
HERO_PLAIN_REPLIES: Final = -9
HERO_LEADING_CARDS: Final = 6
FOE_DISCARD_ALONE: Final = -550
FOE_PLAY_AND_DISCARD: Final = -250
FOE_LEADING_CARD_PLAYED: Final = -60  # it could have set a rule that the foe leads
FOE_LASTING_CARD_DISCARDED: Final = -60  # its rule stays the foe's, whatever the hero plays
FOE_REPLIES: Final = -39
FOE_PLAIN_REPLIES: Final = -25
FEW_HERO_CARDS: Final = 2  # with so few, counting replies takes longer than the nodes that it saves


@cython.nogil
def foe_card_in(move: Int) -> Int:
    return move & 63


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
        cards = cards if self.sizes[hand] > FEW_HERO_CARDS else 0
        chance: Int = 256 * size // count_cards(cards) if cards else 0  # that a card is held, in 256ths
        by_colour: Word = count_colours(cards) if cards else 0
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
            for other in range(7 if cards else 0):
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
        self, end: Int, hand: Int, played: Int, rule: Int, foe: FoePalette, family: Family
    ) -> Int:
        """Push the moves that the hands allow, ranked by the replies that they leave."""
        whole: Int = played | hand
        plays: Word = family.held | bit(NO_FOE_CARD)
        while plays:
            card: Int = lowest_bit(plays)
            plays &= plays - 1
            foe.larger.measure(foe.cards | bit(card) & EVERY_CARD)
            led: Word = foe.larger.rules_leading(self.hero.even[played], self.hero.odd[played])
            stops: Word = led & bit(rule) if card != NO_FOE_CARD else 0
            kept: Word = family.held if card == NO_FOE_CARD else family.companions[card] ^ bit(card)
            rules: Word = led & rule_mask(colours_in(kept)) | stops
            if not rules:
                continue

            replies: Int = 0  # that discard
            plain: Word = 0  # a byte a rule: the replies that only play
            answers: Int = hand | NOTHING_PLAYED
            while answers:
                answer: Int = answers & -answers & 0x7F
                answers &= answers - 1
                retaken: Word = foe.larger.rules_trailing(
                    self.hero.even[played | answer], self.hero.odd[played | answer]
                )
                replies += self.sizes[self.hero.coloured[retaken] & (hand ^ answer)]
                plain += retaken * FLAG_SPREADER & EACH_BYTE if answer else 0

            lasting: Word = foe.larger.rules_leading(self.hero.even[whole], self.hero.odd[whole])
            rank: Int = FAMILY_RANK + FOE_LEADING_CARD_PLAYED * has_bit(led, card_colour(card))
            discarding: Int = FOE_DISCARD_ALONE if card == NO_FOE_CARD else FOE_PLAY_AND_DISCARD
            while rules:
                new_rule: Int = lowest_bit(rules)
                rules &= rules - 1
                count: Int = byte_at(plain, new_rule)
                worth: Int = FOE_REPLIES * self.logs[8 * (replies + count)]
                worth += FOE_PLAIN_REPLIES * self.logs[8 * count]
                if not has_bit(stops, new_rule):
                    worth += discarding + FOE_LASTING_CARD_DISCARDED * has_bit(lasting, new_rule)
                self.stack[end] = slot_move(rank + worth, new_rule, 0, 0) | card
                end += 1
        return end

    @cython.nogil
    def keep_possible(self, start: Int, end: Int, cards: Word) -> Int:
        """Drop the foe's moves that play none of the cards. Returns where the rest end."""
        cards |= bit(NO_FOE_CARD) if cards else 0
        index: Int
        for index in range(start, end):
            move: Int = self.stack[index]
            self.stack[start] = move
            start += has_bit(cards, foe_card_in(move))
        return start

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
