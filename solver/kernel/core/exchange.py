"""What the threads that search one question tell each other. Each keeps a memo of its own.

A thread posts a message of each result that took long to prove, and of each list of open moves, and the
others copy it to their memos. It also posts its *line*: a mark for each move that it is in, so that the
others can take other moves.
All of it lies in one array, which a thread touches only while it holds the lock. Cores are slow to
pass memory between them, so they meet there only once in many nodes.
"""

from __future__ import annotations

from typing import Annotated, Final

import cython

from solver.kernel.constants import MOST_THREADS
from solver.kernel.core.bits import FULL_WORD, byte_at, scramble
from solver.kernel.core.memo import LOW_HALF, Memo
from solver.kernel.core.meter import Meter
from solver.kernel.core.native import Buffer, Flag, Int, Word, lock_word, unlock_word
from solver.kernel.core.storage import scratch_words, zeroed_words
from solver.kernel.core.table import Table

SHARED_NODES: Final = 16  # fewer are quicker to search again than to pass on
NODES_BETWEEN_VISITS: Final = 32
LONGEST_LINE: Final = 31  # deeper moves are too quick to share out
BUSY_MARKS: Final = 256
RING_WORDS: Final = 1 << 15  # of messages. A thread that falls further behind misses them.
LONGEST_MESSAGE: Final = 1024
# A message is a header, a key, and one of these.
WORD_MESSAGE: Final = 0  # the record's word
ENTRY_MESSAGE: Final = 1  # a new entry in its chain
LIST_MESSAGE: Final = 2  # the items of its list
# Places in the array. A line is its length, then its marks.
LOCK: Final = 0
POSTED: Final = 1
FIRST_LINE: Final = 8
RING: Final = FIRST_LINE + MOST_THREADS * (1 + LONGEST_LINE)


@cython.nogil
def in_ring(posted: Int) -> Int:
    return RING + (posted & RING_WORDS - 1)


@cython.final
@cython.cclass
class Exchange:
    """One thread's view. Use it only while `is_open`."""

    memo: Memo
    meter: Meter
    is_open: Flag
    words: Buffer[Word]
    threads: Int
    thread: Int
    heard: Int  # words read or missed
    inbox: Buffer[Word]
    visits: Int
    next_visit: Int  # a node count
    line: Annotated[list[Word], LONGEST_LINE]
    depth: Int
    busy: Annotated[list[Word], BUSY_MARKS]  # the others' marks, by remainder, mixed with `visits`

    def __init__(self, memo: Memo, meter: Meter) -> None:
        self.memo = memo
        self.meter = meter
        self.is_open = False
        self.visits = 0
        self.line = [0] * 31
        self.busy = [0] * 256

    @cython.cfunc
    def start(self, threads: Int) -> cython.void:
        self.words = zeroed_words(RING + RING_WORDS)
        self.threads = threads
        self.join(self, 0)

    @cython.cfunc
    def join(self, lead: Exchange, thread: Int) -> cython.void:
        self.words = lead.words
        self.threads = lead.threads
        self.thread = thread
        self.inbox = scratch_words(RING_WORDS)
        self.heard = self.next_visit = self.depth = 0
        self.is_open = True

    @cython.nogil
    def should_share(self, nodes_before: Int) -> Flag:
        """Whether a search that began at this node count is worth a message."""
        return self.is_open and self.meter.nodes - nodes_before >= SHARED_NODES

    @cython.nogil
    def post(self, kind: Int, key_length: Int, place: Int, size: Int) -> cython.void:
        """Tell of the memo's current key, and of `size` words at a place."""
        if size > LONGEST_MESSAGE:
            return
        lock_word(self.words, LOCK)
        at: Int = self.words[POSTED]
        self.words[POSTED] = at + 1 + key_length + size
        self.words[in_ring(at)] = size << 24 | self.thread << 16 | kind << 8 | key_length
        index: Int
        for index in range(key_length):
            self.words[in_ring(at + 1 + index)] = self.memo.key_word(index)
        for index in range(size):
            self.words[in_ring(at + 1 + key_length + index)] = self.memo.read(place + index)
        unlock_word(self.words, LOCK)

    @cython.nogil
    def visit_if_due(self) -> Flag:
        """Catch up with the others, which ends the life of any place in the memo. False if not due."""
        if self.meter.nodes < self.next_visit:
            return False
        self.next_visit = self.meter.nodes + NODES_BETWEEN_VISITS
        lock_word(self.words, LOCK)
        self.swap_lines()
        posted: Int = self.words[POSTED]
        unread: Int = posted - self.heard if posted - self.heard <= RING_WORDS else 0
        at: Int
        for at in range(unread):
            self.inbox[at] = self.words[in_ring(self.heard + at)]
        self.heard = posted
        unlock_word(self.words, LOCK)
        at = 0
        while at < unread:  # the memo is slow, so the lock is not held for this
            header: Word = self.inbox[at]
            key_length: Int = byte_at(header, 0)
            size: Int = header >> 24
            if byte_at(header, 2) != self.thread:
                self.copy_message(byte_at(header, 1), key_length, at + 1, size)
            at += 1 + key_length + size
        return True

    @cython.nogil
    def copy_message(self, kind: Int, key_length: Int, at: Int, size: Int) -> cython.void:
        index: Int
        for index in range(key_length):
            self.memo.set_key_word(index, self.inbox[at + index])
        at += key_length
        if kind == LIST_MESSAGE:
            record: Int = self.memo.obtain_list(key_length, size)
            if record:
                self.copy_words(at, record + 1, size)
            return
        record = self.memo.obtain(key_length, 1)
        place: Int = self.memo.allocate(size) if kind == ENTRY_MESSAGE else record
        self.copy_words(at, place, size)
        if place != record:  # the low half of an entry links it to the next
            self.memo.write(place, self.memo.read(place) & (FULL_WORD ^ LOW_HALF) | self.memo.read(record))
            self.memo.write(record, place)

    @cython.nogil
    def copy_words(self, at: Int, place: Int, size: Int) -> cython.void:
        index: Int
        for index in range(size):
            self.memo.write(place + index, self.inbox[at + index])

    @cython.nogil
    def swap_lines(self) -> cython.void:
        self.visits += 1  # which outdates every busy mark
        index: Int
        thread: Int
        for thread in range(self.threads):
            at: Int = FIRST_LINE + thread * (1 + LONGEST_LINE)
            if thread == self.thread:
                self.words[at] = min(self.depth, LONGEST_LINE)
            length: Int = self.words[at]
            for index in range(length):
                if thread == self.thread:
                    self.words[at + 1 + index] = self.line[index]
                else:
                    mark: Word = self.words[at + 1 + index]
                    self.busy[mark % BUSY_MARKS] = mark ^ self.visits

    # A mark that is stale, or that two moves have in common, changes only the order of moves.

    @cython.nogil
    def mark_of(self, table: Table, move: Word) -> Word:
        mark: Word = move << 3 | table.rule
        seat: Int
        for seat in range(table.setting.players):
            mark = scramble(mark ^ table.hands[seat] ^ table.palettes[seat] << 8)
        return mark

    @cython.nogil
    def is_busy(self, mark: Word) -> Flag:
        return self.busy[mark % BUSY_MARKS] == mark ^ self.visits

    @cython.nogil
    def enter(self, mark: Word) -> cython.void:
        if self.depth < LONGEST_LINE:
            self.line[self.depth] = mark
        self.depth += 1

    @cython.nogil
    def leave(self) -> cython.void:
        self.depth -= 1
