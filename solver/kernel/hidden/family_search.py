"""Which hands of a family beat the hero in a basic duel, each with all hands shown.

It is the search of one world, made for all of them together: hands that make the same moves share
the work, and a hand leaves a node as soon as one move settles it. See docs/search.md.
"""

from __future__ import annotations

from typing import Annotated

import cython

from solver.kernel.core.bits import EACH_BYTE, EVERY_CARD, bit, colours_in, rule_mask
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.slot_moves import played_slot, rule_left_by, slot_bit, slots_spent
from solver.kernel.hidden.family import Family
from solver.kernel.hidden.family_moves import (
    FOE_MOVES_AT,
    HERO_MOVES_AT,
    MOVES_PER_SIZE,
    PLAY_ALONE,
    FamilyMoves,
    foe_card_in,
)
from solver.kernel.hidden.foe_palette import FoePalette
from solver.kernel.hidden.hero_cards import NOTHING_PLAYED, HeroCards


@cython.final
@cython.cclass
class FamilySearch:
    """A method that takes a family marks the hands that the hero loses to, and says whether any is.

    `hand` and `played` are the hero's, and `foe` is the palette that all the family's hands share.
    """

    hero: HeroCards
    moves: FamilyMoves
    meter: Meter
    stranders: Annotated[list[Word], 7]  # by rule: the cards whose play leaves the hero no move under it

    def __init__(self, hero: HeroCards, meter: Meter) -> None:
        self.hero = hero
        self.moves = FamilyMoves(hero)
        self.meter = meter
        self.stranders = [0] * 7

    @cython.nogil
    def hero_turn(self, family: Family, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Flag:
        if not self.meter.enter():
            return False
        start: Int = MOVES_PER_SIZE * family.size + HERO_MOVES_AT
        end: Int = self.moves.list_for_hero(
            start, hand, played, rule, foe, family.pending_cards(), family.size
        )
        while end > start:
            move: Int = self.moves.take_best(start, end)
            end -= 1
            card: Int = slot_bit(played_slot(move))
            kept: Int = hand & ~slots_spent(move)
            if not self.foe_turn(family, foe, kept, played | card, rule_left_by(move)):
                return False
            family.keep_lost()
        return family.concede()

    @cython.nogil
    def foe_turn(self, family: Family, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Flag:
        if not self.meter.enter():
            return False
        found: Flag = self.strand_hero(family, foe, hand, played, rule)
        cards: Word = family.pending_cards()
        colours: Word = rule_mask(colours_in(cards))
        even: Word = self.hero.even[played]
        odd: Word = self.hero.odd[played]
        start: Int = MOVES_PER_SIZE * family.size + FOE_MOVES_AT
        # A move that empties the foe's hand wins only by stranding.
        end: Int = self.moves.list_for_foe(start, hand, played, rule, foe, cards, family.size > 2)
        while end > start and not self.meter.halted:
            move: Int = self.moves.take_best(start, end)
            end -= 1
            foe.play(foe_card_in(move))
            if move & PLAY_ALONE:
                found |= self.spend(family, bit(foe_card_in(move)), foe.larger, hand, played, rule)
            else:
                rules: Word = foe.larger.rules_leading(even, odd) & colours & ~bit(rule)
                found |= self.play_and_discard(
                    family, bit(foe_card_in(move)), foe.larger, hand, played, rules
                )
        return self.discard(family, foe, hand, played, foe.rules_leading(even, odd) & colours) | found

    @cython.nogil
    def play_and_discard(
        self, family: Family, card: Word, foe: FoePalette, hand: Int, played: Int, rules: Word
    ) -> Flag:
        found: Flag = False
        row: Int = 0
        self.meter.spend(family.rows >> 6)
        while row < family.rows:
            row = family.smaller.take_from(family, card, row)
            if family.smaller.rows and self.discard(family.smaller, foe, hand, played, rules):
                family.smaller.report_to(family, card)
                found = True
        return found

    @cython.nogil
    def discard(self, family: Family, foe: FoePalette, hand: Int, played: Int, rules: Word) -> Flag:
        found: Flag = False
        while rules:
            rule: Int = lowest_bit(rules)
            rules &= rules - 1
            found |= self.spend(family, EACH_BYTE << rule, foe, hand, played, rule)
        return found

    @cython.nogil
    def spend(self, family: Family, cards: Word, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Flag:
        """The foe ends its turn by giving up any one of these cards."""
        if family.size == 2:
            partners: Word = family.partners_of(cards)
            lost: Word = self.hero_turn_against_one(partners, foe, hand, played, rule) if partners else 0
            if lost:
                family.lose_pairs(cards, lost)
            return lost != 0
        found: Flag = False
        row: Int = 0
        self.meter.spend(family.rows >> 6)
        while row < family.rows:
            row = family.smaller.take_from(family, cards, row)
            if family.smaller.rows and self.hero_turn(family.smaller, foe, hand, played, rule):
                family.smaller.report_to(family, cards)
                found = True
        return found

    @cython.nogil
    def strand_hero(self, family: Family, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Flag:
        """The hands that have a move which leaves the hero none."""
        state: Int = self.hero.state(hand, played)
        plays: Word = self.hero.plays_barring_discards(state, foe, EVERY_CARD)
        alone: Word = self.hero.stranding_discards(state, played, foe)
        if not plays:  # a palette that bars the hero's discards still does with one more card
            return False
        rules: Word = 0
        other: Int
        for other in range(7):
            cards: Word = plays & foe.overtakers(other, self.hero.even[played], self.hero.odd[played])
            self.stranders[other] = cards & self.hero.plays_barring_plays(state, foe, other) if cards else 0
            rules |= bit(other) if self.stranders[other] else 0
        alone |= self.stranders[rule]
        found: Word = 0
        row: Int
        for row in range(family.rows if rules else 0):
            stem: Word = family.stems[row]
            found |= family.lose(row, EVERY_CARD if stem & alone else alone | self.completing(stem, rules))
        return found != 0

    @cython.nogil
    def completing(self, stem: Word, rules: Word) -> Word:
        """The last cards that give a stem one of `stranders`, and another card to set its rule."""
        last_cards: Word = 0
        while rules:
            rule: Int = lowest_bit(rules)
            rules &= rules - 1
            plays: Word = stem & self.stranders[rule]
            discards: Word = stem & EACH_BYTE << rule
            both: Word = plays | discards
            last_cards |= (EACH_BYTE << rule if plays else 0) | (self.stranders[rule] if discards else 0)
            last_cards |= EVERY_CARD if plays and discards and both & both - 1 else 0
        return last_cards

    @cython.nogil
    def hero_turn_against_one(self, cards: Word, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Word:
        """Those of the cards that beat the hero as the foe's whole hand."""
        if not self.meter.enter():
            return 0
        plays: Int = hand | NOTHING_PLAYED
        while plays and cards:
            card: Int = plays & -plays & 0x7F
            plays &= plays - 1
            led: Word = foe.rules_trailing(self.hero.even[played | card], self.hero.odd[played | card])
            stops: Word = led & bit(rule) if card else 0
            if stops:
                cards = self.foe_turn_with_one(cards, foe, hand ^ card, played | card, rule)
            discards: Int = self.hero.coloured[led ^ stops] & (hand ^ card)
            while discards and cards:
                discard: Int = lowest_bit(discards)
                discards &= discards - 1
                kept: Int = hand ^ card ^ 1 << discard
                cards = self.foe_turn_with_one(
                    cards, foe, kept, played | card, card_colour(self.hero.cards[discard])
                )
        return cards

    @cython.nogil
    def foe_turn_with_one(self, cards: Word, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Word:
        """The foe's last card must strand the hero."""
        state: Int = self.hero.state(hand, played)
        plays: Word = cards & foe.overtakers(rule, self.hero.even[played], self.hero.odd[played])
        if plays:
            plays &= self.hero.plays_barring_plays(state, foe, rule)
            plays = self.hero.plays_barring_discards(state, foe, plays)
        return plays | cards & self.hero.stranding_discards(state, played, foe)
