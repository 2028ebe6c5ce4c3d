"""The bounds of `drawless.py` after a draw, for every card that may be drawn, in one search.

The *holder* has drawn. Each card has a lane, with a window and bounds of its own. While the card is in
the hand the lanes share their moves, and once it is played a move is legal in some lanes only. A move
is searched if it can matter in any. The loops over lanes have no branches, so that compilers vectorise them.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.chance.drawless import DrawlessSearch
from solver.kernel.chance.grown_palettes import CARD_LANES, GREATEST_LANE, GrownPalettes
from solver.kernel.chance.plain_turns import LARGEST_PLAIN_HAND, PlainTurns
from solver.kernel.chance.stakes import prize, swap_stakes
from solver.kernel.constants import MOST_POINTS
from solver.kernel.core.bits import EVERY_CARD, count_cards, lowest_byte
from solver.kernel.core.card_parts import earns_draw
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Flag, Int, Word, lowest_bit
from solver.kernel.core.strengths import Strengths, strength_under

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
        self.move_rival(self.drawless.turns, 0, palette, hand, rival, rival_hand, rule, False)

    @cython.nogil
    def move_rival(
        self,
        turn: PlainTurns,
        at: Int,
        palette: Word,
        hand: Word,
        rival: Word,
        rival_hand: Word,
        rule: Int,
        is_played: Flag,
    ) -> cython.void:
        """`is_played` says that the card drawn is in the holder's palette."""
        if not rival_hand or not self.meter.enter():
            return
        turn.begin(rival, rival_hand, palette, rule)
        while turn.next_turn():
            rows: Int = self.grown.rows_of(palette, turn.rule, self.stakes) if is_played else 0
            strength: Int = strength_under(turn.even, turn.odd, turn.rule) if is_played else UNBEATABLE
            if self.begin_against(at, rows, strength, turn.gain(swap_stakes(self.stakes))):
                self.hope_if(at, turn.may_draw)
                if (hand or not is_played) and self.meter.enter():
                    turn.later.begin(palette, hand, turn.palette, turn.rule)
                    self.move_holder(turn.later, at + FRAME_LANES, turn.palette, turn.hand, is_played)
                self.end_move(at)

    @cython.nogil
    def move_holder(
        self, turn: PlainTurns, at: Int, rival: Word, rival_hand: Word, is_played: Flag
    ) -> cython.void:
        while turn.next_play():
            if is_played:
                self.end_with_card(turn, at, rival, rival_hand, turn.played != 0)
            else:
                self.end_without_card(turn, at, rival, rival_hand)
        if not is_played:  # the last play was of no card, so the one drawn takes its place
            self.end_with_card(turn, at, rival, rival_hand, True)

    @cython.nogil
    def end_with_card(
        self, turn: PlainTurns, at: Int, rival: Word, rival_hand: Word, stops: Flag
    ) -> cython.void:
        """The endings of a turn of the holder's, whose palette has the card drawn."""
        turn.offer_endings(stops, EVERY_CARD, count_cards(turn.palette) + 1)
        while turn.next_ending():
            rows: Int = self.grown.rows_of(turn.palette, turn.rule, self.stakes)
            to_beat: Int = strength_under(turn.rival_even, turn.rival_odd, turn.rule)
            if self.grown.lanes[rows + GREATEST_LANE] > to_beat and self.begin_with(at, rows, to_beat):
                self.answer_holder(turn, at, rival, rival_hand, True)

    @cython.nogil
    def end_without_card(self, turn: PlainTurns, at: Int, rival: Word, rival_hand: Word) -> cython.void:
        """The same where the card drawn is still in the hand, so that the holder may discard it."""
        turn.offer_legal_endings()
        while turn.next_ending():
            if self.begin_against(at, 0, UNBEATABLE, turn.gain(self.stakes)):
                self.answer_holder(turn, at, rival, rival_hand, False)
        led: Word = turn.led
        while led:
            self.discard_card(turn, at, rival, rival_hand, lowest_byte(led))
            led &= led - 1

    @cython.nogil
    def answer_holder(
        self, turn: PlainTurns, at: Int, rival: Word, rival_hand: Word, is_played: Flag
    ) -> cython.void:
        self.hope_if(at, turn.may_draw)
        self.move_rival(
            turn.later, at + FRAME_LANES, turn.palette, turn.hand, rival, rival_hand, turn.rule, is_played
        )
        self.end_move(at)

    @cython.nogil
    def discard_card(
        self, turn: PlainTurns, at: Int, rival: Word, rival_hand: Word, colour: Int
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
        turn.end_by_rule(colour)
        gain: Int = min(beta, turn.gain(self.stakes))
        if gain <= alpha:
            return
        low: Int = self.drawless.value_after(turn, rival, rival_hand, self.stakes, False, alpha, gain)
        high: Int = low
        if turn.hand:  # otherwise the holder has no reply, and the rival's draws change nothing
            high = self.drawless.value_after(turn, rival, rival_hand, self.stakes, True, low, gain)
        for number in range(7):
            lane = at + 8 * number + colour
            most: Int = self.frames[BETA_ROW + lane]
            hoped: Int = gain if earns_draw(8 * number, turn.palette_size) else high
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
