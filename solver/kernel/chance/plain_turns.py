"""The turns of a seat in a plain duel, one at a time, so that a cutoff saves listing the rest."""

from __future__ import annotations

from typing import Final

import cython

from solver.kernel.chance.stakes import prize
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.bits import (
    bit,
    byte_at,
    cards_coloured,
    colours_in,
    count_cards,
    lowest_byte,
)
from solver.kernel.core.card_parts import card_colour, cards_earning_draw, earns_draw
from solver.kernel.core.move_codes import NO_CARD
from solver.kernel.core.native import Flag, Int, Word, highest_bit, lowest_bit
from solver.kernel.core.strengths import Strengths, rules_led

LARGEST_PLAIN_HAND: Final = 4
LONGEST_PLAIN_LINE: Final = 2 * LARGEST_PLAIN_HAND + 2
NO_PLAY: Final = 1  # in `unplayed`, below the cards, so that it comes last


@cython.final
@cython.cclass
class PlainTurns:
    """A turn is a play or none, and then an *ending*: a stop or a discard. `later` serves the reply."""

    strengths: Strengths
    later: PlainTurns
    first_palette: Word
    first_hand: Word
    first_rule: Int
    rival_even: Word
    rival_odd: Word
    unplayed: Word
    # After the play. `even`, `odd`, `points` and `led` need `offer_legal_endings`.
    played: Word
    palette: Word
    even: Word
    odd: Word
    points: Word
    led: Word
    palette_size: Int
    stops: Flag  # this and `discards` are the endings still to come
    discards: Word
    # After the ending.
    discard: Int
    hand: Word
    rule: Int
    may_draw: Flag

    def __init__(self, strengths: Strengths, depth: Int) -> None:
        self.strengths = strengths
        if depth:
            self.later = PlainTurns(strengths, depth - 1)

    @cython.nogil
    def begin(self, palette: Word, hand: Word, rival: Word, rule: Int) -> cython.void:
        self.strengths.measure(rival)
        self.rival_even = self.strengths.even
        self.rival_odd = self.strengths.odd
        self.first_palette = palette
        self.first_hand = hand
        self.first_rule = rule
        self.unplayed = hand << 1 | NO_PLAY
        self.stops = False
        self.discards = 0

    @cython.nogil
    def best_draw(self, stakes: Int) -> Int:
        """The greatest gain of a turn that may draw, or less than any value. Call it before `next_turn`."""
        best: Int = -MOST_POINTS
        drawing: Word = self.first_hand & cards_earning_draw(count_cards(self.first_palette))
        plays: Word = self.unplayed if drawing else 0
        while plays:
            card: Word = (plays & -plays) >> 1
            plays &= plays - 1
            self.strengths.measure(self.first_palette | card)
            led: Word = rules_led(self.strengths.even, self.strengths.odd, self.rival_even, self.rival_odd)
            led &= colours_in(drawing & ~card & cards_earning_draw(byte_at(self.strengths.points, 7)))
            while led:
                best = max(best, prize(byte_at(self.strengths.points, lowest_byte(led)), stakes))
                led &= led - 1
        return best

    @cython.nogil
    def next_turn(self) -> Flag:
        """Go to the next legal turn. False after the last."""
        while not self.next_ending():
            if not self.next_play():
                return False
            self.offer_legal_endings()
        return True

    @cython.nogil
    def next_play(self) -> Flag:
        if not self.unplayed:
            return False
        self.played = bit(highest_bit(self.unplayed)) >> 1  # a high card is best most often
        self.unplayed ^= self.played << 1 if self.played else NO_PLAY
        self.palette = self.first_palette | self.played
        return True

    @cython.nogil
    def offer_legal_endings(self) -> cython.void:
        self.strengths.measure(self.palette)
        self.even = self.strengths.even
        self.odd = self.strengths.odd
        self.points = self.strengths.points
        self.led = rules_led(self.even, self.odd, self.rival_even, self.rival_odd)
        self.offer_endings(self.may_stop(), cards_coloured(self.led), byte_at(self.points, 7))

    @cython.nogil
    def may_stop(self) -> Flag:
        return self.played != 0 and byte_at(self.led, self.first_rule) != 0

    @cython.nogil
    def offer_endings(self, stops: Flag, discards: Word, palette_size: Int) -> cython.void:
        self.stops = stops
        self.discards = (self.first_hand ^ self.played) & discards
        self.palette_size = palette_size

    @cython.nogil
    def next_ending(self) -> Flag:
        if self.stops:
            self.stops = self.may_draw = False
            self.discard = NO_CARD
            self.end_by_rule(self.first_rule)
            return True
        if not self.discards:
            return False
        self.discard = lowest_bit(self.discards)
        self.discards &= self.discards - 1
        self.end_by_rule(card_colour(self.discard))
        self.hand ^= bit(self.discard)
        self.may_draw = earns_draw(self.discard, self.palette_size)
        return True

    @cython.nogil
    def end_by_rule(self, rule: Int) -> cython.void:
        """End under this rule, at no cost to the hand."""
        self.hand = self.first_hand ^ self.played
        self.rule = rule

    @cython.nogil
    def gain(self, stakes: Int) -> Int:
        """What the mover gets if the round ends after this turn."""
        return prize(byte_at(self.points, self.rule), stakes)
