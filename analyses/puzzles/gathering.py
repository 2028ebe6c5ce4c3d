"""Getting the puzzles asked for: from a seed's deals, or from saved packs and records."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from analyses.puzzles.grading import GradedChoice
from analyses.puzzles.mining import FirstFinds, mine
from analyses.puzzles.model import Puzzle
from analyses.puzzles.orders import Order
from analyses.puzzles.packs import Pack
from analyses.puzzles.prospecting import Prospector
from analyses.puzzles.sources import Source, drawn_from
from solver.search.budget import Monitor

DEFAULT_COUNT = 5
PATIENCE_SECONDS = 30.0


def gather(
    order: Order,
    sources: Sequence[Source],
    excluded: Sequence[Puzzle],
    monitor: Monitor,
    found: Callable[[Puzzle], None],
) -> Pack:
    """`found` hears of each puzzle as soon as its place in the pack is known."""
    brief, count = order.brief, order.count or DEFAULT_COUNT
    if sources:
        pack = drawn_from(sources, order, excluded, monitor)
    else:
        pack = mine(
            Prospector(brief, order.seed),
            GradedChoice(count, brief.difficulty) if brief.graded else FirstFinds(count, found),
            replace(order.budget, seconds=PATIENCE_SECONDS) if order.budget.is_default else order.budget,
            renews=order.budget.is_default,
            jobs=order.jobs,
            exclude=excluded,
            monitor=monitor,
        )
    for puzzle in pack if sources or brief.graded else ():
        found(puzzle)
    return pack
