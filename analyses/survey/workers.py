"""Spreading batches over this machine's cores, or over a cluster, and getting them back in order."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from analyses.parallel.cores import process_count
from analyses.parallel.pace import Pace
from analyses.survey.batch import Batch, solve_batch
from analyses.survey.settings import Settings
from solver.search.budget import Monitor

_BATCH_SECONDS = 0.2  # short enough to lose in a crash
_LARGEST_BATCH = 5000


def solve_batches(
    settings: Settings,
    indices: range,
    with_lines: bool,
    jobs: int | None,
    scheduler: str | None,
    monitor: Monitor,
) -> Generator[Batch, None, None]:
    """Closing the generator stops the workers."""
    pace = Pace(_BATCH_SECONDS, _LARGEST_BATCH)
    work, tasks = partial(solve_batch, settings, with_lines), pace.cut(indices)

    def batches() -> Generator[Batch, None, None]:
        if scheduler is not None and indices:
            from analyses.parallel.cluster import on_cluster

            yield from on_cluster(scheduler, work, tasks)
        elif (processes := min(process_count(jobs), len(indices))) > 1:
            from analyses.parallel.processes import Workers  # joblib is slow to load

            with Workers(processes) as workers:
                yield from workers.in_order(work, tasks, monitor.stop.is_set)
        else:
            yield from (work(task, monitor) for task in tasks)

    with closing(batches()) as solved:
        for batch in solved:
            pace.note(batch.outcomes.total(), batch.seconds)
            yield batch
