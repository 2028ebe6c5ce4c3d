"""A small network that guesses who wins after a duel's move, and how many nodes prove it.

It has one hidden layer, the sum of the rows that `Features` lists. All is in whole numbers, so that
every machine searches the same nodes. Its guesses choose what to search next, never an answer.
"""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, Final

import cython

from solver.kernel.core.native import Buffer, Int
from solver.kernel.duel.features import ENDING_ROWS, ROW_COUNT, Features
from solver.weights.files import WEIGHTS_DIRECTORY, read_weights

WIDTH: Final = 32
OUTPUT_WEIGHTS: Final = ROW_COUNT * WIDTH  # where they begin: a row for each of the three outputs
OUTPUT_BIASES: Final = OUTPUT_WEIGHTS + 3 * WIDTH
WEIGHT_COUNT: Final = OUTPUT_BIASES + 3
# A weight is stored times 2 ** WEIGHT_BITS, and is at most 2. No sum can then overflow its type.
WEIGHT_BITS: Final = 9
ODDS_BITS: Final = 5  # after the point
NODE_BITS: Final = 8
MOST_ODDS: Final = 1023

DUEL_ARCHITECTURE = f"duel: {ROW_COUNT} rows, {WIDTH} rectified units, 3 outputs, {WEIGHT_BITS} fraction bits"
DUEL_WEIGHTS_FILE = WEIGHTS_DIRECTORY / "duel.bin"


@cache
def fitted_duel_weights() -> Any:
    return read_weights(DUEL_WEIGHTS_FILE, DUEL_ARCHITECTURE)


@cython.final
@cython.cclass
class Network:
    """Call `take_turn` for each turn, and `take_ending` for each of its moves."""

    features: Features
    # Before the odd-sized weights, to stay aligned: a vector store across two pages is very slow.
    turn_sums: Annotated[list[cython.short], WIDTH]
    weights: Annotated[list[cython.short], WEIGHT_COUNT]
    # For the seat that moves next: the log of its odds, and base-two logs of the nodes for each result.
    odds: Int
    nodes_to_win: Int
    nodes_to_lose: Int

    def __init__(self, features: Features, weights: Buffer[cython.short]) -> None:
        self.features = features
        if not cython.compiled:
            self.weights, self.turn_sums = [0] * WEIGHT_COUNT, [0] * WIDTH
        if len(weights) != WEIGHT_COUNT:
            raise ValueError(f"the network has {WEIGHT_COUNT} weights, not {len(weights)}")
        index: Int
        for index in range(WEIGHT_COUNT):
            self.weights[index] = weights[index]

    @cython.nogil
    def take_turn(self) -> cython.void:
        unit: Int
        index: Int
        for unit in range(WIDTH):
            self.turn_sums[unit] = 0
        for index in range(ENDING_ROWS, self.features.count):
            at: Int = WIDTH * self.features.rows[index]
            for unit in range(WIDTH):
                self.turn_sums[unit] += self.weights[at + unit]

    @cython.nogil
    def take_ending(self) -> cython.void:
        first: Int = WIDTH * self.features.rows[0]
        second: Int = WIDTH * self.features.rows[1]
        third: Int = WIDTH * self.features.rows[2]
        fourth: Int = WIDTH * self.features.rows[3]
        fifth: Int = WIDTH * self.features.rows[4]
        odds: cython.int = self.weights[OUTPUT_BIASES] * (1 << WEIGHT_BITS)
        to_win: cython.int = self.weights[OUTPUT_BIASES + 1] * (1 << WEIGHT_BITS)
        to_lose: cython.int = self.weights[OUTPUT_BIASES + 2] * (1 << WEIGHT_BITS)
        unit: Int
        for unit in range(WIDTH):  # compilers do this eight units at a time
            total: cython.short = self.turn_sums[unit] + self.weights[first + unit]
            total += self.weights[second + unit] + self.weights[third + unit]
            total += self.weights[fourth + unit] + self.weights[fifth + unit]
            total = total if total > 0 else 0
            odds += total * self.weights[OUTPUT_WEIGHTS + unit]
            to_win += total * self.weights[OUTPUT_WEIGHTS + WIDTH + unit]
            to_lose += total * self.weights[OUTPUT_WEIGHTS + 2 * WIDTH + unit]
        # The outputs for nodes are quarters of the logs, which keeps their weights small.
        self.odds = max(-MOST_ODDS, min(odds >> 2 * WEIGHT_BITS - ODDS_BITS, MOST_ODDS))
        self.nodes_to_win = max(to_win >> 2 * WEIGHT_BITS - NODE_BITS - 2, 0)
        self.nodes_to_lose = max(to_lose >> 2 * WEIGHT_BITS - NODE_BITS - 2, 0)
