"""The one decision on where work runs: in this process, in worker processes or on a cluster."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Self, TypeVar

from analyses.parallel.cores import process_count
from analyses.parallel.pace import Pace
from solver.search.budget import Monitor

if TYPE_CHECKING:
    from analyses.parallel.processes import Workers

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Work = Callable[[Sequence[_Item], Monitor], _Result]

TRIAL_SECONDS = 0.4  # about what starting the workers costs
_POLL_SECONDS = 0.02


class Scheduler:
    """Work begins here. Workers take over once it has lasted as long as starting them would.

    They then last until the `with` block ends. `cluster` is the address of a Dask scheduler.
    """

    def __init__(self, jobs: int | None, pace: Pace, cluster: str | None = None) -> None:
        self.processes = process_count(jobs)
        self._pace, self._cluster = pace, cluster
        self._trial_seconds = TRIAL_SECONDS if self.processes > 1 else float("inf")
        self._workers: Workers | None = None
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def has_workers(self) -> bool:
        return self._workers is not None

    def results(
        self, work: _Work[_Item, _Result], items: Sequence[_Item], must_stop: Callable[[], bool]
    ) -> Generator[_Result, None, None]:
        """What `work` makes of each run of the items, in order, until `must_stop`.

        `work` must return soon after its monitor is stopped, so the last result may be a partial one.
        """
        timed = partial(_timed, work)
        if self._cluster is None:
            done = yield from self._here(timed, items, must_stop)
            items = items[done:]
        if items and not must_stop():
            for result, size, seconds in self._elsewhere(timed, self._pace.cut(items), must_stop):
                self._pace.note(size, seconds)
                yield result

    def _here(
        self,
        timed: _Work[_Item, tuple[_Result, int, float]],
        items: Sequence[_Item],
        must_stop: Callable[[], bool],
    ) -> Generator[_Result, None, int]:
        """Returns how many items it did. A task that outlasts the trial is left to the workers."""
        done = 0
        for task in self._pace.cut(items):
            if self._trial_seconds <= 0 or must_stop():
                break
            with _stopping(must_stop, self._trial_seconds) as monitor:
                result, size, seconds = timed(task, monitor)
                is_cut = monitor.stop.is_set()
            self._trial_seconds -= seconds
            if is_cut and not must_stop():
                break
            self._pace.note(size, seconds)
            done += size
            yield result
        return done

    def _elsewhere(
        self, work: _Work[_Item, _Result], tasks: Iterator[Sequence[_Item]], must_stop: Callable[[], bool]
    ) -> Iterator[_Result]:
        # Both are slow to load.
        if self._cluster is not None:
            from analyses.parallel.cluster import on_cluster

            return on_cluster(self._cluster, partial(_unwatched, work), tasks, must_stop)
        from analyses.parallel.processes import Workers

        self._workers = self._workers or self._stack.enter_context(Workers(self.processes))
        return self._workers.in_order(work, tasks, must_stop)


def _timed(
    work: _Work[_Item, _Result], task: Sequence[_Item], monitor: Monitor
) -> tuple[_Result, int, float]:
    began = time.perf_counter()
    return work(task, monitor), len(task), time.perf_counter() - began


def _unwatched(work: _Work[_Item, _Result], task: Sequence[_Item]) -> _Result:
    return work(task, Monitor())


@contextmanager
def _stopping(must_stop: Callable[[], bool], seconds: float) -> Iterator[Monitor]:
    """A monitor that is stopped by `must_stop`, or after so many seconds."""
    monitor, deadline = Monitor(), time.monotonic() + seconds

    def watch() -> None:
        while not monitor.stop.wait(_POLL_SECONDS):
            if must_stop() or time.monotonic() > deadline:
                monitor.stop.set()

    Thread(target=watch, daemon=True).start()
    try:
        yield monitor
    finally:
        monitor.stop.set()
