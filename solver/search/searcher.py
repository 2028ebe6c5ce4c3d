"""A kernel on a budget: counts its nodes, keeps its clock and reports its progress."""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from time import monotonic

from solver.game.cards import CardSet
from solver.game.move import Move
from solver.game.rules import FEW_MOVES, MOST_MOVES
from solver.game.variant import Objective
from solver.kernel import constants
from solver.position import Position
from solver.search.budget import THE_REST, Budget, Monitor, OutOfBudget, Portion, Progress, worker_count
from solver.search.kernel_choice import COMPILED, Kernel
from solver.search.team import Question, decide_together

NO_NODE_LIMIT = 1 << 61
_LEAST_SECONDS = 0.01
NODES_ALONE = 20_000  # a question that takes fewer is not worth starting threads for
NODES_BEFORE_COUNTING_CORES = 500_000  # about as long as joblib takes to load
LEAST_MB_A_THREAD = 64  # a smaller memo fills so often that a thread costs more than it gives


class Goal(IntEnum):
    WIN = constants.WIN
    POINTS = constants.MOST_SCORE
    MATCH = constants.MATCH
    LINE = constants.LINE


GOALS: dict[Objective, Goal] = {"win": Goal.WIN, "points": Goal.POINTS, "match": Goal.MATCH}


@dataclass(frozen=True, slots=True)
class TierBlock:
    """Some stems of a tier, as in `solver.kernel.hidden.tiers`. A tier that is not kept is empty."""

    hidden: int  # unseen cards in each hand
    ranks: range
    below: "array[int]"
    tier: "array[int]"


