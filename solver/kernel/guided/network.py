"""Small networks that guess which side wins after a move, and how many nodes prove it.

Each has one hidden layer, the sum of the rows that `Features` lists. All is in whole numbers, so that
every machine searches the same nodes. The guesses choose what to search next, never an answer.
"""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, Final

import cython

from solver.kernel.core.native import Buffer, Flag, Int
from solver.kernel.guided.features import CROWD_ROW_COUNT, DUEL_ROW_COUNT, ENDING_ROWS, Features
from solver.weights.files import WEIGHTS_DIRECTORY, read_weights

WIDTH: Final = 32
OUTPUT_WEIGHTS: Final = 3 * WIDTH + 3  # after the rows: one for each of the three outputs, then their biases
CROWD_START: Final = (DUEL_ROW_COUNT + 4) * WIDTH  # after the duel's weights, and aligned
BOTH_NETWORKS: Final = CROWD_START + CROWD_ROW_COUNT * WIDTH + OUTPUT_WEIGHTS
# A weight is stored times 2 ** WEIGHT_BITS, and is at most 2, or less in a crowd's rows. No sum overflows.
WEIGHT_BITS: Final = 9
ODDS_BITS: Final = 5  # after the point
NODE_BITS: Final = 8
MOST_ODDS: Final = 1023

NETWORK_ROWS = {"advanced-duel": DUEL_ROW_COUNT, "icons-duel": DUEL_ROW_COUNT, "icons-crowd": CROWD_ROW_COUNT}


def guide_architecture(name: str) -> str:
    return (
        f"{name}: {NETWORK_ROWS[name]} rows, {WIDTH} rectified units, 3 outputs, {WEIGHT_BITS} fraction bits"
    )


@cache
def fitted_guide(name: str) -> Any:
    return read_weights(WEIGHTS_DIRECTORY / f"{name}.bin", guide_architecture(name))


@cython.final
@cython.cclass
class Network:
    """Call `choose` for a table, `take_turn` for each turn, and `take_ending` for each of its moves."""

    features: Features
    # Before the odd-sized weights, to stay aligned: a vector store across two pages is very slow.
    turn_sums: Annotated[list[cython.short], WIDTH]
    weights: Annotated[list[cython.short], BOTH_NETWORKS]
    start: Int  # of the chosen network's weights
    outputs: Int
    # For the other side: the log of its odds, and base-two logs of the nodes for each result.
    odds: Int
    nodes_to_win: Int
    nodes_to_lose: Int

    def __init__(self, features: Features) -> None:
        self.features = features
        if not cython.compiled:
            self.weights, self.turn_sums = [0] * BOTH_NETWORKS, [0] * WIDTH

    def adopt(self, name: str, weights: Buffer[cython.short]) -> None:
        self.choose(NETWORK_ROWS[name] == DUEL_ROW_COUNT)
        count: Int = self.outputs + OUTPUT_WEIGHTS - self.start
        if len(weights) != count:
            raise ValueError(f"the network has {count} weights, not {len(weights)}")
        self.copy_in(weights, count)

    @cython.nogil
    def copy_in(self, weights: Buffer[cython.short], count: Int) -> cython.void:
        index: Int
        for index in range(count):
            self.weights[self.start + index] = weights[index]

    @cython.nogil
    def choose(self, is_duel: Flag) -> cython.void:
        self.start = 0 if is_duel else CROWD_START
        self.outputs = self.start + WIDTH * (DUEL_ROW_COUNT if is_duel else CROWD_ROW_COUNT)

    @cython.nogil
    def take_turn(self) -> cython.void:
        row: Annotated[list[cython.short], WIDTH]
        if not cython.compiled:
            row = [0] * WIDTH
        unit: Int
        index: Int
        for unit in range(WIDTH):
            self.turn_sums[unit] = 0
        for index in range(ENDING_ROWS, self.features.count):
            at: Int = self.start + WIDTH * self.features.rows[index]
            for unit in range(WIDTH):  # a copy cannot overlap the sums, so that Clang too vectorises them
                row[unit] = self.weights[at + unit]
            for unit in range(WIDTH):
                self.turn_sums[unit] += row[unit]

    @cython.nogil
    def take_ending(self) -> cython.void:
        first: Int = self.start + WIDTH * self.features.rows[0]
        second: Int = self.start + WIDTH * self.features.rows[1]
        third: Int = self.start + WIDTH * self.features.rows[2]
        fourth: Int = self.start + WIDTH * self.features.rows[3]
        fifth: Int = self.start + WIDTH * self.features.rows[4]
        biases: Int = self.outputs + 3 * WIDTH
        odds: cython.int = self.weights[biases] * (1 << WEIGHT_BITS)
        to_win: cython.int = self.weights[biases + 1] * (1 << WEIGHT_BITS)
        to_lose: cython.int = self.weights[biases + 2] * (1 << WEIGHT_BITS)
        unit: Int
        for unit in range(WIDTH):  # compilers do this eight units at a time
            total: cython.short = self.turn_sums[unit] + self.weights[first + unit]
            total += self.weights[second + unit] + self.weights[third + unit]
            total += self.weights[fourth + unit] + self.weights[fifth + unit]
            total = total if total > 0 else 0
            odds += total * self.weights[self.outputs + unit]
            to_win += total * self.weights[self.outputs + WIDTH + unit]
            to_lose += total * self.weights[self.outputs + 2 * WIDTH + unit]
        # The outputs for nodes are quarters of the logs, which keeps their weights small.
        self.odds = max(-MOST_ODDS, min(odds >> 2 * WEIGHT_BITS - ODDS_BITS, MOST_ODDS))
        self.nodes_to_win = max(to_win >> 2 * WEIGHT_BITS - NODE_BITS - 2, 0)
        self.nodes_to_lose = max(to_lose >> 2 * WEIGHT_BITS - NODE_BITS - 2, 0)
