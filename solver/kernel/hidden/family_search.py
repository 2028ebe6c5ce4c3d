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
from solver.kernel.hidden.family import Family, all_if_any
from solver.kernel.hidden.family_moves import (
    FOE_MOVES_AT,
    HERO_MOVES_AT,
    MOVES_PER_SIZE,
    NO_FOE_CARD,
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
        end: Int = self.moves.list_for_hero(start, hand, played, rule, foe, family.held, family.size)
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
        found: Flag = self.strand_hero(family, foe, self.hero.state(hand, played), rule)
        if found:
            family.update_held()
        if not (hand and family.held):  # every move strands a hero with no card
            return found
        if family.size == 2:
            return self.foe_turn_with_two(family, foe, hand, played, rule) | found
        start: Int = MOVES_PER_SIZE * family.size + FOE_MOVES_AT
        family.index_cards()
        end: Int = self.moves.list_for_foe(start, hand, played, rule, foe, family)
        while end > start and not self.meter.halted:
            move: Int = self.moves.take_best(start, end)
            end -= 1
            if self.foe_move(family, foe, hand, played, rule, move):
                found = True
                family.update_held()
                end = self.moves.keep_possible(start, end, family.held)
        return found

    @cython.nogil
    def foe_turn_with_two(self, family: Family, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Flag:
        """A move that spends both cards wins only by stranding. Ranking the others saves nothing."""
        found: Flag = False
        plays: Word = family.held & foe.overtakers(rule, self.hero.even[played], self.hero.odd[played])
        while plays:
            card: Int = lowest_bit(plays)
            plays &= plays - 1
            foe.play(card)
            found |= self.spend_one_of_two(family, bit(card), foe.larger, hand, played, rule)
        rules: Word = foe.rules_leading(self.hero.even[played], self.hero.odd[played])
        rules &= rule_mask(colours_in(family.held))
        while rules:
            found |= self.discard(family, foe, hand, played, lowest_bit(rules))
            rules &= rules - 1
        return found

    @cython.nogil
    def foe_move(self, family: Family, foe: FoePalette, hand: Int, played: Int, rule: Int, move: Int) -> Flag:
        card: Int = foe_card_in(move)
        new_rule: Int = rule_left_by(move)
        self.meter.spend(family.rows >> 6)
        if card == NO_FOE_CARD:
            return self.discard(family, foe, hand, played, new_rule)
        family.smaller.take_play(family, bit(card), EVERY_CARD if new_rule == rule else EACH_BYTE << new_rule)
        if not family.smaller.rows:
            return False
        foe.play(card)
        found: Flag
        if new_rule == rule:
            found = self.hero_turn(family.smaller, foe.larger, hand, played, rule)
        else:
            found = self.discard(family.smaller, foe.larger, hand, played, new_rule)
        if found:
            family.smaller.report_to(family, bit(card))
        return found

    @cython.nogil
    def discard(self, family: Family, foe: FoePalette, hand: Int, played: Int, rule: Int) -> Flag:
        """The foe ends its turn with any card that sets this rule."""
        cards: Word = EACH_BYTE << rule
        if family.size == 2:
            return self.spend_one_of_two(family, cards, foe, hand, played, rule)
        found: Flag = False
        row: Int = 0
        while row < family.rows:
            row = family.smaller.take_discard(family, cards, row)
            if family.smaller.rows and self.hero_turn(family.smaller, foe, hand, played, rule):
                family.smaller.report_to(family, cards)
                found = True
        return found

    @cython.nogil
    def spend_one_of_two(
        self, family: Family, cards: Word, foe: FoePalette, hand: Int, played: Int, rule: Int
    ) -> Flag:
        partners: Word = family.partners_of(cards)
        lost: Word = self.hero_turn_against_one(partners, foe, hand, played, rule) if partners else 0
        if lost:
            family.lose_pairs(cards, lost)
        return lost != 0

    @cython.nogil
    def strand_hero(self, family: Family, foe: FoePalette, state: Int, rule: Int) -> Flag:
        """The hands that have a move which leaves the hero none."""
        plays: Word = self.hero.plays_barring_discards(state, foe, family.held)
        if not plays:  # a palette that bars the hero's discards still does with one more card
            return False
        alone: Word = self.hero.stranding_discards(state, foe)
        others: Word = rule_mask(colours_in(family.held)) & ~(alone | bit(rule))
        alone |= plays & self.hero.plays_barring_plays(state, foe, rule)
        plays &= ~alone
        rules: Word = 0
        while others and plays:
            other: Int = lowest_bit(others)
            others &= others - 1
            self.stranders[other] = plays & self.hero.plays_barring_plays(state, foe, other)
            rules |= bit(other) & all_if_any(self.stranders[other])
        found: Word = 0
        row: Int
        for row in range(family.rows if rules | alone & family.held else 0):
            stem: Word = family.stems[row]
            found |= family.lose(row, all_if_any(stem & alone) | alone | self.completing(stem, rules))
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
            last_cards |= EACH_BYTE << rule & all_if_any(plays) | self.stranders[rule] & all_if_any(discards)
            last_cards |= all_if_any(plays) & all_if_any(discards) & all_if_any(both & both - 1)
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
        plays: Word = cards & self.hero.plays_barring_plays(state, foe, rule)
        if plays:
            plays = self.hero.plays_barring_discards(state, foe, plays)
        return plays | cards & self.hero.stranding_discards(state, foe)
