"""The network's arithmetic, in whole numbers so that every machine gets the same outputs."""

from __future__ import annotations

from typing import Annotated, Any

import cython

from solver.kernel.core.bits import bit
from solver.kernel.core.native import (
    Buffer,
    Flag,
    Int,
    Real,
    Word,
    add_rows,
    lowest_bit,
    swap_rows,
    weigh_units,
)
from solver.kernel.core.storage import zeroed_words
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
    """Call `take`, then `output` for each output that is wanted.

    The first layer is updated move by move. A move shifts few cards, so the sum is kept of the rows that say
    where they lie and how the palettes compare. Most others change, unless two moves differ only by a draw.
    """

    weights: Buffer[cython.short]
    card_rows: Annotated[list[cython.int], 56]  # the row of each card that `kept_sums` holds
    palette_rows: Annotated[list[cython.int], 14]  # and its other rows
    kept_sums: Annotated[list[cython.short], FIRST_UNITS]
    places: Annotated[list[Word], 4]  # as `Inputs` last had them
    entered: Annotated[list[cython.int], 64]
    left: Annotated[list[cython.int], 64]
    stable_sums: Annotated[list[cython.short], FIRST_UNITS]  # with the stable rows too
    first: Annotated[list[cython.short], FIRST_UNITS]
    totals: Annotated[list[cython.int], SECOND_UNITS]
    second: Annotated[list[cython.short], SECOND_UNITS]

    def __init__(self, weights: Any) -> None:
        # Whole pages, so that no vector lies across two cache lines.
        aligned = zeroed_words(NETWORK_WEIGHTS // 4 + 1).cast("B").cast("h")
        aligned[:NETWORK_WEIGHTS] = weights
        self.weights = aligned
        if not cython.compiled:
            self.card_rows, self.palette_rows, self.places = [0] * 56, [0] * 14, [0] * 4
            self.entered, self.left = [0] * 64, [0] * 64
            self.kept_sums, self.stable_sums, self.first = (
                [0] * FIRST_UNITS,
                [0] * FIRST_UNITS,
                [0] * FIRST_UNITS,
            )
            self.totals, self.second = [0] * SECOND_UNITS, [0] * SECOND_UNITS
        total: Int
        unit: Int
        for total in range(SECOND_UNITS):
            for unit in range(FIRST_UNITS):  # into the order that `weigh_units` takes
                place: Int = SECOND_UNITS * (unit - unit % 2) + 2 * total + unit % 2
                self.weights[SECOND_WEIGHTS + place] = weights[SECOND_WEIGHTS + FIRST_UNITS * total + unit]

    @cython.nogil
    def take(self, inputs: Inputs) -> cython.void:
        if self.update_kept(inputs) or not inputs.is_repeat:
            add_rows(
                self.stable_sums,
                self.kept_sums,
                self.weights,
                inputs.rows,
                inputs.palette_count,
                inputs.stable_count,
            )
        add_rows(self.first, self.stable_sums, self.weights, inputs.rows, inputs.stable_count, inputs.count)
        top: cython.int = LARGEST_UNIT << FRACTION_BITS
        weigh_units(self.totals, self.first, top, self.weights, SECOND_WEIGHTS)
        unit: Int
        for unit in range(SECOND_UNITS):
            total: cython.int = (self.totals[unit] >> FRACTION_BITS) + self.weights[SECOND_BIASES + unit]
            active: cython.int = total if total > 0 else 0
            self.second[unit] = active if active < top else top

    @cython.nogil
    def update_kept(self, inputs: Inputs) -> Flag:
        """True if any row has changed."""
        moved: Word = 0
        index: Int
        for index in range(4):
            moved |= self.places[index] ^ inputs.places[index]
            self.places[index] = inputs.places[index]
        count: Int = 0
        for index in range(inputs.palette_count if inputs.has_new_palettes else 0):
            self.left[count] = self.palette_rows[index]
            self.entered[count] = self.palette_rows[index] = inputs.rows[index]
            count += self.left[count] != self.entered[count]
        while moved:
            card: Int = lowest_bit(moved)
            moved ^= bit(card)
            self.left[count] = self.card_rows[card]
            self.card_rows[card] = inputs.place_row(card)
            self.entered[count] = self.card_rows[card]
            count += 1
        swap_rows(self.kept_sums, self.weights, self.left, self.entered, count)
        return count > 0

    @cython.nogil
    def output(self, index: Int) -> Real:
        total: cython.int = self.weights[LAST_BIASES + index] * (1 << FRACTION_BITS)
        unit: Int
        for unit in range(SECOND_UNITS):
            total += self.second[unit] * self.weights[LAST_WEIGHTS + SECOND_UNITS * index + unit]
        scale: Real = 1 << 2 * FRACTION_BITS
        return total / scale
