"""Estimates of moves: over sampled positions with everything known, or over random playouts."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from analyses.case import Case
from analyses.crew import run_in_order
from analyses.solution import Interval
from analyses.statistics import differ, mean_interval, wilson
from solver.budget import OutOfBudget
from solver.engine import Engine
from solver.move import Move
from solver.position import Position
from solver.searcher import NO_NODE_LIMIT
from solver.values import MoveValueSearch, ValueSearch, narrow_together

FEWEST_SAMPLES = 12  # a sample's share of the budget is such that at least this many fit
MOST_SAMPLES = 400  # unless more are asked for
PLAYOUTS_PER_SAMPLE = 24
PLAYOUT_BATCH = 20


@dataclass(frozen=True, slots=True)
class Reading:
    """A move's value in one sample: proved to lie between `low` and `high`."""

    low: float
    high: float
    guess: float


@dataclass(frozen=True, slots=True)
class Estimate:
    readings: tuple[Reading, ...]
    interval: Interval
    samples: int

    @property
    def mean(self) -> float:
        return fmean(reading.guess for reading in self.readings)

    @property
    def unsettled(self) -> int:
        return sum(reading.low < reading.high for reading in self.readings)

    def is_clearly_above(self, other: "Estimate") -> bool:
        """Judged sample by sample, with every unsettled one counted against this move."""
        return differ(
            [ours.low - theirs.high for ours, theirs in zip(self.readings, other.readings, strict=True)]
        )


def estimate_over(case: Case, samples: Iterable[Position], moves: Sequence[Move | None]) -> list[Estimate]:
    """Solve each move, or the position itself for None, in the same samples. Empty if none was begun."""
    engine, wanted = case.engine, case.request.budget.samples
    shares = wanted or FEWEST_SAMPLES
    has_node_limit = engine.budget.nodes is not None
    nodes_each = max(1, engine.nodes_left // shares) if has_node_limit else NO_NODE_LIMIT
    seconds_each = engine.seconds_left * min(case.request.jobs, shares) / shares

    def read(worker: Engine, task: tuple[int, Position]) -> list[Reading] | None:
        worker.allow_seconds(seconds_each)
        return None if worker.is_spent else _read_sample(case, worker, *task, moves)

    rows: list[list[Reading]] = []
    tasks = islice(enumerate(samples), wanted or MOST_SAMPLES)
    for row in run_in_order(engine, case.request.jobs, read, tasks, nodes_each):
        if row is not None:
            rows.append(row)
        engine.announce("sampling", len(rows), wanted)
    return _summarise(case, [tuple(column) for column in zip(*rows, strict=True)])


def estimate_by_playouts(case: Case, samples: Iterable[Position], moves: Sequence[Move]) -> list[Estimate]:
    """The mean payoff of a batch of playouts after each move in each sample, while the budget lasts."""
    engine = case.engine
    rows: list[list[float]] = []
    with suppress(OutOfBudget):
        for index, sample in enumerate(samples):
            seed = hash((case.request.seed, index))
            rows.append(
                [
                    engine.playout_mean(sample, m, case.viewer, case.objective, PLAYOUT_BATCH, seed)
                    for m in moves
                ]
            )
    columns = [tuple(Reading(mean, mean, mean) for mean in column) for column in zip(*rows, strict=True)]
    return _summarise(case, columns, PLAYOUT_BATCH)


def unsettled_note(estimates: Sequence[Estimate]) -> list[str]:
    """A sentence on the samples that ran out of budget, if any did."""
    unsettled = sum(estimate.unsettled for estimate in estimates)
    if not unsettled:
        return []
    total = sum(len(estimate.readings) for estimate in estimates)
    return [
        f"{unsettled:,} of {total:,} sampled values ran out of budget. The estimates take random playouts "
        "for those, and the intervals allow for their worst and best."
    ]


def _read_sample(
    case: Case, worker: Engine, index: int, sample: Position, moves: Sequence[Move | None]
) -> list[Reading]:
    viewer, objective = case.viewer, case.objective
    searches = [
        ValueSearch(sample, viewer, objective)
        if move is None
        else MoveValueSearch(sample, move, viewer, objective)
        for move in moves
    ]
    with worker.portion(0.85):
        narrow_together(searches, worker)
    guesses = [float(search.low + search.high) / 2 for search in searches]
    with suppress(OutOfBudget):
        seed = hash((case.request.seed, index))
        guesses = [
            guess
            if move is None or search.low == search.high
            else worker.playout_mean(sample, move, viewer, objective, PLAYOUTS_PER_SAMPLE, seed)
            for move, search, guess in zip(moves, searches, guesses, strict=True)
        ]
    bounds = [(float(search.low), float(search.high)) for search in searches]
    return [
        Reading(low, high, min(max(guess, low), high))
        for (low, high), guess in zip(bounds, guesses, strict=True)
    ]


def _summarise(case: Case, columns: list[tuple[Reading, ...]], batch: int = 1) -> list[Estimate]:
    everything = [reading for column in columns for reading in column]
    extremes = (min((r.low for r in everything), default=0), max((r.high for r in everything), default=0))
    estimates = []
    for column in columns:
        lows, highs = [reading.low for reading in column], [reading.high for reading in column]
        if case.objective == "win":
            interval = wilson(batch * sum(lows), batch * len(column), batch * (sum(highs) - sum(lows)))
        else:
            interval = mean_interval(lows, highs, extremes)
        estimates.append(Estimate(column, interval, batch * len(column)))
    return estimates
