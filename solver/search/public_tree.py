"""The Python face of the kernel's tree of public moves, for a duel in which both hands may be hidden.

The *first* seat is the position's mover, and every value is its chance of winning.
"""

from array import array
from collections.abc import Iterator, Sequence
from math import fsum
from operator import mul
from typing import TypeAlias

from solver.game.cards import CardSet
from solver.search.tree_parts import BuiltTree, on_threads, zeros

# For each of the first seat's hands, a number for each of its moves at the root.
RootFigures: TypeAlias = list[list[float]]

# More than a best response can be off by: each sum has a few million terms at most, each within 1.2e-16.
ROUNDING_ERROR = 1e-9
# A step weighs in with a power of its number. Forgetting the first ones so fast halves the steps needed.
_REGRET_POWER = 2
_AVERAGE_POWER = 5


class PublicTree:
    """`firsts` and `seconds` are the weights of each seat's hands, all above 0."""

    def __init__(
        self, built: BuiltTree, firsts: Sequence[float], seconds: Sequence[float], jobs: int | None
    ) -> None:
        self.hands, (self._crown, *self._below), self.nodes = built
        self.steps, self._jobs = 0, jobs
        self._firsts, self._seconds = array("d", firsts), array("d", seconds)
        self._negated = array("d", [-weight for weight in firsts])
        self._first_values = self._second_values = zeros(0)
        self._crown.vectors[: len(firsts) + len(seconds)] = zeros(len(firsts)) + self._seconds
        self._crown.passes.face()
        self._faced = self._crown.vectors[: len(firsts)]
        joint = list(map(mul, firsts, self._faced))
        self._total = fsum(joint)
        self.shares: list[float] = [each / self._total for each in joint]  # of the first seat's range
        self.options = list(self._crown.options_at(self._crown.parent, self._crown.root))
        for part in self._below:
            for hand, options in enumerate(part.options_at(part.parent, part.root)):
                if options.sure_win and not self.options[hand].sure_win:
                    self.options[hand] = self.options[hand]._replace(sure_win=options.sure_win)

    def learn(self) -> None:
        """One step of CFR+, in which the seats take turns."""
        self.steps += 1
        weights = self.steps**_REGRET_POWER, float(self.steps) ** _AVERAGE_POWER
        self._first_pass(*weights)
        self._second_pass(*weights)

    def strategy(self) -> RootFigures:
        """The first seat's average."""
        return list(map(self._crown.probabilities, self.options))

    def adopt(self, hand: int, probabilities: Sequence[float]) -> None:
        """Make this a hand's average at the root."""
        self._crown.adopt(self.options[hand], probabilities)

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
        values = iter(memoryview(self._crown.vectors)[self._crown.root_slots.stop :])
        return [
            [next(values) / faced for _ in options.moves]
            for options, faced in zip(self.options, self._faced, strict=True)
        ]

    def replies(self, hand: int, action: int) -> Iterator[tuple[CardSet, float, dict[int, float]]]:
        """Each hand that a move at the root may meet, its weight, and the probabilities of its moves' codes.

        The code 0 is for a hand that has lost. There are no hands if the move empties the mover's.
        """
        for part in (self._crown, *self._below):
            if (child := part.child_at(self.options[hand].slots[action])) is None:
                continue
            every = zip(self.hands[1], self._seconds, part.options_at(part.root, child), strict=True)
            for held, weight, options in every:
                if not held & self.hands[0][hand]:
                    moves = dict(zip(options.moves, part.probabilities(options), strict=True))
                    yield held, weight, moves or {options.sure_win: 1.0}

    def _first_pass(self, regret_weight: float = 0, average_weight: float = 0) -> "array[float]":
        crown, slots = self._crown, self._crown.root_slots
        start = zeros(len(self._firsts)) + self._seconds + zeros(slots.stop - slots.start)
        crown.vectors[: slots.stop] = start
        self._pass_below(start, slots, True, regret_weight, average_weight)
        self.nodes += crown.passes.run(True, True, regret_weight, average_weight)
        return crown.vectors[: len(self._firsts)]

    def _second_pass(self, regret_weight: float = 0, average_weight: float = 0) -> "array[float]":
        crown, slots = self._crown, self._crown.root_slots
        start, values = self._negated + zeros(len(self._seconds)), slice(len(self._firsts), slots.start)
        crown.vectors[: slots.start] = start
        self.nodes += crown.passes.run(False, True, regret_weight, -average_weight)
        self._pass_below(start + crown.vectors[slots], values, False, regret_weight, -average_weight)
        return crown.vectors[values]

    def _pass_below(
        self, start: "array[float]", found: slice, is_first: bool, regret_weight: float, average_weight: float
    ) -> None:
        """Through the other parts, whose vectors begin as `start`. The crown gets what they have `found`."""
        if not self._below:
            return
        for part in self._below:
            part.vectors[: len(start)] = start
        passes = [part.passes for part in self._below]
        self.nodes += sum(
            on_threads(
                lambda each: each.run(is_first, False, regret_weight, average_weight), passes, self._jobs
            )
        )
        columns = [part.vectors[found] for part in (self._crown, *self._below)]
        self._crown.vectors[found] = array("d", map(sum, zip(*columns, strict=True)))
