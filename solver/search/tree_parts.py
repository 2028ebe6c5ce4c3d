"""Builds the tree of public moves within the memory allowed, in parts that threads can share.

Every part has the same root. The first, the *crown*, makes the root's decisions. In a small tree it has
everything below too; in a large one the other parts divide the root's children. How a tree is divided depends
only on its position, so the answer does not depend on the threads.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import comb
from threading import Event
from typing import Any, NamedTuple, TypeVar

from solver.errors import TooLargeError
from solver.game.cards import CardSet, cards_in
from solver.kernel.equilibrium import layout
from solver.position import Position
from solver.search.budget import OutOfBudget, worker_count
from solver.search.kernel_choice import COMPILED, RegretPasses, TreeBuilder

PARTS = 8
MOST_PAIRS_IN_ONE_PART = 10_000_000  # of hands: three cards against two, with every card unseen
_MEGABYTE = 1 << 20
_BYTES_A_HAND = 1000  # about what Python keeps of each hand at the root
_PAIRS_A_BYTE = 4  # a tree is larger than this suggests, unless its mover is all but stuck
_FORECAST_BYTES = 24 * _MEGABYTE  # a smaller part of a tree says too little about the whole
# A forecast may be too high by these factors, before and after a twentieth of the tree is built.
_FORECAST_SLACKS = 2, 1.35

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Options(NamedTuple):
    """What one hand can do at a node. Moves are the kernel's codes."""

    moves: "array[int]"  # none if it has won or lost already
    slots: Sequence[int]
    choice: int  # the number of its first move, if it has several
    sure_win: int  # or 0


class TreePart:
    def __init__(self, built: Any, choices: int, sizes: Sequence[int]) -> None:
        self.words, self.parent, self.root, slots = built
        self._choices = array("f", [0.0]) * (layout.CHOICE_NUMBERS * choices + 1)
        self.vectors = zeros(sum(sizes) + slots + 3)
        self.root_slots = slice(sum(sizes), sum(sizes) + self.words[self.root + layout.NODE_SLOTS])
        scratch = zeros(layout.CARD_PLACES * (layout.CARD_PLACES + 1) + 4 * max(sizes))
        self.passes = RegretPasses(self.words, self._choices, self.vectors, scratch, self.parent, self.root)

    def probabilities(self, options: Options) -> list[float]:
        """In the average strategy."""
        count = len(options.moves)
        parts = self._choices[_average_places(options)] if count > 1 else [1.0] * count
        total = sum(parts)
        return [part / total if total else 1 / count for part in parts]

    def adopt(self, options: Options, probabilities: Sequence[float]) -> None:
        if len(probabilities) > 1:
            self._choices[_average_places(options)] = array("f", probabilities)

    def child_at(self, slot: int) -> int | None:
        """The root's child that has this slot, if it is in this part."""
        words = self.words
        for edge in words[words[self.root + layout.NODE_EDGES] : words[self.root + layout.NODE_LABELS]]:
            child: int = edge >> layout.SLOT_BITS
            if 0 <= slot - (edge & layout.MOST_SLOTS) < words[child + layout.NODE_HANDS]:
                return child
        return None

    def options_at(self, parent: int, node: int) -> Iterator[Options]:
        words, count = self.words, self.words[parent + layout.NODE_HANDS]
        width = _words_for(layout.ROW_START + words[node + layout.NODE_HANDS])
        at, end = node + layout.NODE_HEADER + _words_for(count), words[node + layout.NODE_EDGES]
        slots: list[list[int]] = [[] for _ in range(count)]
        while at < end:
            slot = 0 if words[at] & layout.HAS_ROW else words[at] >> layout.ROW_START
            slots[words[at] & layout.MOST_LISTED_HANDS].append(slot)
            at += 1 if slot else width
        label, choice = words[node + layout.NODE_LABELS], words[node + layout.NODE_CHOICES]
        wins = label + sum(map(len, slots))
        for hand, own in enumerate(slots):
            yield Options(words[label : label + len(own)], own, choice, words[wins + hand])
            label += len(own)
            choice += len(own) if len(own) > 1 else 0


class BuiltTree(NamedTuple):
    hands: Sequence["array[int]"]  # of the mover, then of the other seat
    parts: Sequence[TreePart]
    nodes: int


def build_tree(
    position: Position, memory_mb: float, jobs: int | None, watcher: Callable[[float, int], bool] | None
) -> BuiltTree:
    """Raises `TooLargeError`, and `OutOfBudget` if `watcher(share built, nodes)` is ever true.

    With no watcher the tree is *shallow*: the second seat is taken to win whenever it can reply at all.
    """
    sizes = [position.hidden[seat] for seat in (position.mover, position.seat_after(position.mover))]
    counts = [comb(position.unseen.bit_count(), size) for size in sizes]
    room, pairs = int(memory_mb * _MEGABYTE) - _BYTES_A_HAND * sum(counts), counts[0] * counts[1]
    if room < pairs // _PAIRS_A_BYTE or max(counts) > layout.MOST_LISTED_HANDS:
        raise _too_large(memory_mb)
    hands = [_every_hand(position.unseen, size) for size in sizes]
    parts = PARTS if watcher and pairs > MOST_PAIRS_IN_ONE_PART else 1
    builders = [TreeBuilder(room // 8, watcher is None, part, parts) for part in range(-(parts > 1), parts)]
    is_over = Event()

    def check_size() -> tuple[float, int]:
        done, nodes, words, choices, is_full = map(
            sum, zip(*(each.progress() for each in builders), strict=True)
        )
        allowed = min(max(_FORECAST_SLACKS[done > 0.05] * room * done, _FORECAST_BYTES), room)
        if is_full or 8 * words + 4 * layout.CHOICE_NUMBERS * choices > allowed:
            raise _too_large(memory_mb)
        return done, nodes

    def must_stop() -> bool:
        done, nodes = check_size()
        return is_over.is_set() or (watcher is not None and watcher(done, nodes))

    def build(builder: TreeBuilder) -> TreePart:
        built = builder.build(position, hands[0], hands[1], must_stop)
        check_size()
        if built is None:
            raise OutOfBudget
        return TreePart(built, builder.progress()[3], counts)

    return BuiltTree(hands, on_threads(build, builders, jobs, is_over.set), check_size()[1])


def on_threads(
    work: Callable[[Item], Answer],
    items: Sequence[Item],
    jobs: int | None,
    finish: Callable[[], object] = bool,
) -> list[Answer]:
    """`finish` is called before the threads are waited for, so that after a failure they can give up."""
    count = min(worker_count(jobs), len(items)) if COMPILED and len(items) > 1 else 1
    if count == 1:
        return list(map(work, items))
    threads = ThreadPoolExecutor(count)
    try:
        return list(threads.map(work, items))
    finally:
        finish()
        threads.shutdown(cancel_futures=True)


def zeros(count: int) -> "array[float]":
    return array("d", [0.0]) * count


def _words_for(bits: int) -> int:
    return -(-bits // 64)


def _average_places(options: Options) -> slice:
    step = layout.CHOICE_NUMBERS
    return slice(step * options.choice + 1, step * (options.choice + len(options.moves)), step)


def _too_large(memory_mb: float) -> TooLargeError:
    return TooLargeError(
        f"the equilibrium of this position needs more than {memory_mb:,g} MB: raise --memory, or use advise "
        "for an estimate. With most cards unseen, three cards against three is about the limit"
    )


def _every_hand(pool: CardSet, size: int) -> "array[int]":
    """The highest first."""
    cards = sorted((1 << card for card in cards_in(pool)), reverse=True)
    return array("Q", map(sum, combinations(cards, size)))
