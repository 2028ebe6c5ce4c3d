"""The bounds of `drawless.py` after a draw, for every card that may be drawn, in one search.

The *holder* has drawn. Each card has a lane, with a window and bounds of its own. While the card is in
the hand the lanes share their moves, and once it is played a move is legal in some lanes only. A move
is searched if it can matter in any. The loops over lanes have no branches, so that compilers vectorise them.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.chance.drawless import DrawlessSearch, earns_draw
from solver.kernel.chance.grown_palettes import CARD_LANES, GREATEST_LANE, GrownPalettes, strength_under
from solver.kernel.chance.stakes import prize, swap_stakes
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.bits import EVERY_CARD, bit, byte_at, cards_coloured, count_cards
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, rules_led

LARGEST_PLAIN_HAND: Final = 4
# A frame for each depth, of three rows for the mover. Its bounds are clamped to its window.
LOW_ROW: Final = 0
HIGH_ROW: Final = CARD_LANES
BETA_ROW: Final = 2 * CARD_LANES
FRAME_LANES: Final = 3 * CARD_LANES
STACKED_LANES: Final = (2 * LARGEST_PLAIN_HAND + 1) * FRAME_LANES
UNBEATABLE: Final = 0x7FFF


@cython.final
@cython.cclass
class EveryCardSearch:
    """`palette` and `hand` are always the holder's, without the card drawn. `at` is a frame's place."""

    strengths: Strengths
    meter: Meter
    drawless: DrawlessSearch
    grown: GrownPalettes
    frames: Annotated[list[cython.short], STACKED_LANES]
    stakes: Int  # the holder's first

    def __init__(self, drawless: DrawlessSearch) -> None:
        self.strengths = drawless.strengths
        self.meter = drawless.meter
        self.drawless = drawless
        self.grown = GrownPalettes(drawless.strengths)
        if not cython.compiled:
            self.frames = [0] * STACKED_LANES

    @cython.nogil
    def search(
        self, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stakes: Int
    ) -> cython.void:
        """The rival is to move. The first frame gets its bounds for each card that neither seat has."""
        self.stakes = stakes
        conceded: cython.short = -prize(self.strengths.score(palette, rule), stakes)
        lane: Int
        for lane in range(CARD_LANES):
            self.frames[LOW_ROW + lane] = self.frames[HIGH_ROW + lane] = conceded
            self.frames[BETA_ROW + lane] = conceded
        cards: Word = EVERY_CARD & ~(palette | hand | rival | rival_hand)
        while cards:
            self.frames[BETA_ROW + lowest_bit(cards)] = MOST_POINTS
            cards &= cards - 1
        self.move_rival(0, palette, hand, rival, rival_hand, rule, False)

    @cython.nogil
    def move_rival(
        self, at: Int, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, is_played: Flag
    ) -> cython.void:
        """`is_played` says that the card drawn is in the holder's palette."""
        if not rival_hand or not self.meter.enter():
            return
        self.strengths.measure(palette)
        holder_even: Word = self.strengths.even
        holder_odd: Word = self.strengths.odd
        unplayed: Word = rival_hand
        while True:
            played: Word = bit(lowest_bit(unplayed)) if unplayed else 0
            unplayed ^= played
            self.strengths.measure(rival | played)
            even: Word = self.strengths.even
            odd: Word = self.strengths.odd
            points: Word = self.strengths.points
            led: Word = rules_led(even, odd, holder_even, holder_odd)
            stops: Flag = played != 0 and byte_at(led, rule) != 0
            discards: Word = (rival_hand ^ played) & cards_coloured(led)
            while stops or discards:
                kept: Word = rival_hand ^ played
                new_rule: Int = rule
                draws: Flag = False
                if stops:
                    stops = False
                else:
                    card: Int = lowest_bit(discards)
                    discards &= discards - 1
                    kept ^= bit(card)
                    new_rule = card & 7
                    draws = earns_draw(card, byte_at(points, 7))
                gain: Int = prize(byte_at(points, new_rule), swap_stakes(self.stakes))
                rows: Int = self.grown.rows_of(palette, new_rule, self.stakes) if is_played else 0
                strength: Int = strength_under(even, odd, new_rule) if is_played else UNBEATABLE
                if self.begin_against(at, rows, strength, gain):
                    self.hope_if(at, draws)
                    self.move_holder(
                        at + FRAME_LANES, palette, hand, rival | played, kept, new_rule, is_played
                    )
                    self.end_move(at)
            if not played:
                return

    @cython.nogil
    def move_holder(
        self, at: Int, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, is_played: Flag
    ) -> cython.void:
        if (is_played and not hand) or not self.meter.enter():
            return
        unplayed: Word = hand
        while True:
            played: Word = bit(lowest_bit(unplayed)) if unplayed else 0
            unplayed ^= played
            if is_played:
                self.end_with_card(at, palette | played, hand ^ played, rival, rival_hand, rule, played != 0)
            else:
                self.end_without_card(
                    at, palette | played, hand ^ played, rival, rival_hand, rule, played != 0
                )
            if not played:
                break
        if not is_played:
            self.end_with_card(at, palette, hand, rival, rival_hand, rule, True)

    @cython.nogil
    def end_with_card(
        self, at: Int, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stops: Flag
    ) -> cython.void:
        """The ends of a turn of the holder's, whose palette has the card drawn."""
        self.strengths.measure(rival)
        rival_even: Word = self.strengths.even
        rival_odd: Word = self.strengths.odd
        discards: Word = hand
        while stops or discards:
            kept: Word = hand
            new_rule: Int = rule
            draws: Flag = False
            if stops:
                stops = False
            else:
                card: Int = lowest_bit(discards)
                discards &= discards - 1
                kept ^= bit(card)
                new_rule = card & 7
                draws = earns_draw(card, count_cards(palette) + 1)
            rows: Int = self.grown.rows_of(palette, new_rule, self.stakes)
            to_beat: Int = strength_under(rival_even, rival_odd, new_rule)
            if self.grown.lanes[rows + GREATEST_LANE] > to_beat and self.begin_with(at, rows, to_beat):
                self.hope_if(at, draws)
                self.move_rival(at + FRAME_LANES, palette, kept, rival, rival_hand, new_rule, True)
                self.end_move(at)

    @cython.nogil
    def end_without_card(
        self, at: Int, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, has_played: Flag
    ) -> cython.void:
        """The same where the card drawn is still in the hand, so that the holder may discard it."""
        self.strengths.measure(rival)
        rival_even: Word = self.strengths.even
        rival_odd: Word = self.strengths.odd
        self.strengths.measure(palette)
        points: Word = self.strengths.points
        led: Word = rules_led(self.strengths.even, self.strengths.odd, rival_even, rival_odd)
        stops: Flag = has_played and byte_at(led, rule) != 0
        discards: Word = hand & cards_coloured(led)
        while stops or discards:
            kept: Word = hand
            new_rule: Int = rule
            draws: Flag = False
            if stops:
                stops = False
            else:
                card: Int = lowest_bit(discards)
                discards &= discards - 1
                kept ^= bit(card)
                new_rule = card & 7
                draws = earns_draw(card, byte_at(points, 7))
            if self.begin_against(at, 0, UNBEATABLE, prize(byte_at(points, new_rule), self.stakes)):
                self.hope_if(at, draws)
                self.move_rival(at + FRAME_LANES, palette, kept, rival, rival_hand, new_rule, False)
                self.end_move(at)
        while led:
            self.discard_card(at, palette, hand, rival, rival_hand, lowest_bit(led) >> 3, points)
            led &= led - 1

    @cython.nogil
    def discard_card(
        self, at: Int, palette: Word, hand: Word, rival: Word, rival_hand: Word, colour: Int, points: Word
    ) -> cython.void:
        """Discard the card drawn, in the lanes of one colour. They then all have the same position."""
        alpha: Int = MOST_POINTS
        beta: Int = -MOST_POINTS
        number: Int
        for number in range(7):
            lane: Int = at + 8 * number + colour
            is_open: Flag = self.frames[LOW_ROW + lane] < self.frames[BETA_ROW + lane]
            alpha = min(alpha, self.frames[LOW_ROW + lane] if is_open else alpha)
            beta = max(beta, self.frames[BETA_ROW + lane] if is_open else beta)
        gain: Int = min(beta, prize(byte_at(points, colour), self.stakes))
        if gain <= alpha:
            return
        stakes: Int = swap_stakes(self.stakes)
        low: Int = -self.drawless.value(rival, rival_hand, palette, hand, colour, stakes, True, -gain, -alpha)
        high: Int = low
        if hand:  # otherwise the holder has no reply, and the rival's draws change nothing
            high = -self.drawless.value(rival, rival_hand, palette, hand, colour, stakes, False, -gain, -low)
        for number in range(7):
            lane = at + 8 * number + colour
            most: Int = self.frames[BETA_ROW + lane]
            hoped: Int = gain if earns_draw(8 * number, byte_at(points, 7)) else high
            self.frames[LOW_ROW + lane] = max(self.frames[LOW_ROW + lane], min(most, low))
            self.frames[HIGH_ROW + lane] = max(self.frames[HIGH_ROW + lane], min(most, hoped))

    @cython.nogil
    def begin_against(self, at: Int, rows: Int, strength: cython.short, gain: cython.short) -> Flag:
        """Set the next frame for a move that must beat a row of strengths. False if it matters in no lane."""
        room: cython.short = 0
        lane: Int
        for lane in range(CARD_LANES):
            low: cython.short = self.frames[at + LOW_ROW + lane]
            most: cython.short = max(low, min(gain, self.frames[at + BETA_ROW + lane]))
            most = most if strength > self.grown.lanes[rows + lane] else low
            room |= most ^ low
            self.set_reply_window(at + lane, low, most)
        return room != 0

    @cython.nogil
    def begin_with(self, at: Int, rows: Int, to_beat: cython.short) -> Flag:
        """The same for a move whose own strengths and prizes are rows."""
        room: cython.short = 0
        lane: Int
        for lane in range(CARD_LANES):
            low: cython.short = self.frames[at + LOW_ROW + lane]
            gain: cython.short = self.grown.lanes[rows + CARD_LANES + lane]
            most: cython.short = max(low, min(gain, self.frames[at + BETA_ROW + lane]))
            most = most if self.grown.lanes[rows + lane] > to_beat else low
            room |= most ^ low
            self.set_reply_window(at + lane, low, most)
        return room != 0

    @cython.nogil
    def set_reply_window(self, lane: Int, low: cython.short, most: cython.short) -> cython.void:
        self.frames[lane + FRAME_LANES + LOW_ROW] = -most
        self.frames[lane + FRAME_LANES + HIGH_ROW] = -most
        self.frames[lane + FRAME_LANES + BETA_ROW] = -low

    @cython.nogil
    def hope_if(self, at: Int, draws: Flag) -> cython.void:
        """A move that has begun, and may draw, can give as much as if the other seat passed."""
        lane: Int
        if draws:
            for lane in range(CARD_LANES):
                most: cython.short = -self.frames[at + FRAME_LANES + LOW_ROW + lane]
                self.frames[at + HIGH_ROW + lane] = max(most, self.frames[at + HIGH_ROW + lane])

    @cython.nogil
    def end_move(self, at: Int) -> cython.void:
        lane: Int
        for lane in range(CARD_LANES):
            low: cython.short = -self.frames[at + FRAME_LANES + HIGH_ROW + lane]
            high: cython.short = -self.frames[at + FRAME_LANES + LOW_ROW + lane]
            self.frames[at + LOW_ROW + lane] = max(low, self.frames[at + LOW_ROW + lane])
            self.frames[at + HIGH_ROW + lane] = max(high, self.frames[at + HIGH_ROW + lane])
