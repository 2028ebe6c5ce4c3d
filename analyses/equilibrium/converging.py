"""Spends a budget on a tree: builds it, and learns until the bounds are close enough."""

import math
from time import monotonic

from analyses.equilibrium.game import read_weights
from analyses.equilibrium.model import FINEST_GAP, EquilibriumRequest
from solver.game.view import View
from solver.position import Position
from solver.search.budget import Monitor, OutOfBudget, Progress
from solver.search.public_tree import ROUNDING_ERROR, PublicTree
from solver.search.tree_parts import build_tree

# So much is done whatever the budget, a few hundredths of a second: without it there is no strategy to give.
FREE_BUILDING_NODES = 100_000
# The gap is a mean over the range. These steps, while they are cheap, put the rarer hands right too.
STEPS_BY_ROOT_OF_GAP = 0.5
CHEAP_NODES = 3_000_000
STEPS_TO_FINISH = 3  # measuring the bounds, and what a mix gains, cost about so many


class Convergence:
    """Of a public view. `lower` and `upper` are what the average strategies secure, before rounding."""

    def __init__(self, view: View[Position], request: EquilibriumRequest, monitor: Monitor) -> None:
        self._budget, self._monitor, self.began = request.budget, monitor, monotonic()
        self._digits = 6 if request.gap >= 1e-4 else 8
        self.gap = max(request.gap, FINEST_GAP)
        self.tolerated = self.gap - 3 * 10.0**-self._digits  # which rounding outwards leaves within the gap
        self.lower, self.upper = 0.0, 1.0
        self._step_nodes, self._step_seconds = 0, 0.0
        self.is_shallow = False
        position, memory_mb = view.position, request.budget.memory_mb
        try:
            built = build_tree(position, memory_mb, request.jobs, self._must_stop_building)
        except OutOfBudget:
            self.is_shallow = True
            built = build_tree(position, memory_mb, 1, None)
        firsts, read = read_weights(view, position.mover, built.hands[0], monitor.stop.is_set)
        seconds, more = read_weights(
            view, position.seat_after(position.mover), built.hands[1], monitor.stop.is_set
        )
        self.weights, self.moves_read = (firsts, seconds), read + more
        self.tree = PublicTree(built, firsts, seconds, request.jobs)

    @property
    def bounds(self) -> tuple[float, float]:
        """Rounded outwards."""
        options, scale = self.tree.options, 10**self._digits
        if all(each.sure_win for each in options):
            return 1.0, 1.0
        if not any(each.moves for each in options):
            return 0.0, 0.0
        lower = math.floor((self.lower - ROUNDING_ERROR) * scale) / scale
        return max(lower, 0.0), min(math.ceil((self.upper + ROUNDING_ERROR) * scale) / scale, 1.0)

    @property
    def has_converged(self) -> bool:
        lower, upper = self.bounds
        return not self.is_shallow and upper - lower <= self.gap

    def can_afford(self, steps: float) -> bool:
        seconds = monotonic() - self.began + steps * self._step_seconds
        return not self._is_spent(seconds, self.tree.nodes + steps * self._step_nodes)

    def run(self) -> None:
        """Afterwards the tree's `chances` are those against the last strategy."""
        if self.is_shallow:
            self._bound_by_the_stuck()
            return
        self._step()
        cheap_steps = CHEAP_NODES / max(self._step_nodes, 1)
        wanted = max(min(STEPS_BY_ROOT_OF_GAP / math.sqrt(self.gap), cheap_steps), 4)
        while True:
            while self.tree.steps < wanted and self.can_afford(1 + STEPS_TO_FINISH):
                self._step()
            self._measure()
            gap = self.upper - self.lower
            if gap <= self.tolerated or not self.can_afford(1 + STEPS_TO_FINISH):
                return
            # The gap falls about as the square of the steps.
            wanted = self.tree.steps * min(max(math.sqrt(gap / self.tolerated), 1.15), 2)

    def _step(self) -> None:
        began, nodes = monotonic(), self.tree.nodes
        self.tree.learn()
        self._step_seconds, self._step_nodes = monotonic() - began, self.tree.nodes - nodes
        gap = f", gap {self.upper - self.lower:.2g}" * (self.upper - self.lower < 1)
        self._report(Progress(f"minimising regret{gap}", self.tree.steps, None, self.tree.nodes))

    def _measure(self) -> None:
        tree = self.tree
        for hand, options in enumerate(tree.options):
            if options.sure_win:
                tree.play_only(hand, options.moves.index(options.sure_win))
        self.lower, self.upper = tree.secured(), tree.conceded()

    def _bound_by_the_stuck(self) -> None:
        """The mover wins at least if it leaves the other seat stuck, and loses at least if it is stuck."""
        tree = self.tree
        self.lower = tree.conceded()
        for hand, chances in enumerate(tree.chances()):
            if chances:
                tree.play_only(hand, chances.index(max(chances)))
        self.upper = math.fsum(
            share for share, each in zip(tree.shares, tree.options, strict=True) if each.moves
        )

    def _must_stop_building(self, done: float, nodes: int) -> bool:
        self._report(Progress("building the tree", round(100 * done), 100, nodes))
        is_free = nodes < FREE_BUILDING_NODES and not self._monitor.stop.is_set()
        return not is_free and self._is_spent(monotonic() - self.began, nodes)

    def _is_spent(self, seconds: float, nodes: float) -> bool:
        most_seconds, most_nodes = self._budget.seconds or math.inf, self._budget.nodes or math.inf
        return self._monitor.stop.is_set() or seconds > most_seconds or nodes > most_nodes

    def _report(self, progress: Progress) -> None:
        if self._monitor.report:
            self._monitor.report(progress)
