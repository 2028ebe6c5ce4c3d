"""Describes the table after a move to the network, from the mover's view, as the rows that apply.

A *margin* has a byte a rule, and says by how many matching cards one palette is ahead of another.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.core.bits import (
    EVERY_CARD,
    bit,
    byte_at,
    byte_sum,
    colours_in,
    count_cards,
    count_colours,
    has_bit,
)
from solver.kernel.core.card_parts import card_colour, card_row
from solver.kernel.core.native import Flag, Int, Real, Word, lowest_bit
from solver.kernel.core.setting import Setting
from solver.kernel.core.strengths import (
    ONE_MORE_CARD,
    Strengths,
    even_lanes,
    odd_lanes,
    rules_led,
    strength_under,
    stronger_lanes,
)
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.network.rival import Rival
from solver.kernel.network.rivals import Rivals
from solver.kernel.network.shape import (
    ANSWER_INPUTS,
    CHANCES,
    DECK_INPUTS,
    DISCARD_INPUTS,
    HAND_SIZES,
    IN_NEXT_HAND,
    IN_NEXT_PALETTE,
    IN_OTHER_HAND,
    IN_OTHER_PALETTE,
    IN_OWN_HAND,
    IN_OWN_PALETTE,
    KNOWN_REPLY_INPUTS,
    LATER_THREAT_INPUTS,
    LEAD_INPUTS,
    MOST_INPUTS,
    ON_TOP_OF_DECK,
    OUT_OF_SIGHT,
    OWN_SIZE_INPUTS,
    PALETTE_SIZES,
    PAUSE_INPUTS,
    PLACE_INPUTS,
    PLAY_INPUTS,
    POINT_BANDS,
    POINT_BINS,
    POINT_INPUTS,
    PROSPECT_INPUTS,
    REPLY_INPUTS,
    RIVAL_HAND_INPUTS,
    RIVAL_PALETTE_INPUTS,
    RULE_POINT_INPUTS,
    SECOND_RIVAL,
    SHARES,
    SWITCH_INPUTS,
    TABLE_INPUTS,
    THREAT_INPUTS,
)

MOST_CARDS_DESCRIBED: Final = 8  # of a hand, beyond where they lie


@cython.nogil
def margin_of(even: Word, odd: Word, rival_even: Word, rival_odd: Word, behind: Int, ahead: Int) -> Word:
    """0 for more than `behind` cards behind, then one more for each step up to more than `ahead` ahead."""
    margin: Word = rules_led(even, odd, rival_even, rival_odd)
    extra: Word = 0
    cards: Int
    for cards in range(max(behind, ahead)):
        extra += ONE_MORE_CARD
        if cards < behind:
            margin += rules_led(even + extra, odd + (extra >> 16), rival_even, rival_odd)
        if cards < ahead:
            margin += rules_led(even, odd, rival_even + extra, rival_odd + extra)
    return margin


@cython.nogil
def share_step(count: Int, total: Int) -> Int:
    """One of SHARES steps. None and all have steps of their own, and small shares have finer ones."""
    if count == 0 or count == total:
        return SHARES - 1 if count else 0
    return 1 + (count > 2) + (count * 5) // total


@cython.nogil
def chance_step(chance: Real) -> Int:
    """The same, in CHANCES steps."""
    return (chance > 0) + cython.cast(cython.int, 24 * chance) + min(cython.cast(cython.int, 128 * chance), 6)


@cython.nogil
def point_band(points: Int) -> Int:
    return min(1 + (points >> 2), POINT_BANDS - 1) if points else 0


@cython.final
@cython.cclass
class Inputs:
    """After `describe`, `rows[:count]` apply, and so does the `place_row` of each card."""

    strengths: Strengths
    rivals: Rivals
    rows: Annotated[list[cython.int], MOST_INPUTS]
    count: Int
    palette_count: Int  # the first so many rows hold until a palette changes, or what a rival may hold
    has_new_palettes: Flag
    stable_count: Int  # the first so many are the same whether or not the move draws
    is_repeat: Flag  # and they are those of the table before
    share_steps: Annotated[list[cython.short], 2500]  # by 50 * total + count
    places: Annotated[list[Word], 4]  # the cards with each of three bits of a place, then those with a place

    hand: Word
    palette: Word
    rule: Int
    next_shown: Word
    next_hidden: Int
    even: Word
    odd: Word
    points: Word
    lead_margin: Word
    # The greatest strengths that the seat's next turn can reach: by a play, and by one that sets the rule.
    play_even: Word
    play_odd: Word
    discard_even: Word
    discard_odd: Word
    play_margin: Word

    def __init__(self, strengths: Strengths) -> None:
        self.strengths = strengths
        self.rivals = Rivals(strengths)
        self.share_steps = [
            share_step(min(count, total), total) for total in range(50) for count in range(50)
        ]
        if not cython.compiled:
            self.rows, self.places = [0] * MOST_INPUTS, [0] * 4

    @cython.nogil
    def describe(self, table: Table, seat: Int, for_points: Flag) -> cython.void:
        self.has_new_palettes = self.rivals.study(table, seat)
        if self.has_new_palettes:
            self.describe_palettes(table, seat, self.rivals.first)
        self.is_repeat = not self.has_new_palettes and self.is_as_described(table, seat)
        if not self.is_repeat:
            self.describe_strengths(table, seat)
        self.count = self.stable_count
        self.places[0] = self.places[1] = self.places[2] = self.places[3] = 0
        self.describe_rival(table, self.rivals.first, 0)
        if self.rivals.count > 1:
            self.describe_rival(table, self.rivals.second, 1)
        if self.rivals.count > 2:
            self.describe_rival(table, self.rivals.third, 2)
        self.describe_table(table, seat, for_points)

    @cython.nogil
    def is_as_described(self, table: Table, seat: Int) -> Flag:
        rival: Int = self.rivals.seats[0]
        same_rival: Flag = table.hands[rival] == self.next_shown and table.hidden[rival] == self.next_hidden
        return table.rule == self.rule and table.hands[seat] == self.hand and same_rival

    @cython.nogil
    def describe_palettes(self, table: Table, seat: Int, rival: Rival) -> cython.void:
        self.count = 0
        self.palette = table.palettes[seat]
        self.strengths.measure(self.palette)
        self.even = self.strengths.even
        self.odd = self.strengths.odd
        self.points = self.strengths.points
        self.lead_margin = margin_of(self.even, self.odd, self.rivals.even, self.rivals.odd, 2, 2)
        setters: Word = count_colours(rival.pool)
        pool_size: Int = count_cards(rival.pool)
        rule: Int
        for rule in range(7):
            threat: Int = self.share_steps[50 * pool_size + count_cards(rival.takers[rule])]
            threat = max(threat, SHARES * byte_at(rival.leading, rule))
            self.append(THREAT_INPUTS + 8 * ((SHARES + 1) * rule + threat) + byte_at(setters, rule))
        for rule in range(7 if table.setting.scoring else 0):
            own: Int = POINT_BANDS * rule + point_band(byte_at(self.points, rule))
            self.append(RULE_POINT_INPUTS + POINT_BANDS * own + point_band(byte_at(rival.points, rule)))
        self.palette_count = self.count

    @cython.nogil
    def describe_strengths(self, table: Table, seat: Int) -> cython.void:
        self.count = self.palette_count
        self.rule = table.rule
        self.next_shown = table.hands[self.rivals.seats[0]]
        self.next_hidden = table.hidden[self.rivals.seats[0]]
        self.hand = table.hands[seat]
        self.describe_plays(table)
        self.describe_discards(table)
        self.describe_rules(table)
        self.describe_answers(table, self.rivals.first)
        if table.setting.scoring:
            self.describe_points(table)
        self.stable_count = self.count

    @cython.nogil
    def describe_plays(self, table: Table) -> cython.void:
        """Each card by how many rules its play adds a matching card to. Sets the next turn's strengths."""
        setting: Word = colours_in(self.hand)
        self.play_even = self.play_odd = 0
        self.discard_even = self.even & even_lanes(setting)
        self.discard_odd = self.odd & odd_lanes(setting)
        level_even: Word = self.even | ONE_MORE_CARD - (ONE_MORE_CARD >> 6)  # whatever the top card
        level_odd: Word = self.odd | ONE_MORE_CARD - (ONE_MORE_CARD >> 6)
        cards: Word = self.hand
        while cards:
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            self.strengths.measure(self.palette | bit(card))
            even: Word = self.strengths.even
            odd: Word = self.strengths.odd
            setting = colours_in(self.hand ^ bit(card))
            self.play_even = stronger_lanes(self.play_even, even)
            self.play_odd = stronger_lanes(self.play_odd, odd)
            self.discard_even = stronger_lanes(self.discard_even, even & even_lanes(setting))
            self.discard_odd = stronger_lanes(self.discard_odd, odd & odd_lanes(setting))
            if self.count < self.palette_count + MOST_CARDS_DESCRIBED:
                helps: Int = byte_at(rules_led(even, odd, self.even, self.odd), table.rule)
                gains: Int = byte_sum(rules_led(even, odd, level_even, level_odd))
                self.append(PLAY_INPUTS + 2 * (7 * card_row(card) + min(gains, 6)) + helps)
        self.play_margin = margin_of(self.play_even, self.play_odd, self.rivals.even, self.rivals.odd, 1, 3)

    @cython.nogil
    def describe_discards(self, table: Table) -> cython.void:
        """Each card by how the seat stands under its colour, and by whether its discard would draw."""
        size: Int = byte_at(self.points, 7) if table.setting.scoring else 7
        cards: Word = self.hand
        _described: Int
        for _described in range(min(count_cards(cards), MOST_CARDS_DESCRIBED)):
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            lead: Int = max(0, min(byte_at(self.lead_margin, card_colour(card)) - 2, 2))
            standing: Int = 3 * byte_at(self.play_margin, card_colour(card)) + lead
            draws: Int = (card_row(card) >= size) + (card_row(card) > size)
            self.append(DISCARD_INPUTS + 3 * (18 * card_row(card) + standing) + draws)

    @cython.nogil
    def describe_rules(self, table: Table) -> cython.void:
        self.strengths.measure(self.palette | self.hand)
        whole: Word = margin_of(
            self.strengths.even, self.strengths.odd, self.rivals.even, self.rivals.odd, 1, 4
        )
        held: Word = count_colours(self.hand)
        rule: Int
        for rule in range(7):
            colour: Int = min(byte_at(held, rule), 2)
            lead: Int = 6 * rule + byte_at(self.lead_margin, rule)
            self.append(LEAD_INPUTS + 2 * (3 * lead + colour) + (rule == table.rule))
            prospect: Int = 7 * (6 * rule + byte_at(self.play_margin, rule)) + byte_at(whole, rule)
            self.append(PROSPECT_INPUTS + 2 * prospect + (colour > 0))

    @cython.nogil
    def describe_answers(self, table: Table, rival: Rival) -> cython.void:
        """How many of the next rival's plays the seat could answer, under each rule and in each way."""
        rival.reply(table.rule, self.next_shown, self.next_hidden)
        pool_size: Int = count_cards(rival.pool)
        setting: Word = colours_in(self.hand)
        by_discard: Word = 0
        rule: Int
        for rule in range(7):
            discarding: Int = strength_under(self.discard_even, self.discard_odd, rule)
            by_discard |= rival.plays.cards_below(rule, discarding)
            unanswered: Word = rival.plays_reaching(rule, strength_under(self.play_even, self.play_odd, rule))
            threat: Int = SHARES * rule + self.share_steps[50 * pool_size + count_cards(unanswered)]
            self.append(LATER_THREAT_INPUTS + 4 * threat + 2 * byte_at(setting, rule) + (rule == table.rule))
        playing: Int = strength_under(self.play_even, self.play_odd, table.rule)
        by_play: Word = rival.plays.cards_below(table.rule, playing)
        self.describe_share(ANSWER_INPUTS, by_play, rival.plain_replies)
        self.describe_share(ANSWER_INPUTS + CHANCES, by_play | by_discard, rival.plain_replies)
        self.describe_share(ANSWER_INPUTS + 2 * CHANCES, by_discard, rival.pool)

    @cython.nogil
    def describe_share(self, first_row: Int, answered: Word, cards: Word) -> cython.void:
        if cards:
            unanswered: Real = count_cards(cards & ~answered)
            self.append(first_row + chance_step(unanswered / count_cards(cards)))

    @cython.nogil
    def describe_rival(self, table: Table, rival: Rival, place: Int) -> cython.void:
        seat: Int = self.rivals.seats[place]
        role: Int = SECOND_RIVAL + place - 1 if place else self.rivals.count - 1
        shown: Word = table.hands[seat]
        size: Int = min(count_cards(shown) + table.hidden[seat], HAND_SIZES - 1)
        own_size: Int = min(count_cards(self.hand) + (table.drawer != NOBODY), HAND_SIZES - 1)
        self.append(RIVAL_HAND_INPUTS + HAND_SIZES * (HAND_SIZES * role + size) + own_size)
        if place:
            rival.reply(table.rule, shown, table.hidden[seat])
        else:
            self.append(RIVAL_PALETTE_INPUTS + PALETTE_SIZES * size + min(byte_at(rival.points, 7), 7))
        self.append(REPLY_INPUTS + CHANCES * 3 * role + chance_step(rival.lacks_play))
        self.append(REPLY_INPUTS + CHANCES * (3 * role + 1) + chance_step(rival.lacks_single))
        self.append(REPLY_INPUTS + CHANCES * (3 * role + 2) + chance_step(rival.lacks_any))
        if shown:
            replies: Int = 4 * min(rival.known_plays, 2) + min(rival.known_discards, 3)
            self.append(KNOWN_REPLY_INPUTS + 12 * role + replies)
        self.describe_cards(shown, IN_OTHER_HAND if place else IN_NEXT_HAND)
        self.describe_cards(rival.palette, IN_OTHER_PALETTE if place else IN_NEXT_PALETTE)

    @cython.nogil
    def describe_table(self, table: Table, seat: Int, for_points: Flag) -> cython.void:
        self.describe_cards(self.hand, IN_OWN_HAND)
        self.describe_cards(self.palette, IN_OWN_PALETTE)
        top: Word = bit(table.top_of_deck() + 1) >> 1
        self.describe_cards(top, ON_TOP_OF_DECK)
        placed: Word = table.unseen | top
        other: Int
        for other in range(4):
            placed |= table.hands[other] | table.palettes[other]
        self.describe_cards(EVERY_CARD & ~placed, OUT_OF_SIGHT)

        sizes: Int = PALETTE_SIZES * min(count_cards(self.hand), HAND_SIZES - 1) + min(
            byte_at(self.points, 7), 7
        )
        self.append(OWN_SIZE_INPUTS + 2 * sizes + (table.drawer != NOBODY))
        deck: Int = table.known + table.unknown + (table.put_back != 0)
        self.append(DECK_INPUTS + min(deck, 2) + min(deck >> 2, 5))
        if table.paused:
            led: Word = rules_led(self.even, self.odd, self.rivals.even, self.rivals.odd)
            ways_on: Int = 2 * byte_at(led, table.rule) + (led & colours_in(self.hand) != 0)
            self.append(PAUSE_INPUTS + 8 * ways_on + byte_sum(led))
        if table.setting.pass_stuck and for_points:
            self.append(SWITCH_INPUTS)
        if table.setting.icons:
            self.describe_editions(table.setting)
        seats: Int = 3 * (table.setting.players - 2) + self.rivals.count - 1
        self.append(TABLE_INPUTS + 4 * seats + 2 * table.is_in(seat) + for_points)

    @cython.nogil
    def describe_editions(self, setting: Setting) -> cython.void:
        if setting.ones_limited or setting.ones_spare:
            self.append(SWITCH_INPUTS + 1 + setting.ones_spare)
        if setting.sevens_canvas:
            self.append(SWITCH_INPUTS + 3)
        if setting.has_losing_plays:
            self.append(SWITCH_INPUTS + 4)

    @cython.nogil
    def describe_points(self, table: Table) -> cython.void:
        theirs: Word = self.rivals.first.points
        self.append(POINT_INPUTS + min(byte_at(self.points, table.rule), POINT_BINS - 1))
        self.append(POINT_INPUTS + POINT_BINS + min(byte_at(theirs, table.rule), POINT_BINS - 1))

    @cython.nogil
    def describe_cards(self, cards: Word, place: Int) -> cython.void:
        index: Int
        for index in range(3):
            self.places[index] |= cards if has_bit(place, index) else 0
        self.places[3] |= cards

    @cython.nogil
    def place_row(self, card: Int) -> Int:
        """0 for a card that may be anywhere."""
        place: Int = 0
        index: Int
        for index in range(3):
            place += has_bit(self.places[index], card) << index
        return PLACE_INPUTS + 49 * place + card - card_row(card) if self.places[3] & bit(card) else 0

    @cython.nogil
    def append_places(self) -> cython.void:
        """So that `rows` are all that apply."""
        card: Int
        for card in range(56):
            if self.place_row(card):
                self.append(self.place_row(card))

    @cython.nogil
    def append(self, row: Int) -> cython.void:
        self.rows[self.count] = row
        self.count += 1
