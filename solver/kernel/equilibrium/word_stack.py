"""An array of words that grows at its end, up to a limit."""

from array import array
from typing import Any, Final

import cython

from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Buffer, Flag, Int, Word

FEWEST_NEW_WORDS: Final = 1 << 12
MOST_NEW_WORDS: Final = 1 << 22


@cython.final
@cython.cclass
class WordStack:
    words: Buffer[Word]
    size: Int
    most: Int
    is_full: Flag
    meter: Meter
    backing: Any

    def __init__(self, most: Int, meter: Meter) -> None:
        self.words = self.backing = array("Q", [0])
        self.size, self.most, self.is_full, self.meter = 0, most, False, meter

    @cython.nogil
    def has_room(self, count: Int) -> Flag:
        """If not, the meter is halted."""
        if self.size + count > len(self.words) and not self.is_full:
            self.grow(self.size + count)
        self.meter.halted |= self.is_full
        return not self.is_full

    @cython.nogil
    def push(self, word: Word) -> cython.void:
        self.words[self.size] = word
        self.size += 1

    @cython.with_gil
    def grow(self, needed: Int) -> cython.void:
        self.is_full = True
        if needed <= self.most:
            try:
                self.words = array("Q", [0])  # an array cannot move while a view of it lasts
                size: Int = min(needed + min(needed // 8 + FEWEST_NEW_WORDS, MOST_NEW_WORDS), self.most)
                self.backing.frombytes(bytes(8 * (size - len(self.backing))))
                self.is_full = False
            except MemoryError:
                pass
            self.words = self.backing
