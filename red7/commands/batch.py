"""Answering the rows of a file in order, a block at a time."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from analyses.parallel.pace import Pace
from analyses.parallel.scheduling import Scheduler
from red7.commands.query import Query, Reply
from red7.formats.rows import Row
from red7.terminal.progress import exit_if_stopped, interruptible
from solver.search.budget import Monitor

_TASK_SECONDS = 0.03
_MOST_LINES_A_TASK = 128


def replies(
    query: Query[Any], blocks: Iterator[list[Row]], monitor: Monitor
) -> Generator[list[Reply], None, None]:
    """Grouped as they are found.

    Raises KeyboardInterrupt on Ctrl-C, after any answer that was cut short in this process.
    """
    with Scheduler(query.request.jobs, Pace(_TASK_SECONDS, _MOST_LINES_A_TASK)) as scheduler:
        work_among = partial(_work_for_one_of, query)
        for block in _interruptibly(blocks, monitor):
            if len(block) == 1 and not scheduler.workers:  # a dialogue: this position gets every core
                yield query.replies_to(block, Monitor(stop=monitor.stop))
            else:
                yield from scheduler.results(work_among(1), block, monitor.stop.is_set, work_among)
    exit_if_stopped(monitor)


def _interruptibly(blocks: Iterator[list[Row]], monitor: Monitor) -> Iterator[list[Row]]:
    while True:
        with interruptible(monitor):
            block = next(blocks, None)
        if block is None:
            return
        yield block


def _work_for_one_of(query: Query[Any], workers: int) -> Callable[[Sequence[Row], Monitor], list[Reply]]:
    """The workers share the memory, unless a smaller memo could change what a node limit allows."""
    budget = query.request.budget
    if budget.nodes is None:
        budget = replace(budget, memory_mb=budget.memory_mb / workers)
    return replace(query, request=replace(query.request, jobs=1, budget=budget)).replies_to
