"""Expectimax over an unknown deck, in whole numbers and with proved bounds.

A value is stored times `scales[n]`, where `n` cards are unseen and `scales[n] = n * scales[n - 1]`.
A chance node's value is then the plain sum of its children's, and nothing is ever divided or rounded.

The search leaves `low <= value <= high` in its table. Draws are followed only while more than
`horizon` cards are unseen. Unless that cuts it short, the bounds meet or lie outside the window.
"""

from __future__ import annotations

from typing import Annotated, Any, Final

import cython

from solver.kernel.chance.plain_duel import EVERY_DRAW, PlainDuel, bounds_settle
from solver.kernel.chance.plain_turns import LARGEST_PLAIN_HAND
from solver.kernel.chance.stakes import stake_of
from solver.kernel.constants import MOST_POINTS, WIN
from solver.kernel.core.bits import count_cards
from solver.kernel.core.memo import EXPECTATION_KEYS, Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.move_codes import PASSES, points_in
from solver.kernel.core.native import WIDE_BITS, Flag, Int, Wide, Word, lowest_bit
from solver.kernel.core.question import Question
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.moves.generator import EVERY_MOVE, LOSING_PLAYS, SKIP_WASTE, Generator

FEWEST_DRAWS: Final = 8  # that scales kept from an earlier position must still allow
HEADROOM_BITS: Final = 12  # for the payoff, its sign, and the sums and differences of a window
TELLING_DECK_SIZE: Final = 3  # after one draw, the moves depend only on whether the deck holds one or two


@cython.nogil
def floor_divide(number: Wide, divisor: Wide) -> Wide:
    return number // divisor if number >= 0 else -((divisor - 1 - number) // divisor)


