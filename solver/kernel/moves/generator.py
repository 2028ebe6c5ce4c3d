"""The rules in the kernel: lists a table's moves besides passing.

An *opening* is the part of a turn before the discard. Chains of 5s can give a large hand millions
of moves, so they come a page at a time, and a page ends between two openings.
"""

from typing import Final

import cython

from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.bits import (
    EACH_BYTE,
    bit,
    byte_at,
    bytes_reaching,
    cards_coloured,
    count_cards,
)
from solver.kernel.core.card_parts import card_colour, card_number, cards_earning_draw
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import (
    DRAWS,
    FIVES,
    PASSES,
    PAUSES,
    PLAYED,
    POINTS,
    STAYS_IN,
    TARGET,
    TO_CANVAS,
    card_field,
    card_in,
    fives_in,
    plays_three,
    ranked,
    with_discard,
)
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, rules_led, stronger_lanes
from solver.kernel.core.table import PAGE_SIZE, Table
from solver.kernel.moves.ordering import Ordering
from solver.kernel.moves.turns import Turns

MOST_ENDINGS: Final = 2 * 49 + 1  # of one opening

# Which moves to list.
EVERY_MOVE: Final = 0
SKIP_WASTE: Final = 1  # no discard that, after a play, neither changes the rule nor draws
SKIP_DISCARDS: Final = 2  # nothing that sets the rule
TURNS_ONLY: Final = 3  # every move, into `turns` and not onto the page
UNRANKED: Final = 4  # every move, in no useful order
LOSING_PLAYS: Final = 5  # instead, unranked, those that change the deck: any other is as good as a pass


@cython.nogil
def changes_deck(table: Table, opening: Word) -> Flag:
    return card_in(opening, TARGET) >= 0 or (plays_three(opening) and table.top_of_deck() >= 0)


