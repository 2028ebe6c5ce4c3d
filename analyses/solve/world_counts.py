"""Counting the worlds that are winnable after each move: all of them, or a uniform sample."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from analyses import portions
from analyses.hidden.tiers import settle_every_world, suits_tiers
from analyses.hidden.worlds import Hands, count_worlds, every_filling, sampled_fillings
from analyses.parallel.threads import run_in_order, thread_count
from analyses.solve.root import Root
from analyses.solve.solution import Interval
from analyses.statistics import counts_differ, wilson
from solver.game.move import Move
from solver.kernel.constants import UNDECIDED
from solver.search.budget import THE_REST, OutOfBudget, worker_count
from solver.search.prover import Prover
from solver.search.searcher import NO_NODE_LIMIT

PILOT_WORLDS = 8
FEWEST_WORLDS = 24  # a sampled world's share of the budget is such that about this many fit
MOST_SAMPLES = 20_000  # unless more are asked for: enough for 0.7 points either way
NODES_PER_BATCH = 400_000  # large enough to hide Python's part, small enough to share out
SAVING_BY_TIERS = {1: 5, 2: 20, 3: 50, 4: 100, 5: 60, 6: 10, 7: 5}  # by hidden cards; on the hopeful side
NODES_PER_SECOND = 2_000_000  # a cautious guess, to turn a world's share of the time into nodes


@dataclass(slots=True)
class WorldCounts:
    """How many worlds are winnable, in a column for each move. The move None is the position itself."""

    moves: Sequence[Move | None]
    is_sample: bool
    wins: list[int]
    undecided: list[int]
    verdicts: bytearray  # of a sample: a row for each world, to compare moves world by world
    worlds: int = 0
    nodes: int = 0
    seconds: float = 0.0  # of all threads together

    @classmethod
    def empty(cls, moves: Sequence[Move | None], is_sample: bool) -> "WorldCounts":
        return cls(moves, is_sample, [0] * len(moves), [0] * len(moves), bytearray())

    def add(self, verdicts: bytearray) -> None:
        width = len(self.moves)
        self.worlds += len(verdicts) // width
        for column in range(width):
            self.wins[column] += verdicts[column::width].count(1)
            self.undecided[column] += verdicts[column::width].count(UNDECIDED)
        if self.is_sample:
            self.verdicts += verdicts

    def share(self, column: int) -> float:
        return self.wins[column] / self.worlds if self.worlds else 0.0

    def interval(self, column: int) -> Interval:
        return wilson(self.wins[column], self.worlds, self.undecided[column])

    def has_unwinnable(self, column: int) -> bool:
        return self.wins[column] + self.undecided[column] < self.worlds

    def is_clearly_above(self, first: int, second: int) -> bool:
        """Every undecided world counts against the first column."""
        width = len(self.moves)
        pairs = list(zip(self.verdicts[first::width], self.verdicts[second::width], strict=True))
        against = pairs.count((0, 1)) + pairs.count((0, UNDECIDED))
        against += pairs.count((UNDECIDED, 1)) + pairs.count((UNDECIDED, UNDECIDED))
        return counts_differ(pairs.count((1, 0)), against)


def count_winnable(root: Root, moves: Sequence[Move | None]) -> WorldCounts:
    """Every world if a first sample shows that they fit the budget, or else as large a sample as does."""
    prover, budget = root.prover, root.request.budget
    worlds = count_worlds(root.position)
    sample = WorldCounts.empty(moves, is_sample=True)
    most = budget.samples or MOST_SAMPLES
    nodes, seconds = prover.nodes_left, prover.seconds_left

    def nodes_each() -> int:
        in_time = NODES_PER_SECOND * seconds * thread_count(prover, root.request.jobs)
        return int(min(nodes, in_time) // (min(most, FEWEST_WORLDS) * len(moves))) + 1

    with prover.portion(portions.PILOT):
        extend_sample(root, sample, min(most, PILOT_WORLDS, worlds), nodes_each())
    with prover.portion(portions.LARGER_PILOT):
        extend_sample(root, sample, min(most, 64 * PILOT_WORLDS, worlds // 16), nodes_each())
    times_more = worlds / max(1, sample.worlds) / _saving(root)
    threads_needed = times_more * sample.seconds / max(portions.FORECAST_SLACK * prover.seconds_left, 1e-9)
    fits = (
        (threads_needed < 1 or threads_needed < worker_count(root.request.jobs))
        and times_more * sample.nodes < prover.nodes_left
        and not any(sample.undecided)
    )
    if budget.exact or (worlds <= (budget.samples or worlds) and (fits or worlds <= FEWEST_WORLDS)):
        with prover.portion(THE_REST if budget.exact else portions.EVERY_WORLD):
            return count_every_world(root, moves, _batch_size(sample))
    extend_sample(root, sample, most, nodes_each())
    return sample


def count_every_world(root: Root, moves: Sequence[Move | None], batch: int = 64) -> WorldCounts:
    """Raises `OutOfBudget` unless every world is decided."""
    if suits_tiers(root.position, root.viewer):
        return _count_by_tiers(root, moves)
    whole, worlds = WorldCounts.empty(moves, is_sample=False), count_worlds(root.position)
    _solve(root, whole, every_filling(root.position), worlds, batch, NO_NODE_LIMIT)
    if whole.worlds < worlds or any(whole.undecided):
        raise OutOfBudget
    return whole


def extend_sample(root: Root, sample: WorldCounts, size: int, nodes_each: int = NO_NODE_LIMIT) -> None:
    """Grow a sample to `size` worlds, or until the budget ends. A world once begun is never dropped."""
    fillings = sampled_fillings(root.position, root.request.seed, sample.worlds)
    batch = min(_batch_size(sample), max(1, size // 16))
    _solve(root, sample, islice(fillings, max(0, size - sample.worlds)), size, batch, nodes_each)


def _saving(root: Root) -> int:
    """How many times cheaper a world may be among all of them than in a sample."""
    if not suits_tiers(root.position, root.viewer):
        return 1
    return SAVING_BY_TIERS[max(root.position.hidden)]


def _count_by_tiers(root: Root, moves: Sequence[Move | None]) -> WorldCounts:
    """Gives up early if its pace shows that it cannot end, so that a sample has the rest."""
    prover, whole = root.prover, WorldCounts.empty(moves, is_sample=False)
    whole.worlds = count_worlds(root.position)
    seconds, nodes = prover.seconds_left, prover.nodes_left
    for block in settle_every_world(prover, root.position, root.viewer, moves, root.request.jobs):
        whole.wins[block.column] += block.winnable
        prover.announce("solving worlds", int(block.progress * whole.worlds), whole.worlds)
        left = 1 - portions.TIERS_HEAD_START - portions.FORECAST_SLACK * block.progress
        is_behind = prover.nodes_left < left * nodes or prover.seconds_left < left * seconds
        if is_behind and not root.request.budget.exact:
            raise OutOfBudget
    return whole


def _batch_size(sample: WorldCounts) -> int:
    return max(1, min(2048, NODES_PER_BATCH * sample.worlds // (sample.nodes + 1)))


def _solve(
    root: Root, counts: WorldCounts, fillings: Iterator[Hands], total: int, batch: int, nodes_each: int
) -> None:
    prover = root.prover
    nodes_before = prover.nodes

    def solve_batch(worker: Prover, hands: "array[int]") -> tuple[bytearray, float]:
        verdicts = bytearray()
        with worker.portion():
            verdicts = worker.decide_worlds(root.position, root.viewer, hands, counts.moves, nodes_each)
        return verdicts, worker.elapsed

    batches = iter(lambda: array("Q", chain.from_iterable(islice(fillings, batch))), array("Q"))
    stage = "sampling worlds" if counts.is_sample else "solving worlds"
    for verdicts, seconds in run_in_order(prover, root.request.jobs, solve_batch, batches):
        counts.add(verdicts)
        counts.seconds += seconds
        prover.announce(stage, counts.worlds, total)
    counts.nodes += prover.nodes - nodes_before
