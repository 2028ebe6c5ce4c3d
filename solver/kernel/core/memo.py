"""The memo: records found by their whole key, in one array that fills from the front.

The array grows with its job, up to the capacity, and no search can tell its size. An index slot holds
the top half of a key's hash and the record's place. A full memo forgets everything, which costs
time and never an answer; so a place is good only until the next `obtain`.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.core.bits import scramble
from solver.kernel.core.native import Buffer, Flag, Int, Wide, Word, high_half, join_halves, low_half
from solver.kernel.core.storage import scratch_words

# Each search has a key space. The memo puts it in a key's top bits, where no search can write.
PROOF_KEYS: Final = 0
BASIC_KEYS: Final = 1
GUIDED_KEYS: Final = 2
EXPECTATION_KEYS: Final = 3
KEY_HEADER_BITS: Final = 61
KEY_HEADER: Final = (1 << KEY_HEADER_BITS) - 1

LOW_HALF: Final = 0xFFFFFFFF
LONGEST_KEY: Final = 13
SPARE_WORDS: Final = 32  # more than a record and an entry of any search
FEWEST_WORDS: Final = 256
FIRST_INDEX_BITS: Final = 10
FIRST_WORDS: Final = 1 << 17  # at least, unless the capacity is less
GROWTH: Final = 16  # so large that copying costs next to nothing
KEPT_WORDS: Final = 1 << 20  # `release` keeps this much for the next solve


@cython.final
@cython.cclass
class Memo:
    """Write a key with `start_key` and `set_key_word`, then `find` or `obtain` its place."""

    _key: Annotated[list[Word], LONGEST_KEY]
    _words: Buffer[Word]
    allowed: Int
    capacity: Int  # less than is allowed, if the system refused that
    reserved: Int
    used: Int
    most_used: Int
    index_at: Int
    index_bits: Int
    records: Int
    restarts: Int  # how often it has been full

    def __init__(self, size_in_bytes: int) -> None:
        self._key = [0] * 13
        self.restarts = 0
        self.allowed = max(FEWEST_WORDS, min(size_in_bytes // 8, LOW_HALF))
        self.reserve()

    def divide(self, parts: Int) -> None:
        """Keep one part of what is allowed, and the records too unless they have taken more."""
        self.allowed = max(FEWEST_WORDS, self.allowed // parts)
        self.capacity = min(self.capacity, self.allowed)
        if self.reserved > self.capacity:
            self.reserve()

    def reserve(self) -> None:
        self.capacity = self.allowed
        self.reserved = self.size_for(FIRST_WORDS)
        self._words = scratch_words(self.reserved)
        self.used = self.most_used = 0
        self.clear()

    @cython.nogil
    def size_for(self, needed: Int) -> Int:
        """The capacity, divided by GROWTH as often as `needed` allows."""
        size: Int = self.capacity
        while size // GROWTH >= needed:
            size //= GROWTH
        return size

    @cython.with_gil
    def grow(self, needed: Int) -> cython.void:
        size: Int = self.size_for(needed)
        while size > self.reserved:
            try:
                words: Buffer[Word] = scratch_words(size)
            except (OSError, OverflowError, MemoryError):
                size //= 2  # the limit is a most, and the system allows less
                self.capacity = max(size, self.reserved)
            else:
                place: Int
                for place in range(self.used):
                    words[place] = self._words[place]
                self._words, self.reserved = words, size

    def release(self) -> None:
        """Forget everything, and give a large memo's pages back to the system."""
        if max(self.used, self.most_used) > KEPT_WORDS or self.capacity < self.allowed:
            self.reserve()
        self.clear()

    @cython.nogil
    def clear(self) -> cython.void:
        bits: Int = FIRST_INDEX_BITS
        while 8 << bits > self.capacity:
            bits -= 1
        self.start_over(bits)

    @cython.nogil
    def start_key(self, space: Word, header: Word) -> cython.void:
        """Set the first word. `header` has KEY_HEADER_BITS bits, and must tell the key's length."""
        self._key[0] = space << KEY_HEADER_BITS | header & KEY_HEADER

    @cython.nogil
    def set_key_word(self, index: Int, word: Word) -> cython.void:
        """Set a word after the first, or any word of a key that is copied whole."""
        self._key[index] = word

    @cython.nogil
    def key_word(self, index: Int) -> Word:
        return self._key[index]

    @cython.nogil
    def find(self, length: Int) -> Int:
        """The place of the data that follows the key, or 0."""
        slot: Word = self._words[self.slot_for(length, self.hash_of_key(length))]
        return (slot & LOW_HALF) + length if slot else 0

    @cython.nogil
    def obtain(self, length: Int, size: Int) -> Int:
        """Like `find`, but a new key gets `size` words of zeros. Leaves room for one `allocate`."""
        self.make_room(0)
        code: Word = self.hash_of_key(length)
        slot: Int = self.slot_for(length, code)
        if self._words[slot] == 0:
            record: Int = self.allocate(length + size)
            index: Int
            for index in range(length):
                self._words[record + index] = self._key[index]
            for index in range(size):
                self._words[record + length + index] = 0
            self._words[slot] = code << 32 | record
            self.records += 1
        return (self._words[slot] & LOW_HALF) + length

    @cython.nogil
    def obtain_list(self, length: Int, count: Int) -> Int:
        """For a record that is the place of a list that only shrinks, until a larger word replaces it.

        The place of the count, with room for the items after it, or 0 if the record is further along.
        """
        if not self.make_room(1 + count):
            return 0
        record: Int = self.obtain(length, 1)
        held: Word = self._words[record]
        if held > LOW_HALF:
            return 0
        place: Int = held or self.allocate(1 + count)
        most: Int = self._words[place] if held else count
        if count > most:
            return 0
        self._words[record] = place
        self._words[place] = count
        return place

    @cython.nogil
    def read(self, place: Int) -> Word:
        return self._words[place]

    @cython.nogil
    def write(self, place: Int, word: Word) -> cython.void:
        self._words[place] = word

    @cython.nogil
    def read_wide(self, place: Int) -> Wide:
        """A number that takes two words."""
        return join_halves(self._words[place], self._words[place + 1])

    @cython.nogil
    def write_wide(self, place: Int, number: Wide) -> cython.void:
        self._words[place] = high_half(number)
        self._words[place + 1] = low_half(number)

    @cython.nogil
    def push_front(self, place: Int, size: Int, word: Word) -> cython.void:
        """Put a word before the `size` words at a place, and drop the last of them."""
        index: Int
        for index in range(place + size - 1, place, -1):
            self._words[index] = self._words[index - 1]
        self._words[place] = word

    @cython.nogil
    def allocate(self, size: Int) -> Int:
        self.used += size
        return self.used - size

    @cython.nogil
    def hash_of_key(self, length: Int) -> Word:
        code: Word = 0
        index: Int
        for index in range(length):
            code = scramble(code ^ self._key[index])
        return code >> 32

    @cython.nogil
    def slot_for(self, length: Int, code: Word) -> Int:
        """The index slot that holds the key, or the empty one where it belongs."""
        place: Int = code >> 32 - self.index_bits
        while True:
            slot: Word = self._words[self.index_at + place]
            if slot == 0 or (slot >> 32 == code and self.has_key(slot & LOW_HALF, length)):
                return self.index_at + place
            place = (place + 1) & self.index_size() - 1

    @cython.nogil
    def has_key(self, record: Int, length: Int) -> Flag:
        index: Int = 0
        while index < length and self._words[record + index] == self._key[index]:
            index += 1
        return index == length

    @cython.nogil
    def index_size(self) -> Int:
        one: Int = 1
        return one << self.index_bits

    @cython.nogil
    def make_room(self, extra: Int) -> Flag:
        """Whether `extra` words can now be allocated after an `obtain`. Only a tiny memo says no."""
        size: Int = self.index_size()
        if 8 * self.records > 5 * size and self.has_room(4 * size + 1):
            self.double_index()
        if 8 * self.records > 7 * size or not self.has_room(SPARE_WORDS + extra):
            self.restarts += 1
            self.start_over(self.index_bits + (8 * size < self.capacity))
        return self.has_room(SPARE_WORDS + extra)

    @cython.nogil
    def has_room(self, size: Int) -> Flag:
        """Whether `size` words can be allocated with nothing forgotten."""
        if self.used + size > self.reserved and self.reserved < self.capacity:
            self.grow(self.used + size)
        return self.used + size <= self.reserved

    @cython.nogil
    def start_over(self, index_bits: Int) -> cython.void:
        self.most_used = max(self.most_used, self.used)
        self.used = 0
        self.records = 0
        self.start_index(index_bits)

    @cython.nogil
    def start_index(self, bits: Int) -> cython.void:
        self.index_bits = bits
        start: Int = self.allocate(self.index_size())
        self.index_at = start
        place: Int
        for place in range(start, start + self.index_size()):
            self._words[place] = 0

    @cython.nogil
    def double_index(self) -> cython.void:
        old_start: Int = self.index_at
        old_end: Int = old_start + self.index_size()
        self.start_index(self.index_bits + 1)
        old: Int
        for old in range(old_start, old_end):
            slot: Word = self._words[old]
            if slot:
                place: Int = slot >> 64 - self.index_bits
                while self._words[self.index_at + place]:
                    place = (place + 1) & self.index_size() - 1
                self._words[self.index_at + place] = slot
