"""The Python face of the kernel's tree of public moves, for a duel in which both hands may be hidden.

The *first* seat is the position's mover, and every value is its chance of winning.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import comb, fsum
from operator import mul
from typing import NamedTuple, TypeAlias

from solver.errors import TooLargeError
from solver.game.cards import CardSet, cards_in
from solver.kernel.equilibrium import layout
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.kernel_choice import RegretPasses, TreeBuilder

# For each of the first seat's hands, a number for each of its moves at the root.
RootFigures: TypeAlias = list[list[float]]

# More than a best response can be off by: each sum has under a million terms, each within 1.2e-16.
ROUNDING_ERROR = 1e-9
# A step weighs in with a power of its number. Forgetting the first ones so fast halves the steps needed.
_REGRET_POWER = 2
_AVERAGE_POWER = 5
_MEGABYTE = 1 << 20
_BYTES_A_HAND = 1000  # about what Python keeps of each hand at the root
_PAIRS_A_BYTE = 4  # of hands: a tree is larger than this suggests, unless its mover is all but stuck
_FORECAST_BYTES = 24 * _MEGABYTE  # a smaller part of a tree says too little about the whole
# A forecast may be too high by these factors, before and after a twentieth of the tree is built.
_FORECAST_SLACKS = 2, 1.35


class Options(NamedTuple):
    """What one hand can do at a node. Moves are the kernel's codes."""

    moves: "array[int]"  # none if it has won or lost already
    slots: Sequence[int]
    choice: int  # the number of its first move, if it has several
    sure_win: int  # or 0


