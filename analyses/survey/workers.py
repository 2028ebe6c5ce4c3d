"""Spreading batches over this machine's cores, or over a cluster, and getting them back in order."""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

from analyses.survey.batch import Batch, solve_batch
from analyses.survey.settings import Settings
from solver.budget import Monitor
from solver.errors import Red7Error

_BATCH_SECONDS = 0.2  # long enough to hide the cost of sending, short enough to lose in a crash
_LARGEST_BATCH = 5000


class _Pace:
    """Cuts the deals into batches, sized by how long the last one took. No result depends on the cuts."""

    def __init__(self, indices: range) -> None:
        self._left, self._size = indices, 1

    def __iter__(self) -> Iterator[range]:
        while self._left:
            size = self._size
            batch, self._left = self._left[:size], self._left[size:]
            yield batch

    def note(self, batch: Batch) -> Batch:
        deals = batch.outcomes.total()
        fitting = int(deals * _BATCH_SECONDS / max(batch.seconds, 1e-6))
        self._size = max(1, min(fitting, 8 * deals, _LARGEST_BATCH))
        return batch


def solve_batches(
    settings: Settings,
    indices: range,
    with_lines: bool,
    jobs: int | None,
    scheduler: str | None,
    monitor: Monitor,
) -> Generator[Batch, None, None]:
    """Closing the generator stops the workers."""
    pace = _Pace(indices)
    if not indices:
        return
    if scheduler is not None:
        from analyses.survey.cluster import cluster_backend

        with cluster_backend(scheduler) as backend:
            yield from _through_joblib(settings, pace, with_lines, backend=backend, n_jobs=-1)
    elif jobs != 1 and (processes := min(_usable(jobs), len(indices))) > 1:
        yield from _on_cores(settings, pace, with_lines, processes)
    else:
        for batch in pace:
            yield pace.note(solve_batch(settings, batch, with_lines, monitor))


def _usable(jobs: int | None) -> int:
    """All cores by default. Far more processes than cores would only fill the memory."""
    from joblib import cpu_count

    cores: int = cpu_count()
    return cores if jobs is None else min(jobs, 2 * cores)


def _on_cores(settings: Settings, pace: _Pace, with_lines: bool, jobs: int) -> Iterator[Batch]:
    from concurrent.futures.process import BrokenProcessPool

    options = {"backend": "loky", "n_jobs": jobs, "initializer": _serve, "initargs": (os.getpid(),)}
    try:
        yield from _through_joblib(settings, pace, with_lines, **options)
    except BrokenProcessPool as error:
        raise Red7Error(
            "a worker was killed, perhaps for lack of memory: lower --jobs or --memory"
        ) from error


def _through_joblib(settings: Settings, pace: _Pace, with_lines: bool, **options: Any) -> Iterator[Batch]:
    from joblib import Parallel, delayed

    tasks = (delayed(solve_batch)(settings, batch, with_lines) for batch in pace)
    with Parallel(return_as="generator", batch_size=1, **options) as parallel:
        with _ctrl_c_postponed():
            batches = parallel(tasks)
        try:
            yield from map(pace.note, batches)
        finally:
            with warnings.catch_warnings(action="ignore"):  # joblib warns of the batches that a stop leaves
                batches.close()


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """Workers started meanwhile inherit the block, so Ctrl-C cannot hit them before `_serve` has run."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing.resource_tracker import ensure_running

    ensure_running()  # the first worker would start this process, which lifts the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """Make a worker leave Ctrl-C to its parent, and end with it even after kill -9."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
