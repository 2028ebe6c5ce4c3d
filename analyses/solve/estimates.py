"""Estimates of moves: over sampled positions with everything known, or over random playouts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from random import Random
from statistics import fmean

from analyses import portions
from analyses.notes import Note
from analyses.parallel.threads import run_in_order, thread_count
from analyses.solve.root import Root
from analyses.solve.solution import Interval
from analyses.statistics import differ, mean_interval, wilson
from solver.game.move import Move
from solver.position import Position
from solver.search.budget import OutOfBudget
from solver.search.prover import Prover
from solver.search.searcher import NO_NODE_LIMIT
from solver.search.values import MoveValueSearch, ValueSearch, narrow_together

FEWEST_SAMPLES = 12  # a sample's share of the budget is such that at least this many fit
MOST_SAMPLES = 400  # unless more are asked for
PLAYOUT_ROUNDS = 6  # for each move that a sample leaves unsettled
PLAYOUTS_A_ROUND = 4
PLAYOUT_BATCH = 20


@dataclass(frozen=True, slots=True)
class SampleValue:
    """A move's value in one sample: proved to lie between `low` and `high`."""

    low: float
    high: float
    guess: float | None = None

    def guessing(self, hints: Sequence[float]) -> "SampleValue":
        """With the guess that is nearest to the mean of the hints."""
        if not hints and self.low < self.high:
            return self
        return replace(self, guess=min(max(fmean(hints or [0]), self.low), self.high))


@dataclass(frozen=True, slots=True)
class Estimate:
    values: tuple[SampleValue, ...]
    interval: Interval
    samples: int

    @property
    def mean(self) -> float:
        """A sample that was too short for a playout takes its guess from the others."""
        typical = [fmean(_guesses_in(self.values) or [0])]
        filled = (each.guessing(typical) if each.guess is None else each for each in self.values)
        return round(fmean(_guesses_in(filled)), 10)

    @property
    def unsettled(self) -> int:
        return sum(value.low < value.high for value in self.values)

    def is_clearly_above(self, other: "Estimate") -> bool:
        """Judged sample by sample, with every unsettled one counted against this move."""
        return differ(
            [ours.low - theirs.high for ours, theirs in zip(self.values, other.values, strict=True)]
        )


def estimate_over(root: Root, samples: Iterable[Position], moves: Sequence[Move | None]) -> list[Estimate]:
    """Solve each move, or the position itself for None, in the same samples. Empty if none was begun."""
    prover, wanted = root.prover, root.request.budget.samples
    shares = wanted or FEWEST_SAMPLES
    has_node_limit = prover.budget.nodes is not None
    nodes_each = max(1, prover.nodes_left // shares) if has_node_limit else NO_NODE_LIMIT
    seconds_each = prover.seconds_left / shares
    threads = partial(thread_count, prover, root.request.jobs)

    def solve(worker: Prover, task: tuple[int, Position]) -> list[SampleValue] | None:
        worker.allow_seconds(seconds_each * min(threads(), shares))
        return None if worker.is_spent else _solve_sample(root, worker, *task, moves)

    rows: list[list[SampleValue]] = []
    tasks = islice(enumerate(samples), wanted or MOST_SAMPLES)
    for row in run_in_order(prover, root.request.jobs, solve, tasks, nodes_each):
        if row is not None:
            rows.append(row)
        prover.announce("sampling", len(rows), wanted)
    return _summarise(root, [tuple(column) for column in zip(*rows, strict=True)])


def estimate_by_playouts(root: Root, samples: Iterable[Position], moves: Sequence[Move]) -> list[Estimate]:
    """The mean payoff of a batch of playouts after each move in each sample, while the budget lasts."""
    prover = root.prover
    rows: list[list[float]] = []
    with suppress(OutOfBudget):
        for index, sample in enumerate(samples):
            seed = _playout_seed(root, index)
            rows.append(
                [
                    prover.playout_mean(sample, m, root.viewer, root.objective, PLAYOUT_BATCH, seed)
                    for m in moves
                ]
            )
    columns = [tuple(SampleValue(mean, mean, mean) for mean in column) for column in zip(*rows, strict=True)]
    return _summarise(root, columns, PLAYOUT_BATCH)


def unsettled_note(estimates: Sequence[Estimate]) -> list[Note]:
    unsettled = sum(estimate.unsettled for estimate in estimates)
    total = sum(len(estimate.values) for estimate in estimates)
    return [Note("samples-unsettled", count=unsettled, total=total)] if unsettled else []


def _playout_seed(root: Root, *counts: int) -> int:
    """Not `hash`, which gives other numbers on a 32-bit machine, such as WebAssembly."""
    return Random(f"playouts {root.request.seed} {counts}").getrandbits(64)


def _solve_sample(
    root: Root, worker: Prover, index: int, sample: Position, moves: Sequence[Move | None]
) -> list[SampleValue]:
    searches = [
        ValueSearch(sample, root.viewer, root.objective)
        if move is None
        else MoveValueSearch(sample, move, root.viewer, root.objective)
        for move in moves
    ]
    with worker.portion(portions.SAMPLE_SEARCH):
        narrow_together(searches, worker)
    playouts: dict[Move | None, list[float]] = {move: [] for move in moves}
    with worker.portion(portions.SAMPLE_PLAYOUTS):
        for round_number, (move, search) in product(range(PLAYOUT_ROUNDS), zip(moves, searches, strict=True)):
            if move is not None and search.low < search.high:
                seed = _playout_seed(root, index, round_number)
                playouts[move].append(
                    worker.playout_mean(sample, move, root.viewer, root.objective, PLAYOUTS_A_ROUND, seed)
                )
    with worker.portion():
        narrow_together(searches, worker)
    values = [
        SampleValue(float(search.low), float(search.high)).guessing(playouts[move])
        for move, search in zip(moves, searches, strict=True)
    ]
    if moves[0] is None and (guesses := _guesses_in(values[1:])):
        values[0] = values[0].guessing([max(guesses) if root.sign > 0 else min(guesses)])
    return values


def _guesses_in(values: Iterable[SampleValue]) -> list[float]:
    return [value.guess for value in values if value.guess is not None]


def _summarise(root: Root, columns: list[tuple[SampleValue, ...]], batch: int = 1) -> list[Estimate]:
    everything = [value for column in columns for value in column]
    extremes = (min((r.low for r in everything), default=0), max((r.high for r in everything), default=0))
    estimates = []
    for column in columns:
        lows, highs = [value.low for value in column], [value.high for value in column]
        if root.objective == "win":
            interval = wilson(batch * sum(lows), batch * len(column), batch * (sum(highs) - sum(lows)))
        else:
            interval = mean_interval(lows, highs, extremes)
        estimates.append(Estimate(column, interval, batch * len(column)))
    return estimates
