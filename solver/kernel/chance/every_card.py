"""The bounds of `drawless.py` after a draw, for every card that may be drawn, in one search.

The *holder* has drawn. Each card has a lane, with a window and a value of its own. While the card is in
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

# A frame for each depth, of two rows for the mover: its value so far, and the most that can matter.
ALPHA_ROW: Final = 0
BETA_ROW: Final = CARD_LANES
LEAST_OPEN: Final = 2 * CARD_LANES  # after the rows: the least value of a lane that is below its most
FRAME_LANES: Final = LEAST_OPEN + 8
STACKED_LANES: Final = (2 * LARGEST_PLAIN_HAND + 1) * FRAME_LANES
CLOSED: Final = 256  # lifts a lane's value above all others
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
    lows: Annotated[list[cython.short], CARD_LANES]
    stakes: Int  # the holder's first
    holder_hopes: Flag  # or else its rival does

    def __init__(self, drawless: DrawlessSearch) -> None:
        self.strengths = drawless.strengths
        self.meter = drawless.meter
        self.drawless = drawless
        self.grown = GrownPalettes(drawless.strengths)
        if not cython.compiled:
            self.frames, self.lows = [0] * STACKED_LANES, [0] * CARD_LANES

    @cython.nogil
    def search(
        self, palette: Word, hand: Word, rival: Word, rival_hand: Word, rule: Int, stakes: Int
    ) -> cython.void:
        """The rival is to move. For each card that neither seat has, `lows` gets its low.

        The first frame gets its high. Two searches cut off far more than one for both bounds could.
        """
        self.stakes = stakes
        conceded: cython.short = -prize(self.strengths.score(palette, rule), stakes)
        lane: Int
        for lane in range(CARD_LANES):
            self.frames[ALPHA_ROW + lane] = conceded
            self.frames[BETA_ROW + lane] = conceded
        cards: Word = EVERY_CARD & ~(palette | hand | rival | rival_hand)
        while cards:
            self.frames[BETA_ROW + lowest_bit(cards)] = MOST_POINTS
            cards &= cards - 1
        self.holder_hopes = True
        self.review_lanes(0)
        self.move_rival(self.drawless.turns, 0, palette, hand, rival, rival_hand, rule, False)
        for lane in range(CARD_LANES):
            self.lows[lane] = self.frames[ALPHA_ROW + lane]
        self.holder_hopes = False
        if not self.review_lanes(0):
            return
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
        if not (
            self.holder_hopes or is_played or self.raise_to(at, turn.best_draw(swap_stakes(self.stakes)))
        ):
            return
        while turn.next_turn():
            rows: Int = self.grown.rows_of(palette, turn.rule, self.stakes) if is_played else 0
            strength: Int = strength_under(turn.even, turn.odd, turn.rule) if is_played else UNBEATABLE
            if self.begin_against(at, rows, strength, turn.gain(swap_stakes(self.stakes))):
                is_answered: Flag = (hand or not is_played) and (self.holder_hopes or not turn.may_draw)
                if is_answered and self.meter.enter():
                    turn.later.begin(palette, hand, turn.palette, turn.rule)
                    self.move_holder(turn.later, at + FRAME_LANES, turn.palette, turn.hand, is_played)
                if not self.end_move(at):
                    return

    @cython.nogil
    def move_holder(
        self, turn: PlainTurns, at: Int, rival: Word, rival_hand: Word, is_played: Flag
    ) -> cython.void:
        if self.holder_hopes and not is_played and not self.raise_to(at, turn.best_draw(self.stakes)):
            return
        while turn.next_play():
            if is_played:
                self.end_with_card(turn, at, rival, rival_hand, turn.played != 0)
            else:
                self.end_without_card(turn, at, rival, rival_hand)
            if self.frames[at + LEAST_OPEN] > MOST_POINTS:
                return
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
        if not (self.holder_hopes and turn.may_draw):
            self.move_rival(
                turn.later, at + FRAME_LANES, turn.palette, turn.hand, rival, rival_hand, turn.rule, is_played
            )
        self.end_move(at)

    @cython.nogil
    def discard_card(
        self, turn: PlainTurns, at: Int, rival: Word, rival_hand: Word, colour: Int
    ) -> cython.void:
        """Discard the card drawn, in the lanes of one colour. They then all have the same position."""
        turn.end_by_rule(colour)
        gain: Int = turn.gain(self.stakes)
        if gain <= self.frames[at + LEAST_OPEN]:
            return
        alpha: Int = MOST_POINTS
        beta: Int = -MOST_POINTS
        numbers: Int = 0  # a bit for each whose lane the move could raise
        number: Int
        for number in range(7):
            lane: Int = at + 8 * number + colour
            numbers |= (self.frames[ALPHA_ROW + lane] < min(gain, self.frames[BETA_ROW + lane])) << number
        if not numbers:
            return
        rest: Int = numbers
        while rest:
            number = lowest_bit(rest)
            rest &= rest - 1
            lane = at + 8 * number + colour
            most: Int = min(gain, self.frames[BETA_ROW + lane])
            if self.holder_hopes and earns_draw(8 * number, turn.palette_size):
                self.frames[ALPHA_ROW + lane] = most
                numbers ^= 1 << number
            else:
                alpha = min(alpha, self.frames[ALPHA_ROW + lane])
                beta = max(beta, most)
        if numbers:
            gain = self.drawless.value_after(
                turn, rival, rival_hand, self.stakes, self.holder_hopes, alpha, beta
            )
        while numbers:
            lane = at + 8 * lowest_bit(numbers) + colour
            numbers &= numbers - 1
            self.frames[ALPHA_ROW + lane] = max(
                self.frames[ALPHA_ROW + lane], min(gain, self.frames[BETA_ROW + lane])
            )
        self.review_lanes(at)

    @cython.nogil
    def begin_against(self, at: Int, rows: Int, strength: cython.short, gain: cython.short) -> Flag:
        """Set the next frame for a move that must beat a row of strengths. False if it matters in no lane."""
        if gain <= self.frames[at + LEAST_OPEN]:
            return False
        lane: Int
        for lane in range(CARD_LANES):
            low: cython.short = self.frames[at + ALPHA_ROW + lane]
            most: cython.short = max(low, min(gain, self.frames[at + BETA_ROW + lane]))
            self.set_reply_window(at + lane, low, most if strength > self.grown.lanes[rows + lane] else low)
        return self.review_lanes(at + FRAME_LANES)

    @cython.nogil
    def begin_with(self, at: Int, rows: Int, to_beat: cython.short) -> Flag:
        """The same for a move whose own strengths and prizes are rows."""
        lane: Int
        for lane in range(CARD_LANES):
            low: cython.short = self.frames[at + ALPHA_ROW + lane]
            gain: cython.short = self.grown.lanes[rows + CARD_LANES + lane]
            most: cython.short = max(low, min(gain, self.frames[at + BETA_ROW + lane]))
            self.set_reply_window(at + lane, low, most if self.grown.lanes[rows + lane] > to_beat else low)
        return self.review_lanes(at + FRAME_LANES)

    @cython.nogil
    def set_reply_window(self, lane: Int, low: cython.short, most: cython.short) -> cython.void:
        self.frames[lane + FRAME_LANES + ALPHA_ROW] = -most
        self.frames[lane + FRAME_LANES + BETA_ROW] = -low

    @cython.nogil
    def end_move(self, at: Int) -> Flag:
        """Without a reply, a move that has begun gives as much as if the other seat passed.

        False if it leaves no lane open.
        """
        lane: Int
        for lane in range(CARD_LANES):
            self.frames[at + ALPHA_ROW + lane] = -self.frames[at + FRAME_LANES + ALPHA_ROW + lane]
        return self.review_lanes(at)

    @cython.nogil
    def raise_to(self, at: Int, gain: cython.short) -> Flag:
        """Allow for a move that gives this in every lane. False if that leaves no lane open."""
        if gain <= self.frames[at + LEAST_OPEN]:
            return True
        lane: Int
        for lane in range(CARD_LANES):
            most: cython.short = min(gain, self.frames[at + BETA_ROW + lane])
            self.frames[at + ALPHA_ROW + lane] = max(most, self.frames[at + ALPHA_ROW + lane])
        return self.review_lanes(at)

    @cython.nogil
    def review_lanes(self, at: Int) -> Flag:
        """After a change to a frame: set its LEAST_OPEN, and say whether any lane is open."""
        least: cython.short = CLOSED
        lane: Int
        for lane in range(CARD_LANES):
            alpha: cython.short = self.frames[at + ALPHA_ROW + lane]
            alpha += CLOSED * (alpha == self.frames[at + BETA_ROW + lane])
            least = min(least, alpha)
        self.frames[at + LEAST_OPEN] = least
        return least <= MOST_POINTS
