"""What the table after a move is worth to the seat that made it: its outlook, as `shape.py` defines it."""

from __future__ import annotations

from typing import Annotated, Any, Final

import cython

from solver.kernel.constants import MATCH, MOST_POINTS, MOST_SCORE, WIN
from solver.kernel.core.native import Buffer, Flag, Int, Real, exponential, lowest_bit
from solver.kernel.core.strengths import Strengths
from solver.kernel.core.table import NOBODY, Table
from solver.kernel.network.inputs import Inputs
from solver.kernel.network.layers import Layers
from solver.kernel.network.shape import (
    CHANCE,
    COST,
    GAIN,
    LOST_BIN_OUTPUTS,
    LOST_POINTS_OUTPUT,
    MATCH_IF_LOST,
    MATCH_IF_WON,
    OUTLOOK_SIZE,
    POINT_BINS,
    POINTS_A_UNIT,
    WIN_OUTPUT,
    WINNER_OUTPUTS,
    WON_BIN_OUTPUTS,
    WON_POINTS_OUTPUT,
)

DECIDING_POINTS: Final = 7  # so near the target, most rounds end the match, and folding saves nothing


@cython.final
@cython.cclass
class Evaluator:
    strengths: Strengths
    inputs: Inputs
    layers: Layers

    goal: Int
    for_points: Flag  # the network has learnt two kinds of play: for points, and for the round alone
    stakes: Buffer[Real]  # each seat's chance of the match, by seat, by the round's winner and by its score

    outlook: Annotated[list[Real], OUTLOOK_SIZE]
    is_estimate: Flag  # the outlook is the network's, and `inputs` describes the table
    bins: Annotated[list[Real], POINT_BINS]
    bin_mean: Real

    def __init__(self, strengths: Strengths, weights: Any) -> None:
        self.strengths = strengths
        self.inputs = Inputs(strengths)
        self.layers = Layers(weights)
        if not cython.compiled:
            self.outlook, self.bins = [0.0] * OUTLOOK_SIZE, [0.0] * POINT_BINS

    @cython.cfunc
    def aim(self, table: Table, goal: Int, stakes: Any) -> cython.void:
        self.goal = goal
        self.stakes = stakes
        self.for_points = goal != WIN
        seat: Int
        for seat in range(table.setting.players if goal == MATCH else 0):
            self.for_points &= table.setting.to_target[seat] > DECIDING_POINTS

    @cython.nogil
    def evaluate(self, table: Table, seat: Int, with_match: Flag) -> Real:
        """Sets the outlook, and gives its worth. `table` must show no more than the seat knows."""
        winner: Int = evident_winner(table, seat)
        if winner != NOBODY or not (table.is_in(seat) or table.setting.scoring):
            self.settle(table, seat, winner, with_match)
        else:
            self.estimate(table, seat, with_match)
        return self.worth()

    @cython.nogil
    def estimate(self, table: Table, seat: Int, with_match: Flag) -> cython.void:
        self.is_estimate = True
        self.inputs.describe(table, seat, self.for_points)
        self.layers.take(self.inputs)
        chance: Real = 1 / (1 + exponential(-self.layers.output(WIN_OUTPUT))) if table.is_in(seat) else 0
        self.outlook[CHANCE] = chance
        if not table.setting.scoring:
            return
        won: Real = max(1.0, self.layers.output(WON_POINTS_OUTPUT) * POINTS_A_UNIT)
        lost: Real = max(1.0, self.layers.output(LOST_POINTS_OUTPUT) * POINTS_A_UNIT)
        self.outlook[GAIN] = chance * won
        self.outlook[COST] = (1 - chance) * lost
        if with_match:
            self.spread_points(WON_BIN_OUTPUTS)
            self.outlook[MATCH_IF_WON] = chance * self.match_chance(seat, seat, won)
            self.outlook[MATCH_IF_LOST] = (1 - chance) * self.match_chance_if_lost(seat, lost)

    @cython.nogil
    def settle(self, table: Table, seat: Int, winner: Int, with_match: Flag) -> cython.void:
        """The outlook when the winner scores the table as it lies."""
        self.is_estimate = False
        field: Int
        for field in range(OUTLOOK_SIZE):
            self.outlook[field] = 0
        self.outlook[CHANCE] = winner == seat
        if table.setting.scoring:
            points: Int = self.strengths.score(table.palettes[winner], table.rule)
            self.outlook[GAIN if winner == seat else COST] = points
            if with_match:
                self.outlook[MATCH_IF_WON if winner == seat else MATCH_IF_LOST] = self.stake(
                    seat, winner, points
                )

    @cython.nogil
    def worth(self) -> Real:
        """The outlook by the goal."""
        if self.goal == MOST_SCORE:
            return self.outlook[GAIN] - self.outlook[COST]
        if self.goal == MATCH:
            return self.outlook[MATCH_IF_WON] + self.outlook[MATCH_IF_LOST]
        return self.outlook[CHANCE]

    @cython.nogil
    def spread_points(self, first_output: Int) -> cython.void:
        total: Real = 0
        points: Int
        for points in range(POINT_BINS):
            self.bins[points] = self.layers.output(first_output + points)
        for points in range(POINT_BINS):  # apart, so that it is vectorised
            self.bins[points] = exponential(self.bins[points])
        for points in range(POINT_BINS):
            total += self.bins[points]
        self.bin_mean = 0
        for points in range(POINT_BINS):
            self.bins[points] /= total
            self.bin_mean += points * self.bins[points]

    @cython.nogil
    def match_chance(self, seat: Int, winner: Int, mean: Real) -> Real:
        """Over `bins`, shifted to the mean score, which the network knows better than it knows the bins."""
        chance: Real = 0
        points: Int
        for points in range(POINT_BINS):
            stake: Real = self.stake(seat, winner, points)
            slope: Real = self.stake(seat, winner, points + 1) - stake
            chance += self.bins[points] * (stake + slope * (mean - self.bin_mean))
        return max(0.0, min(chance, 1.0))

    @cython.nogil
    def match_chance_if_lost(self, seat: Int, mean: Real) -> Real:
        self.spread_points(LOST_BIN_OUTPUTS)
        chance: Real = 0
        total: Real = 0
        place: Int
        for place in range(self.inputs.rivals.count):
            odds: Real = exponential(self.layers.output(WINNER_OUTPUTS + place))
            chance += odds * self.match_chance(seat, self.inputs.rivals.seats[place], mean)
            total += odds
        return chance / total

    @cython.nogil
    def stake(self, seat: Int, winner: Int, points: Int) -> Real:
        return self.stakes[(4 * seat + winner) * (MOST_POINTS + 1) + points]


@cython.nogil
def evident_winner(table: Table, seat: Int) -> Int:
    """The last seat in, or the one that has just moved if no other has a card left."""
    if table.is_over():
        return lowest_bit(table.seats_in)
    other: Int
    for other in range(4):
        if other != seat and (table.hands[other] or table.hidden[other]):
            return NOBODY
    return seat if table.is_in(seat) and not table.paused else NOBODY