class Searcher:
    """For one thread at a time. The memo lasts from one question to the next."""

    kernel_type = Kernel

    def __init__(self, budget: Budget | None = None, monitor: Monitor | None = None) -> None:
        self.budget = budget or Budget()
        self.monitor = monitor or Monitor()
        self._kernel = self._new_kernel()
        self._partners: list[Kernel] = []
        self.restart()

    def restart(self, budget: Budget | None = None) -> None:
        """Start the clock and the node count again, with an empty memo."""
        memory_mb, self.budget = self.budget.memory_mb, budget or self.budget
        if self._partners or memory_mb != self.budget.memory_mb:
            self._kernel, self._partners = self._new_kernel(), []
        self._kernel.restart()
        self._finder = self._kernel
        self._jobs: int | None = 1
        self._charged = 0
        self._stage: tuple[str, int, int | None] = ("searching", 0, None)
        self.started = monotonic()
        self.deadline = self.started + (math.inf if self.budget.seconds is None else self.budget.seconds)
        self.node_limit = min(
            NO_NODE_LIMIT, NO_NODE_LIMIT if self.budget.nodes is None else self.budget.nodes
        )

    @property
    def nodes(self) -> int:
        return self._kernel.nodes + self._charged

    @property
    def nodes_left(self) -> int:
        return max(0, self.node_limit - self.nodes)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - monotonic())

    @property
    def elapsed(self) -> float:
        return monotonic() - self.started

    @property
    def is_spent(self) -> bool:
        return self.nodes >= self.node_limit or self.must_stop()

    def listing(self, moves: Iterable[Move]) -> Iterator[Move]:
        """Raises `OutOfBudget` if they go on past the time, or past what an analysis lists."""
        for count, move in enumerate(moves):
            if count == MOST_MOVES or (count > FEW_MOVES and self.must_stop()):
                raise OutOfBudget
            yield move

    def charge(self, nodes: int) -> None:
        """Count nodes that another searcher spent on this one's behalf."""
        self._charged += nodes

    def allow_seconds(self, seconds: float) -> None:
        """Bring the deadline forward."""
        self.deadline = min(self.deadline, monotonic() + seconds)

    def release_memo(self) -> None:
        for kernel in (self._kernel, *self._partners):
            kernel.release_memo()

    def allow_threads(self, jobs: int | None) -> None:
        """Until the next restart, share hard questions of `decide` out, unless a node limit must repeat."""
        if COMPILED and self.budget.nodes is None and self.budget.memory_mb >= 2 * LEAST_MB_A_THREAD:
            self._jobs = jobs

    def announce(self, stage: str, done: int = 0, total: int | None = None) -> None:
        self._stage = (stage, done, total)
        self.report()

    @contextmanager
    def portion(self, share: Portion = THE_REST, nodes: int = NO_NODE_LIMIT) -> Iterator[None]:
        """Allow a block a share of what is left, and at most `nodes`. Running out just ends the block."""
        deadline, node_limit = self.deadline, self.node_limit
        self.allow_seconds(share * self.seconds_left)
        left = self.nodes_left
        self.node_limit = self.nodes + min(nodes, left, math.ceil(share * left))
        try:
            yield
        except OutOfBudget:
            pass
        finally:
            self.deadline, self.node_limit = deadline, node_limit

    def budget_left(self) -> Budget:
        """What remains, for a search that starts its own count. It is never quite empty."""
        return replace(
            self.budget,
            seconds=None if self.budget.seconds is None else max(_LEAST_SECONDS, self.seconds_left),
            nodes=None if self.budget.nodes is None else max(1, self.nodes_left),
        )

    def decide(self, position: Position, hero: int, goal: Goal, level: int, wants_move: bool = False) -> bool:
        """Answer a `solver.kernel.core.question.Question`."""
        question = (position, hero, goal, level, wants_move)
        if self._jobs != 1:
            verdict = self._decide_with_help(Question(*question))
        else:
            verdict = self._kernel.decide(*question, self._limit(), self._watch)
        if verdict is None:
            raise OutOfBudget
        return verdict

    def _decide_with_help(self, question: Question) -> bool | None:
        kernel = self._finder = self._kernel
        alone = max(kernel.nodes + NODES_ALONE, 0 if self._jobs else NODES_BEFORE_COUNTING_CORES)
        verdict = kernel.decide(*question, min(self._limit(), alone), self._watch)
        if verdict is not None or self.is_spent:
            return verdict
        if kernel.can_share():
            self._jobs = self._jobs or worker_count(None)
        if self._jobs is None or self._jobs == 1 or not kernel.can_share():
            return kernel.decide(*question, self._limit(), self._watch)
        if not self._partners:
            with_room = self.budget.memory_mb / LEAST_MB_A_THREAD
            threads = int(min(self._jobs, with_room, constants.MOST_THREADS))
            kernel.divide_memo(threads)
            self._partners = [self._new_kernel(threads) for _ in range(threads - 1)]
        nodes_before = sum(partner.nodes for partner in self._partners)
        kernels = [kernel, *self._partners]
        verdict, self._finder = decide_together(kernels, question, self.nodes_left, self._watch)
        self.charge(sum(partner.nodes for partner in self._partners) - nodes_before)
        return verdict

    def found_move(self) -> Move | None:
        """After a question with `wants_move`: a move that prevails, or else the most promising."""
        return self._finder.best_move()

    def expectation(
        self, position: Position, hero: int, goal: Goal, horizon: int, wants_move: bool = False
    ) -> tuple[Fraction, Fraction, bool]:
        """Proved bounds, following draws while more than `horizon` cards are unseen or until the budget ends.

        The flag is false once a lower horizon would follow no more draws.
        """
        self._finder = self._kernel
        low, high, scale, can_deepen = self._kernel.bound(
            position, hero, goal, horizon, wants_move, self._limit(), self._watch
        )
        return Fraction(low, scale), Fraction(high, scale), can_deepen

    def playout_mean(
        self, position: Position, move: Move, hero: int, objective: Objective, count: int, seed: int
    ) -> float:
        """The mean payoff of random lines after a move."""
        total = self._kernel.play_out(
            position, hero, GOALS[objective], move, count, seed % 2**64, self._limit(), self._watch
        )
        if total is None:
            raise OutOfBudget
        return total / count

    def decide_worlds(
        self,
        position: Position,
        hero: int,
        worlds: "array[int]",
        moves: Sequence[Move | None],
        nodes_each: int,
    ) -> bytearray:
        """For each world begun within the budget, a byte a move: 1 if winnable after it, 0 or UNDECIDED."""
        verdicts = bytearray(len(worlds) // position.players * len(moves))
        begun = self._kernel.decide_worlds(
            position, hero, worlds, moves, verdicts, nodes_each, self._limit(), self._watch
        )
        return verdicts[: begun * len(moves)]

    def settle_tier(self, position: Position, hero: int, block: TierBlock) -> tuple[int, CardSet]:
        """How many of a block's hands the hero beats in a basic duel, and the unseen cards of one."""
        found = self._kernel.settle_tier(position, hero, block, self._limit(), self._watch)
        if found is None:
            raise OutOfBudget
        return found

    def _new_kernel(self, among: int = 1) -> Kernel:
        return self.kernel_type(self.budget.memo_bytes // among)

    def _limit(self) -> int:
        """The kernel's own count at which it must halt."""
        if self.must_stop():
            raise OutOfBudget
        return self.node_limit - self._charged

    def must_stop(self) -> bool:
        return self.monitor.stop.is_set() or monotonic() >= self.deadline

    def _watch(self) -> bool:
        self.report()
        return self.must_stop()

    def report(self) -> None:
        if self.monitor.report is not None:
            self.monitor.report(Progress(*self._stage, self.nodes))
