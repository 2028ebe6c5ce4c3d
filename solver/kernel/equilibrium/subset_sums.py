"""Sums of one vector over the rows of many actions, and the reverse, taking four places at a time.

A loop over a row's bits would spend its time on mispredicted branches. Here each four places have a table
with an entry for each of their 16 subsets.
"""

import cython

from solver.kernel.core.native import Buffer, Int, Real, Word
from solver.kernel.equilibrium.layout import ROW_START


@cython.final
@cython.cclass
class SubsetSums:
    words: Buffer[Word]
    vectors: Buffer[Real]
    tables: Buffer[Real]
    fours: Int

    def __init__(self, words: Buffer[Word], vectors: Buffer[Real], tables: Buffer[Real]) -> None:
        self.words, self.vectors, self.tables = words, vectors, tables

    @cython.nogil
    def load(self, vector: Int, count: Int) -> cython.void:
        """Get ready for `sum_over`. Up to three places past the vector's end are read, and never used."""
        self.fours = count + 3 >> 2
        four: Int
        place: Int
        subset: Int
        for four in range(self.fours):
            table: Int = 16 * four
            self.tables[table] = 0
            for place in range(4):
                number: Real = self.vectors[vector + 4 * four + place]
                for subset in range(1 << place):
                    self.tables[table + (1 << place) + subset] = self.tables[table + subset] + number

    @cython.nogil
    def sum_over(self, action: Int) -> Real:
        total: Real = 0
        four: Int
        for four in range(self.fours):
            total += self.tables[self.entry(action, four)]
        return total

    @cython.nogil
    def clear(self, count: Int) -> cython.void:
        """Get ready for `add_to_each`."""
        self.fours = count + 3 >> 2
        entry: Int
        for entry in range(16 * self.fours):
            self.tables[entry] = 0

    @cython.nogil
    def add_to_each(self, action: Int, amount: Real) -> cython.void:
        four: Int
        for four in range(self.fours):
            self.tables[self.entry(action, four)] += amount

    @cython.nogil
    def unload(self, vector: Int) -> cython.void:
        """Add to a vector what `add_to_each` has gathered. Up to three places past its end get 0."""
        four: Int
        lower: Int
        subset: Int
        for four in range(self.fours):
            table: Int = 16 * four
            for lower in range(4):
                half: Int = 8 >> lower
                total: Real = 0
                for subset in range(half):
                    total += self.tables[table + half + subset]
                    self.tables[table + subset] += self.tables[table + half + subset]
                self.vectors[vector + 4 * four + 3 - lower] += total

    @cython.nogil
    def entry(self, action: Int, four: Int) -> Int:
        place: Int = ROW_START + 4 * four
        subset: Int = self.words[action + (place >> 6)] >> (place & 63) & 15
        return 16 * four + subset
