"""Takes out of the mover's strategy every mix that it does not need.

Regret minimisation spreads a hand over all the moves that tie, and leaves traces on worse ones. A hand needs
its mix only if a best response gains when it plays its likeliest move alone. Each change is tested against an
exact best response, so the lower bound is always that of the strategy as it stands.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeAlias

from analyses.equilibrium.converging import Convergence
from solver.search.public_tree import RootFigures

TRACE = 0.03  # a probability that is probably left over from the first steps
TIE = 1e-9
LEAST_COST = 1e-6  # to a hand, for its mix to be kept, however fine the gap
TESTING_NODES = 3_000_000  # then only the tests that cannot be done without are made
NODES_A_TEST = 10_000  # charged for the Python work
RANGE_TESTS = 40  # about so many more, where every hand's strategy is shown

ShareOf: TypeAlias = Callable[
    [list[float]], float
]  # from the shares of some hands, the one that bears a cost
Changes: TypeAlias = dict[int, list[float]]  # the new probabilities of some hands


class Mixing:
    def __init__(self, convergence: Convergence, chances: RootFigures) -> None:
        self._convergence, self._tree, self._chances = convergence, convergence.tree, chances
        self._floor = min(convergence.lower, convergence.upper - convergence.tolerated) - TIE
        self._nodes_left = TESTING_NODES
        self._needed: set[int] = set()  # the hands whose mix has passed a test of its own
        self.strategy = self._tree.strategy()

    def simplify(self, own: int | None, is_thorough: bool) -> float:
        """Returns what its mix adds to the chance of the hand `own`, which is tested whatever the budget."""
        for change in (self._without_traces, self._without_ties, self._likeliest_only):
            self._needed.clear()
            self._try_in_groups(
                self._changes(change, self.mixed_hands()), is_due=change != self._likeliest_only
            )
        gain = 0.0
        if own is not None and own in self.mixed_hands():
            gain = self._try(self._changes(self._likeliest_only, [own])) / self._tree.shares[own]
        # Those that were too many to test one by one are held to the gap together, in groups if it is asked.
        self._nodes_left = RANGE_TESTS * self._tree.nodes // (2 * self._tree.steps + 2) if is_thorough else 0
        self._try_in_groups(self._changes(self._likeliest_only, self.untested_hands()), True, sum)
        return gain

    def untested_hands(self) -> list[int]:
        """They mix, and may not need to."""
        return [hand for hand in self.mixed_hands() if hand not in self._needed]

    def mixed_hands(self) -> list[int]:
        return [hand for hand, odds in enumerate(self.strategy) if sum(map(bool, odds)) > 1]

    def gain_of_range(self) -> float:
        """What the lower bound would lose if every hand played only its likeliest move."""
        changes = self._changes(self._likeliest_only, self.mixed_hands())
        return max(self._convergence.lower - self._secured_with(changes), 0.0)

    def _changes(self, change: Callable[[int], list[float]], hands: Sequence[int]) -> Changes:
        return {hand: new for hand in hands if (new := change(hand)) != self.strategy[hand]}

    def _try_in_groups(self, changes: Changes, is_due: bool, share_of: ShareOf = min) -> None:
        """All at once if possible, else each half, the largest groups first. Once at least, if `is_due`."""
        groups = deque([list(changes.items())])
        while groups and (is_due or self._nodes_left > 0) and self._convergence.can_afford(1):
            group, nodes, is_due = groups.popleft(), self._tree.nodes, False
            if self._try(dict(group), share_of) and len(group) > 1:
                groups += group[: len(group) // 2], group[len(group) // 2 :]
            self._nodes_left -= self._tree.nodes - nodes + NODES_A_TEST

    def _try(self, changes: Changes, share_of: ShareOf = min) -> float:
        """Make the changes and return 0, if they cost no hand more than the gap. Else return their cost."""
        convergence, lower = self._convergence, self._secured_with(changes)
        share = share_of([self._tree.shares[hand] for hand in changes] or [0])
        if lower < max(self._floor, convergence.lower - share * max(convergence.gap, LEAST_COST)):
            self._needed |= set(changes) if len(changes) == 1 else set()
            return convergence.lower - lower
        convergence.lower = lower
        for hand, probabilities in changes.items():
            self.strategy[hand] = probabilities
            self._tree.adopt(hand, probabilities)
        return 0.0

    def _secured_with(self, changes: Changes) -> float:
        if not changes:
            return self._convergence.lower
        for hand, probabilities in changes.items():
            self._tree.adopt(hand, probabilities)
        lower = self._tree.secured()
        for hand in changes:
            self._tree.adopt(hand, self.strategy[hand])
        return lower

    def _without_traces(self, hand: int) -> list[float]:
        old = self.strategy[hand]
        kept = [odds * (odds >= min(TRACE, max(old))) for odds in old]
        return old if kept == old else [odds / sum(kept) for odds in kept]

    def _without_ties(self, hand: int) -> list[float]:
        """Of moves with the very same chance, the one that the rules list first takes over."""
        old, chances = self.strategy[hand], self._chances[hand]
        new, played = [0.0] * len(old), [at for at, odds in enumerate(old) if odds]
        for odds, chance in zip(old, chances, strict=True):
            if odds:
                new[max(at for at in played if abs(chances[at] - chance) < TIE)] += odds
        return new if sum(map(bool, new)) > 1 else [float(odds > 0) for odds in new]

    def _likeliest_only(self, hand: int) -> list[float]:
        old = self.strategy[hand]
        likeliest = old.index(max(old))
        return [float(at == likeliest) for at in range(len(old))]
