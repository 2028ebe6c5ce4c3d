"""A table's moves, grouped by opening, and whether one of them leaves the other side with no reply."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.core.bits import EACH_BYTE, bit, byte_at, cards_coloured
from solver.kernel.core.card_parts import card_colour
from solver.kernel.core.move_codes import card_in, with_discard
from solver.kernel.core.native import Buffer, Flag, Int, Lanes, Word, lowest_bit
from solver.kernel.core.question import Question
from solver.kernel.core.storage import zeroed_words
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import Table, upcoming_after
from solver.kernel.moves.reach import BY_DISCARD, BY_ONE, BY_ONE_AND_DISCARD, BY_PLAY, BY_THREE, Reach

# No turn adds to a hand. Seven cards have at most 64 ways to end a chain of 5s, each with 48 targets.
MOST_TURNS: Final = 1 << 13
MOST_ICON_MOVES: Final = 1 << 16
MOST_MOVES_WITHOUT_ICONS: Final = 7 * (2 * 7 + 1)

# The words of a turn.
OPENING: Final = 0
PALETTE_AFTER: Final = 1
HAND_AFTER: Final = 2
RULES_LED: Final = 3
MAY_STOP: Final = 4
DISCARDS: Final = 5  # without a draw
DRAWING: Final = 6  # the discards that earn one
TURN_WORDS: Final = 7


@cython.nogil
def replier_to(table: Table, seat: Int, hero: Int) -> Int:
    """The first seat of the other side to move after this one."""
    return table.seat_after(seat) if seat == hero else hero


@cython.final
@cython.cclass
class Turns:
    """The generator fills this for one table at a time."""

    strengths: Strengths
    question: Question
    reach: Reach
    words: Buffer[Word]
    end: Int
    stranding: Word  # a move that leaves no reply, or 0
    other: Int
    may_pass: Flag  # the mover has an ally, which may do better alone
    may_strand: Flag  # the other side is one seat

    def __init__(self, strengths: Strengths, question: Question) -> None:
        self.strengths = strengths
        self.question = question
        self.reach = Reach(strengths, question.setting)
        self.words = zeroed_words(TURN_WORDS * MOST_TURNS)

    @cython.nogil
    def begin(self, table: Table) -> cython.void:
        self.end = 0
        self.stranding = 0
        self.other = replier_to(table, table.mover, self.question.hero)
        self.may_pass = self.other == self.question.hero and not table.is_duel()
        self.may_strand = self.other == self.question.hero or table.is_duel()

    @cython.nogil
    def add(
        self,
        table: Table,
        opening: Word,
        palette: Word,
        hand: Word,
        taken: Word,
        led: Word,
        stops: Flag,
        discards: Word,
        drawing: Word,
    ) -> cython.void:
        """The palette must be the last one measured. `taken` is the card that a 1 removes."""
        turn: Int = self.end
        own: Lanes = self.strengths.lanes()
        wasted: Word = EACH_BYTE << table.rule if stops and not table.setting.icons else 0
        self.end += TURN_WORDS
        self.words[turn + OPENING] = opening
        self.words[turn + PALETTE_AFTER] = palette
        self.words[turn + HAND_AFTER] = hand
        self.words[turn + RULES_LED] = led
        self.words[turn + MAY_STOP] = stops
        self.words[turn + DISCARDS] = discards & ~wasted
        self.words[turn + DRAWING] = discards & drawing
        if not self.may_strand:
            return
        least_points: Int = self.question.points_at_stake(self.other)
        self.reach.look_up(table.palettes[self.other] & ~taken, table.hands[self.other], least_points)
        if not self.reach.rules_taken(BY_DISCARD, own):
            self.stranding = self.stranding_move(table, turn, own)

    @cython.nogil
    def stranding_move(self, table: Table, turn: Int, own: Lanes) -> Word:
        """An ending with no reply and no draw, or 0, given that no plain discard is a reply."""
        opening: Word = self.words[turn + OPENING]
        after_three: Word = self.reach.rules_taken(BY_THREE, own)
        if after_three:
            top: Int = card_in(upcoming_after(table.upcoming(), opening), 0)
            if top >= 0 and byte_at(after_three, card_colour(top)):
                return 0
        safe: Word = self.words[turn + RULES_LED] & ~self.reach.rules_taken(BY_PLAY, own)
        palette: Word = self.words[turn + PALETTE_AFTER]
        targets: Word = palette if self.reach.can_play_one() else 0
        while targets and safe:
            self.strengths.measure(palette ^ bit(lowest_bit(targets)))
            targets &= targets - 1
            if self.reach.rules_taken(BY_ONE_AND_DISCARD, self.strengths.lanes()):
                return 0
            safe &= ~self.reach.rules_taken(BY_ONE, self.strengths.lanes())
        if self.words[turn + MAY_STOP] and byte_at(safe, table.rule):
            return opening
        discards: Word = self.words[turn + DISCARDS] & cards_coloured(safe)
        return with_discard(opening, lowest_bit(discards)) if discards else 0