@cython.final
@cython.cclass
class Generator:
    strengths: Strengths
    ordering: Ordering
    turns: Turns
    meter: Meter
    least_points: Int
    selection: Int
    first_opening: Int
    openings: Int
    rival_even: Word
    rival_odd: Word

    def __init__(self, strengths: Strengths, ordering: Ordering, turns: Turns, meter: Meter) -> None:
        self.strengths = strengths
        self.ordering = ordering
        self.turns = turns
        self.meter = meter

    @cython.nogil
    def first_page(self, table: Table, least_points: Int, selection: Int) -> cython.void:
        """List the moves after which the mover would score at least `least_points`."""
        table.next_opening = 0
        table.plain_rules = 0
        self.next_page(table, least_points, selection)

    @cython.nogil
    def list_turns(self, table: Table, least_points: Int) -> cython.void:
        """Fill `turns` for a table with no unknown card, as far as the first that strands."""
        self.turns.begin(table)
        table.plain_rules = 0
        if table.hands[table.mover]:
            self.first_page(table, least_points, TURNS_ONLY)

    @cython.nogil
    def next_page(self, table: Table, least_points: Int, selection: Int) -> cython.void:
        self.least_points = least_points
        self.selection = selection
        self.first_opening = table.next_opening
        self.openings = 0
        table.next_opening = 0
        table.move_count = 0
        if selection < UNRANKED:
            self.ordering.begin(table)
        self.measure_rivals(table, 0)
        seat: Int = table.mover
        playable: Word = table.hands[seat] | (table.unseen if table.hidden[seat] else 0)
        self.add_endings(table, STAYS_IN, table.palettes[seat], playable, 0, table.deck_holds(1))
        if not table.paused:
            self.add_plays(table, STAYS_IN, playable, table.hidden[seat])
        self.meter.spend(self.openings >> 2)

    @cython.nogil
    def is_stuck(self, table: Table) -> Flag:
        """Whether the mover may be stuck: whether its shown cards give it no move. Overwrites the page."""
        hidden: Int = table.hidden[table.mover]
        table.hidden[table.mover] = 0
        self.first_page(table, 0, EVERY_MOVE)
        table.hidden[table.mover] = hidden
        # A shown 5 may be forced to play a hidden card that spoils the move.
        return table.move_count == 0 or (hidden > 0 and table.setting.icons)

    @cython.nogil
    def measure_rivals(self, table: Table, taken: Word) -> cython.void:
        self.rival_even = 0
        self.rival_odd = 0
        seat: Int
        for seat in range(table.setting.players):
            if seat != table.mover:
                self.strengths.measure(table.palettes[seat] & ~taken)
                self.rival_even = stronger_lanes(self.rival_even, self.strengths.even)
                self.rival_odd = stronger_lanes(self.rival_odd, self.strengths.odd)

    @cython.nogil
    def add_plays(self, table: Table, chain: Word, playable: Word, hidden: Int) -> cython.void:
        """Play one more card after the 5s of `chain`, which come in rising order."""
        fives: Word = fives_in(chain)
        shown: Word = table.hands[table.mover]
        choices: Word = playable
        while choices and not table.next_opening:
            card: Int = lowest_bit(choices)
            choices &= choices - 1
            still_hidden: Int = hidden - (shown & bit(card) == 0)
            rest: Word = (playable if still_hidden else playable & shown) & ~bit(card)
            palette: Word = table.palettes[table.mover] | fives | bit(card)
            move: Word = chain | card_field(card, PLAYED)
            icon: Int = card_number(card) if table.setting.icons else 0
            if icon == 5 and bit(card) < fives:
                continue
            if icon == 5 and rest:
                self.add_plays(table, chain | bit(FIVES + card_colour(card)), rest, still_hidden)
            elif icon == 3 and table.deck_holds(1):
                self.add_three(table, move, palette, rest)
            elif icon == 7 and palette != bit(card):
                self.add_seven(table, move, palette, rest, palette ^ bit(card))
            elif icon == 1 and self.exposed_cards(table, palette):
                self.add_one(table, move, palette, rest)
            else:
                self.add_endings(table, move, palette, rest, 0, table.deck_holds(1))

    @cython.nogil
    def add_three(self, table: Table, move: Word, palette: Word, hand: Word) -> cython.void:
        top: Int = table.top_of_deck()
        if top >= 0:
            self.add_endings(table, move, palette, hand | bit(top), 0, table.deck_holds(2))
        elif self.selection != LOSING_PLAYS and self.is_on_page(table):
            table.plain_rules = EACH_BYTE
            if self.selection < UNRANKED:
                self.ordering.study(table, palette, hand, 0)
            # The turn is not over, so any score may yet come of it.
            self.add(table, move | PAUSES, table.rule, MOST_POINTS * EACH_BYTE)

    @cython.nogil
    def add_seven(self, table: Table, move: Word, palette: Word, hand: Word, targets: Word) -> cython.void:
        while targets:
            target: Int = lowest_bit(targets)
            targets &= targets - 1
            aimed: Word = move | card_field(target, TARGET)
            left: Word = palette ^ bit(target)
            if not table.setting.sevens_canvas:
                self.add_endings(table, aimed, left, hand, 0, True)
            if self.is_on_page(table) and self.selection not in (SKIP_DISCARDS, LOSING_PLAYS):
                led: Word = self.rules_allowed(left)
                if byte_at(led, card_colour(target)):
                    self.add_turn(
                        table, aimed | TO_CANVAS, left, hand, 0, led, False, bit(target), table.deck_holds(1)
                    )

    @cython.nogil
    def exposed_cards(self, table: Table, palette: Word) -> Word:
        """The cards that a 1 in this palette can take."""
        smallest: Int = table.setting.smallest_robbed(count_cards(palette))
        cards: Word = 0
        seat: Int
        for seat in range(table.setting.players):
            if seat != table.mover and count_cards(table.palettes[seat]) >= smallest:
                cards |= table.palettes[seat]
        return cards

    @cython.nogil
    def add_one(self, table: Table, move: Word, palette: Word, hand: Word) -> cython.void:
        targets: Word = self.exposed_cards(table, palette)
        while targets:
            target: Int = lowest_bit(targets)
            targets &= targets - 1
            self.measure_rivals(table, bit(target))
            self.add_endings(table, move | card_field(target, TARGET), palette, hand, bit(target), True)
        self.measure_rivals(table, 0)

    @cython.nogil
    def add_endings(
        self, table: Table, opening: Word, palette: Word, hand: Word, taken: Word, has_deck: Flag
    ) -> cython.void:
        """End the turn with each discard that leads, or with none."""
        if not self.is_on_page(table):
            return
        led: Word = self.rules_allowed(palette)
        if self.selection == LOSING_PLAYS:
            if changes_deck(table, opening) and not byte_at(led, table.rule):
                self.add(table, opening ^ STAYS_IN | PASSES, table.rule, 0)
            return
        may_stop: Flag = opening != STAYS_IN or table.paused
        if may_stop:
            table.plain_rules |= led
        stops: Flag = may_stop and byte_at(led, table.rule) != 0
        discards: Word = 0 if self.selection == SKIP_DISCARDS else hand & cards_coloured(led)
        if stops or discards:
            self.add_turn(table, opening, palette, hand, taken, led, stops, discards, has_deck)

    @cython.nogil
    def add_turn(
        self,
        table: Table,
        opening: Word,
        palette: Word,
        hand: Word,
        taken: Word,
        led: Word,
        stops: Flag,
        discards: Word,
        has_deck: Flag,
    ) -> cython.void:
        """An opening, whose palette was the last measured, with its legal endings."""
        points: Word = self.strengths.points
        drawing: Word = self.cards_that_draw(table, points) if has_deck else 0
        if self.selection == TURNS_ONLY:
            self.turns.add(table, opening, palette, hand, taken, led, stops, discards, drawing)
            table.next_opening = self.openings if self.turns.stranding else 0
            return
        if self.selection < UNRANKED:
            self.ordering.study(table, palette, hand, taken)
        if stops:
            self.add(table, opening, table.rule, points)
        wasted: Word = EACH_BYTE << table.rule if stops and self.selection == SKIP_WASTE else 0
        while discards:
            card: Int = lowest_bit(discards)
            discards &= discards - 1
            if not wasted & bit(card):
                self.add(table, with_discard(opening, card), card_colour(card), points)
            if drawing & bit(card):
                self.add(table, with_discard(opening, card) | DRAWS, card_colour(card), points)

    @cython.nogil
    def is_on_page(self, table: Table) -> Flag:
        """Count an opening, and say whether its moves belong on this page."""
        self.openings += 1
        if self.openings <= self.first_opening or table.next_opening:
            return False
        if table.move_count + MOST_ENDINGS > PAGE_SIZE:
            table.next_opening = self.openings - 1
        return table.next_opening == 0

    @cython.nogil
    def rules_allowed(self, palette: Word) -> Word:
        """Flags of the rules under which the turn may end. Leaves the palette measured."""
        self.strengths.measure(palette)
        led: Word = rules_led(self.strengths.even, self.strengths.odd, self.rival_even, self.rival_odd)
        return led & bytes_reaching(self.strengths.points, self.least_points)

    @cython.nogil
    def cards_that_draw(self, table: Table, points: Word) -> Word:
        return cards_earning_draw(byte_at(points, 7)) if table.setting.scoring else 0

    @cython.nogil
    def add(self, table: Table, move: Word, rule: Int, points: Word) -> cython.void:
        scored: Word = move | byte_at(points, rule) * bit(POINTS)
        rank: Int = 0 if self.selection >= UNRANKED else self.ordering.rank(move, rule)
        table.moves[table.move_count] = ranked(scored, rank)
        table.move_count += 1