class PublicTree:
    """Raises `TooLargeError`, and `OutOfBudget` if `watcher(share built, nodes)` is ever true.

    A shallow tree takes the second seat to win whenever it can reply at all.
    """

    def __init__(
        self,
        position: Position,
        memory_mb: float,
        watcher: Callable[[float, int], bool],
        is_shallow: bool = False,
    ) -> None:
        sizes = [position.hidden[seat] for seat in (position.mover, position.seat_after(position.mover))]
        room = _room_for_tree(position.unseen.bit_count(), sizes, memory_mb)
        self.hands = [_every_hand(position.unseen, size) for size in sizes]
        builder = TreeBuilder(room // 8, is_shallow)

        def check_size() -> tuple[float, int, int]:
            done, nodes, words, choices, is_full = builder.progress()
            used = 8 * words + 4 * layout.CHOICE_NUMBERS * choices
            allowed = min(max(_FORECAST_SLACKS[done > 0.05] * room * done, _FORECAST_BYTES), room)
            if is_full or used > allowed:
                raise _too_large(memory_mb)
            return done, nodes, choices

        built = builder.build(position, self.hands[0], self.hands[1], lambda: watcher(*check_size()[:2]))
        _, self.nodes, choices = check_size()
        if built is None:
            raise OutOfBudget
        self._words, self._parent, self._root, slots = built
        self._choices = array("f", [0.0]) * (layout.CHOICE_NUMBERS * choices + 1)
        self._vectors = _zeros(sum(map(len, self.hands)) + slots + 3)
        scratch = _zeros(layout.CARD_PLACES * (layout.CARD_PLACES + 1) + 4 * max(map(len, self.hands)))
        self._passes = RegretPasses(self._words, self._choices, self._vectors, scratch)
        self.options = list(self._options_at(self._parent, self._root))
        self.steps = 0

    def weigh(self, firsts: Sequence[float], seconds: Sequence[float]) -> None:
        """Give each seat's hands their weights, before anything else. All are above 0."""
        self._firsts, self._seconds = array("d", firsts), array("d", seconds)
        self._negated = array("d", [-weight for weight in firsts])
        self._vectors[: len(firsts) + len(seconds)] = _zeros(len(firsts)) + self._seconds
        self._passes.face(self._parent, self._root)
        self._faced = self._vectors[: len(firsts)]
        joint = list(map(mul, firsts, self._faced))
        self._total = fsum(joint)
        self.shares: list[float] = [
            each / self._total for each in joint
        ]  # the probability of each of the first's hands
        self._first_values = self._second_values = _zeros(0)

    def learn(self) -> None:
        """One step of CFR+, in which the seats take turns."""
        self.steps += 1
        weights = self.steps**_REGRET_POWER, float(self.steps) ** _AVERAGE_POWER
        self._first_pass(*weights)
        self._second_pass(*weights)

    def strategy(self) -> RootFigures:
        """The first seat's average."""
        return list(map(self.probabilities, self.options))

    def probabilities(self, options: Options) -> list[float]:
        count = len(options.moves)
        parts = self._choices[_average_places(options)] if count > 1 else [1.0] * count
        total = sum(parts)
        return [part / total if total else 1 / count for part in parts]

    def adopt(self, hand: int, probabilities: Sequence[float]) -> None:
        """Make this a hand's average at the root."""
        if len(probabilities) > 1:
            self._choices[_average_places(self.options[hand])] = array("f", probabilities)

    def play_only(self, hand: int, action: int) -> None:
        self.adopt(hand, [each == action for each in range(len(self.options[hand].moves))])

    def secured(self) -> float:
        """What the first seat's average strategy gets against a best response."""
        self._second_values = self._second_pass()
        return -fsum(map(mul, self._seconds, self._second_values)) / self._total

    def conceded(self) -> float:
        """What a best response gets against the second seat's average strategy."""
        self._first_values = self._first_pass()
        return fsum(map(mul, self._firsts, self._first_values)) / self._total

    def hand_values(self) -> tuple[Sequence[float], Sequence[float]]:
        """By the last best responses: the weight that each first hand beats, or minus what beats a second."""
        return self._first_values, self._second_values

    def chances(self) -> RootFigures:
        """Just after `conceded`: of each move against the second seat's average, with best play after."""
        start = sum(map(len, self.hands)) + self._words[self._root + layout.NODE_SLOTS]
        values = iter(memoryview(self._vectors)[start:])
        return [
            [next(values) / faced for _ in options.moves]
            for options, faced in zip(self.options, self._faced, strict=True)
        ]

    def replies(self, hand: int, action: int) -> Iterator[tuple[CardSet, float, Options]]:
        """Each hand that a move at the root may meet, with its weight. None if the move empties the hand."""
        slot, words = self.options[hand].slots[action], self._words
        if slot:
            edges = words[words[self._root + layout.NODE_EDGES] : words[self._root + layout.NODE_LABELS]]
            child = max(edge for edge in edges if edge & layout.MOST_SLOTS <= slot) >> layout.SLOT_BITS
            every = zip(self.hands[1], self._seconds, self._options_at(self._root, child), strict=True)
            yield from (each for each in every if not each[0] & self.hands[0][hand])

    def _first_pass(self, regret_weight: float = 0, average_weight: float = 0) -> "array[float]":
        count = len(self._firsts)
        self._vectors[: count + len(self._seconds)] = _zeros(count) + self._seconds
        self.nodes += self._passes.run(self._parent, self._root, True, regret_weight, average_weight)
        return self._vectors[:count]

    def _second_pass(self, regret_weight: float = 0, average_weight: float = 0) -> "array[float]":
        count, end = len(self._firsts), len(self._firsts) + len(self._seconds)
        self._vectors[:end] = self._negated + _zeros(len(self._seconds))
        self.nodes += self._passes.run(self._parent, self._root, False, regret_weight, -average_weight)
        return self._vectors[count:end]

    def _options_at(self, parent: int, node: int) -> Iterator[Options]:
        words = self._words
        count, width = (
            words[parent + layout.NODE_HANDS],
            _words_for(layout.ROW_START + words[node + layout.NODE_HANDS]),
        )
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


def _words_for(bits: int) -> int:
    return -(-bits // 64)


def _average_places(options: Options) -> slice:
    step = layout.CHOICE_NUMBERS
    return slice(step * options.choice + 1, step * (options.choice + len(options.moves)), step)


def _room_for_tree(pool: int, sizes: Sequence[int], memory_mb: float) -> int:
    """In bytes. Hands that are plainly too many are refused before they are listed."""
    firsts, seconds = (comb(pool, size) for size in sizes)
    room = int(memory_mb * _MEGABYTE) - _BYTES_A_HAND * (firsts + seconds)
    if room < firsts * seconds // _PAIRS_A_BYTE or max(firsts, seconds) > layout.MOST_LISTED_HANDS:
        raise _too_large(memory_mb)
    return room


def _too_large(memory_mb: float) -> TooLargeError:
    return TooLargeError(
        f"the equilibrium of this position needs more than {memory_mb:,g} MB: raise --memory, or use advise "
        "for an estimate. With most cards unseen, three cards against three is about the limit"
    )


def _every_hand(pool: CardSet, size: int) -> "array[int]":
    """The highest first."""
    cards = sorted((1 << card for card in cards_in(pool)), reverse=True)
    return array("Q", map(sum, combinations(cards, size)))


def _zeros(count: int) -> "array[float]":
    return array("d", [0.0]) * count
