"""The network's arithmetic, in whole numbers so that every machine gets the same outputs."""

from __future__ import annotations

from typing import Annotated

import cython

from solver.kernel.core.native import Buffer, Int, Real
from solver.kernel.network.inputs import Inputs
from solver.kernel.network.shape import (
    FIRST_UNITS,
    FRACTION_BITS,
    LARGEST_UNIT,
    LAST_BIASES,
    LAST_WEIGHTS,
    NETWORK_WEIGHTS,
    SECOND_BIASES,
    SECOND_UNITS,
    SECOND_WEIGHTS,
)


@cython.final
@cython.cclass
class Layers:
    """Call `take`, then `output` for each output that is wanted. Compilers vectorise each loop."""

    weights: Annotated[list[cython.short], NETWORK_WEIGHTS]
    first: Annotated[list[cython.short], FIRST_UNITS]
    second: Annotated[list[cython.short], SECOND_UNITS]

    def __init__(self, weights: Buffer[cython.short]) -> None:
        if not cython.compiled:
            self.weights = [0] * NETWORK_WEIGHTS
            self.first, self.second = [0] * FIRST_UNITS, [0] * SECOND_UNITS
        index: Int
        for index in range(min(NETWORK_WEIGHTS, len(weights))):
            self.weights[index] = weights[index]

    @cython.nogil
    def take(self, inputs: Inputs) -> cython.void:
        unit: Int
        index: Int
        for unit in range(FIRST_UNITS):
            self.first[unit] = 0
        for index in range(0, inputs.count, 4):
            one: Int = FIRST_UNITS * inputs.rows[index]
            two: Int = FIRST_UNITS * inputs.rows[index + 1]
            three: Int = FIRST_UNITS * inputs.rows[index + 2]
            four: Int = FIRST_UNITS * inputs.rows[index + 3]
            for unit in range(FIRST_UNITS):
                pair: cython.short = self.weights[one + unit] + self.weights[two + unit]
                self.first[unit] += pair + self.weights[three + unit] + self.weights[four + unit]
        top: cython.short = LARGEST_UNIT << FRACTION_BITS
        for unit in range(FIRST_UNITS):
            active: cython.short = self.first[unit] if self.first[unit] > 0 else 0
            self.first[unit] = active if active < top else top
        for index in range(SECOND_UNITS):
            total: cython.int = 0
            for unit in range(FIRST_UNITS):
                total += self.first[unit] * self.weights[SECOND_WEIGHTS + FIRST_UNITS * index + unit]
            self.second[index] = max(
                0, min((total >> FRACTION_BITS) + self.weights[SECOND_BIASES + index], top)
            )

    @cython.nogil
    def output(self, index: Int) -> Real:
        total: cython.int = self.weights[LAST_BIASES + index] * (1 << FRACTION_BITS)
        unit: Int
        for unit in range(SECOND_UNITS):
            total += self.second[unit] * self.weights[LAST_WEIGHTS + SECOND_UNITS * index + unit]
        scale: Real = 1 << 2 * FRACTION_BITS
        return total / scale