@cython.final
@cython.cclass
class Expectation:
    question: Question
    strengths: Strengths
    generator: Generator
    memo: Memo
    meter: Meter
    plain: PlainDuel
    largest_plain_hand: Int
    scales: Annotated[list[Wide], 50]
    deepest: Int  # the lowest horizon whose scales fit in a Wide
    widest: Int  # the most unseen cards that have a scale
    never_drawn: Int  # the unseen cards beyond the deck's size
    horizon: Int

    def __init__(
        self, question: Question, strengths: Strengths, generator: Generator, memo: Memo, meter: Meter
    ) -> None:
        self.question = question
        self.strengths = strengths
        self.generator = generator
        self.memo = memo
        self.meter = meter
        self.plain = PlainDuel(strengths, memo, meter)
        self.largest_plain_hand = LARGEST_PLAIN_HAND
        self.scales = [1] * 50
        self.deepest = self.widest = self.never_drawn = 0

    @cython.ccall
    def choose_scales(self, table: Table) -> Flag:
        """Keep the scales if they serve this table. True if they change, which outdates the memo."""
        unseen: Int = count_cards(table.unseen)
        never_drawn: Int = unseen - table.unknown
        if (
            never_drawn == self.never_drawn
            and self.deepest + min(table.unknown, FEWEST_DRAWS) <= unseen <= self.widest
        ):
            return False
        self.never_drawn = self.plain.never_drawn = never_drawn
        self.widest = self.deepest = unseen
        product: Any = 1
        while (
            self.deepest > never_drawn and (product * self.deepest).bit_length() + HEADROOM_BITS < WIDE_BITS
        ):
            product *= self.deepest
            self.deepest -= 1
        self.plain.deepest = self.deepest
        count: Int
        for count in range(unseen + 1):
            self.scales[count] = self.scales[count - 1] * count if count > self.deepest else 1
            self.plain.scales[count] = self.scales[count]
        return True

    @cython.nogil
    def search(self, table: Table, alpha: Wide, beta: Wide, wants_move: Flag) -> cython.void:
        scale: Wide = self.scales[count_cards(table.unseen)]
        if table.unseen and not wants_move:
            if self.is_plain_duel(table):
                self.search_plain_duel(table, alpha, beta, scale)
                return
            self.search_up_to_draws(table, alpha, beta, scale)
            if count_cards(table.unseen) <= self.horizon:
                return
        else:
            self.bound_by_passing(table, scale)
        if not self.meter.enter() or (is_settled(table, alpha, beta) and not wants_move):
            return
        horizon: Int = self.horizon if table.unseen else 0
        record: Int = 0 if wants_move else self.memo.find(self.write_key(table))
        if record:
            table.low = max(table.low, self.memo.read_wide(record))
            table.high = min(table.high, self.memo.read_wide(record + 2))
            cut_short_at: Int = self.memo.read(record + 4)
            if is_settled(table, alpha, beta) or 0 < cut_short_at <= horizon + 1:
                return
        nodes_before: Int = self.meter.nodes
        self.search_moves(table, alpha, beta, scale)
        if not self.meter.halted and self.meter.nodes > nodes_before:
            record = self.memo.obtain(self.write_key(table), 5)
            self.memo.write_wide(record, table.low)
            self.memo.write_wide(record + 2, table.high)
            self.memo.write(record + 4, 0 if is_settled(table, alpha, beta) else horizon + 1)

    @cython.nogil
    def is_plain_duel(self, table: Table) -> Flag:
        if table.setting.icons or table.known or table.is_over() or not self.pass_ends_round(table):
            return False
        rival: Int = table.seat_after(table.mover)
        largest: Int = max(count_cards(table.hands[table.mover]), count_cards(table.hands[rival]))
        return largest <= self.largest_plain_hand

    @cython.nogil
    def search_plain_duel(self, table: Table, alpha: Wide, beta: Wide, scale: Wide) -> cython.void:
        """`PlainDuel` values are the mover's, and there a loss is -1 where the goal is the win."""
        self.bound_by_passing(table, scale)
        mover: Int = table.mover
        rival: Int = table.seat_after(mover)
        is_hero: Flag = mover == self.question.hero
        if self.question.goal == WIN:
            alpha = 2 * alpha - scale
            beta = 2 * beta - scale
        self.plain.unseen = table.unseen
        self.plain.unseen_count = count_cards(table.unseen)
        self.plain.search_turn(
            0,
            table.palettes[mover],
            table.hands[mover],
            table.palettes[rival],
            table.hands[rival],
            table.rule,
            stake_of(self.question, mover) | stake_of(self.question, rival) << 8,
            alpha if is_hero else -beta,
            beta if is_hero else -alpha,
            self.plain.unseen_count - self.horizon if self.horizon > self.never_drawn else EVERY_DRAW,
        )
        low: Wide = self.plain.low if is_hero else -self.plain.high
        high: Wide = self.plain.high if is_hero else -self.plain.low
        if self.question.goal == WIN:
            low = (low + scale) >> 1
            high = (high + scale) >> 1
        table.low = max(table.low, low)
        table.high = min(table.high, high)

    @cython.nogil
    def search_up_to_draws(self, table: Table, alpha: Wide, beta: Wide, scale: Wide) -> cython.void:
        """Bounds that follow no unknown draw. They hold whatever is unseen, so many positions share them."""
        unseen: Word = table.unseen
        unknown: Int = table.unknown
        table.unseen = 0
        table.unknown = min(unknown, TELLING_DECK_SIZE)
        self.search(table, floor_divide(alpha, scale), -floor_divide(-beta, scale), False)
        table.unseen = unseen
        table.unknown = unknown
        table.low *= scale
        table.high *= scale

    @cython.nogil
    def write_key(self, table: Table) -> Int:
        return table.write_key(self.memo, EXPECTATION_KEYS, self.question.tag() | table.rule << 5, True)

    @cython.nogil
    def bound_by_passing(self, table: Table, scale: Wide) -> cython.void:
        """The bounds that need no search: any score, unless the round is over or a pass ends it."""
        hero: Int = self.question.hero
        if table.is_over():
            table.low = table.high = scale * self.payoff_now(table, lowest_bit(table.seats_in))
            return
        lowest: Int = 0
        highest: Int = 0
        seat: Int
        for seat in range(table.setting.players):
            if table.is_in(seat):
                # Only a 3 adds to the cards that a seat has: every other draw follows a discard.
                cards: Int = count_cards(table.hands[seat] | table.palettes[seat]) + (table.drawer == seat)
                most: Int = MOST_POINTS if table.setting.icons else min(7 * cards, MOST_POINTS)
                lowest = min(lowest, self.question.payoff(seat, most))
                highest = max(highest, self.question.payoff(seat, most))
        if self.pass_ends_round(table):
            conceded: Int = self.payoff_now(table, table.seat_after(table.mover))
            if table.mover == hero:
                lowest = conceded
            else:
                highest = conceded
        table.low = scale * lowest
        table.high = scale * highest

    @cython.nogil
    def search_moves(self, table: Table, alpha: Wide, beta: Wide, scale: Wide) -> cython.void:
        """Tighten the table's bounds. Inside, values are from the mover's side: `sign` times the hero's."""
        sign: Int = 1 if table.mover == self.question.hero else -1
        assured: Wide = table.low if sign > 0 else -table.high
        ceiling: Wide = table.high if sign > 0 else -table.low
        floor: Wide = alpha if sign > 0 else -beta
        enough: Wide = min(beta if sign > 0 else -alpha, ceiling)
        hoped: Wide = assured  # no move tried can give more
        is_duel: Flag = self.pass_ends_round(table)
        passes_freely: Flag = self.question.passing_is_free(table.is_duel())
        selection: Int = SKIP_WASTE if passes_freely and not table.setting.icons else EVERY_MOVE
        table.best_move = 0
        self.generator.first_page(table, 0, selection)
        pass_is_left: Flag = not is_duel and (passes_freely or table.move_count == 0)
        losing_is_left: Flag = table.setting.has_losing_plays and (passes_freely or table.move_count == 0)
        while table.move_count or table.next_opening or pass_is_left or losing_is_left:
            if assured >= enough or self.meter.halted:
                hoped = ceiling
                break
            move: Word = PASSES
            if table.move_count:
                move = table.take_best_move()
            elif table.next_opening:
                self.generator.next_page(table, 0, selection)
                continue
            elif pass_is_left:
                pass_is_left = False
            else:
                losing_is_left = False
                selection = LOSING_PLAYS
                self.generator.first_page(table, 0, selection)
                continue
            to_beat: Wide = max(floor, assured)
            if is_duel:
                at_most: Wide = sign * scale * self.question.payoff(table.mover, points_in(move))
                if at_most <= to_beat:  # the other seat would pass
                    hoped = max(hoped, at_most)
                    continue
            if sign > 0:
                self.search_after(table, move, to_beat, enough)
            else:
                self.search_after(table, move, -enough, -to_beat)
            gained: Wide = table.child.low if sign > 0 else -table.child.high
            hoped = max(hoped, table.child.high if sign > 0 else -table.child.low)
            if gained > assured:
                assured = gained
                table.best_move = move
        hoped = min(hoped, ceiling)
        table.low = assured if sign > 0 else -hoped
        table.high = hoped if sign > 0 else -assured

    @cython.nogil
    def search_after(self, table: Table, move: Word, alpha: Wide, beta: Wide) -> cython.void:
        table.child.follow(table, move)
        if table.child.drawer == NOBODY:
            self.search(table.child, alpha, beta, False)
        else:
            self.search_draw(table.child, alpha, beta)

    @cython.nogil
    def search_draw(self, table: Table, alpha: Wide, beta: Wide) -> cython.void:
        count: Int = count_cards(table.unseen)
        is_beyond: Flag = count <= self.horizon
        self.bound_before_draw(table, self.scales[count if is_beyond else count - 1])
        if is_beyond:
            return
        index: Int
        for index in range(count):
            table.draw_lows[index] = table.low
            table.draw_highs[index] = table.high
        table.low *= count
        table.high *= count
        # Later draws weigh little, so shallow bounds for all the cards often settle the sum.
        horizon: Int = self.horizon
        self.horizon = count
        while self.horizon > horizon and not (is_settled(table, alpha, beta) or self.meter.halted):
            self.horizon -= 1
            self.sweep(table, alpha, beta)
        self.horizon = horizon

    @cython.nogil
    def bound_before_draw(self, table: Table, scale: Wide) -> cython.void:
        """Bounds that hold whichever card is drawn: the other seat moves, and the drawer can then pass."""
        self.bound_by_passing(table, scale)
        if table.paused or not self.pass_ends_round(table):
            return
        self.generator.first_page(table, 0, EVERY_MOVE)
        most: Int = MOST_POINTS if table.next_opening else -1
        if table.setting.has_losing_plays and self.question.goal != WIN:
            most = max(most, 0)  # a losing play may leave the winner with no points
        index: Int
        for index in range(table.move_count):
            most = max(most, points_in(table.moves[index]))
        if table.mover == self.question.hero:
            table.high = (
                table.low if most < 0 else min(table.high, scale * self.question.payoff(table.mover, most))
            )
        else:
            table.low = (
                table.high if most < 0 else max(table.low, scale * self.question.payoff(table.mover, most))
            )

    @cython.nogil
    def sweep(self, table: Table, alpha: Wide, beta: Wide) -> cython.void:
        """Search after each card until the sum is settled."""
        count: Int = count_cards(table.unseen)
        cards: Word = table.unseen
        index: Int
        for index in range(count):
            if is_settled(table, alpha, beta) or self.meter.halted:
                return
            card: Int = lowest_bit(cards)
            cards &= cards - 1
            low: Wide = table.draw_lows[index]
            high: Wide = table.draw_highs[index]
            others_low: Wide = table.low - low
            others_high: Wide = table.high - high
            # Star1: outside this window, this card settles the sum.
            floor: Wide = alpha - others_high
            ceiling: Wide = beta - others_low
            if low == high or high <= floor or low >= ceiling:
                continue
            table.receive(card)
            self.search(table, max(floor, low), min(ceiling, high), False)
            table.receive(card)
            table.draw_lows[index] = max(low, table.low)
            table.draw_highs[index] = min(high, table.high)
            table.low = others_low + table.draw_lows[index]
            table.high = others_high + table.draw_highs[index]

    @cython.nogil
    def pass_ends_round(self, table: Table) -> Flag:
        """Whether the hero and one foe are left, and either may pass."""
        return table.is_duel() and table.is_in(self.question.hero) and self.question.passing_is_free(True)

    @cython.nogil
    def payoff_now(self, table: Table, winner: Int) -> Int:
        return self.question.payoff(winner, self.strengths.score(table.palettes[winner], table.rule))


@cython.nogil
def is_settled(table: Table, alpha: Wide, beta: Wide) -> Flag:
    return bounds_settle(table.low, table.high, alpha, beta)
